/** What this browser remembers. Where storage is switched off or full, the pages work on without it. */

/**
 * Every key. Each belongs to one script, which a test checks, so that no two can
 * store different things under one name. What a release has stored must go on opening, so rename none.
 * @typedef {"alerts"
 *   | "attend-at"
 *   | "attending"
 *   | "done"
 *   | "entered"
 *   | "entered-matches"
 *   | "half-made-plays"
 *   | "held-cards"
 *   | "known"
 *   | `learn.${string}`
 *   | "level"
 *   | `level.${string}`
 *   | "note-drafts"
 *   | `plan.${string}`
 *   | "postponed"
 *   | "quick-rated"
 *   | "receipts"
 *   | "reviews-watched"
 *   | "rung"
 *   | "settings"
 *   | "signed-out"
 *   | "unsaved"
 *   | `video-poker.${string}`} Key
 */

/** @typedef {"localStorage" | "sessionStorage"} Store Named, since even asking for one can throw. */

/** @param {Store} store @param {string} key */
function read(store, key) {
  try {
    return JSON.parse(window[store].getItem(`backroom.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Store} store @param {string} key @param {unknown} value */
function write(store, key, value) {
  try {
    if (value === null) window[store].removeItem(`backroom.${key}`);
    else window[store].setItem(`backroom.${key}`, JSON.stringify(value));
  } catch {
    // Nothing stored here is needed to play.
  }
}

/** @template T @param {Key} key @param {T} fallback @returns {T} */
export const recall = (key, fallback) => read("localStorage", key) ?? fallback;

/** @param {Key} key @param {unknown} value */
export const remember = (key, value) => write("localStorage", key, value);

/** @template T @param {string} name @param {T} fallback @returns {T} */
export const draftOf = (name, fallback) => read("sessionStorage", `draft.${name}`) ?? fallback;

/** Unsent typing outlasts a reload, and is gone with the tab. @param {string} name @param {unknown} draft */
export const keepDraft = (name, draft) => write("sessionStorage", `draft.${name}`, draft || null);
