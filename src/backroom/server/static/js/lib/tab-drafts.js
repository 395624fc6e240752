/** What has been typed or chosen and not yet sent. It outlasts a reload, and is gone with the tab. */

/** @template T @param {string} name @param {T} fallback @returns {T} */
export function draftOf(name, fallback) {
  try {
    return JSON.parse(sessionStorage.getItem(`backroom.draft.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} draft An empty one is forgotten. */
export function keepDraft(name, draft) {
  try {
    if (draft) sessionStorage.setItem(`backroom.draft.${name}`, JSON.stringify(draft));
    else sessionStorage.removeItem(`backroom.draft.${name}`);
  } catch {
    // Where storage is switched off or full, the pages work on without it.
  }
}
