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

/** @template T @param {Key} key @param {T} fallback @returns {T} */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(`backroom.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {Key} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`backroom.${key}`, JSON.stringify(value));
  } catch {
    // Nothing stored here is needed to play.
  }
}
