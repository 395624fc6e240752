/** Brings a view up to date by what a stream says has changed in it. */

/** @typedef {[any] | {[part: string]: Changes}} Changes A whole new value, or the changes by field, key or index. */

/** What it was before is left as it was. @param {any} before @param {Changes} changes @returns {any} */
export function changed(before, changes) {
  if (Array.isArray(changes)) return changes[0];
  const after = Array.isArray(before) ? [...before] : { ...before };
  for (const [part, within] of Object.entries(changes)) after[part] = changed(before[part], within);
  return after;
}
