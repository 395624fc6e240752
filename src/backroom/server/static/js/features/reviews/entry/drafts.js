/** The matches being entered, which this browser keeps. No tab overwrites what another has added. */

import { randomHex } from "../../../lib/receipts.js";
import { recall, remember } from "../../../lib/storage.js";

/** @import {EnteredMatch, EntryTaken} from "../../../lib/api-types.js" */

/** @typedef {Pick<EntryTaken, "kind"> & {text: string}} Entry */
/**
 * `ahead` has the entries that were set aside by going back. While `mending`, they follow each new entry unasked.
 * `reviewed` is the id of its latest review.
 * @typedef {Omit<EnteredMatch, "redo"> & {ahead: Entry[], mending: boolean, reviewed?: string}} Draft
 */

const MOST_KEPT = 20;

/** @type {Draft} */
const FRESH = {
  game: "standard",
  options: { length: 5 },
  names: ["White", "Black"],
  entries: [],
  ahead: [],
  mending: false,
};

/** The latest first. Version 0.1.0 kept one, under another key. @returns {{id: string, draft: Draft}[]} */
const kept = () => recall("entered-matches", [{ id: "", draft: { ...FRESH, ...recall("entered", {}) } }]);

/** @param {Draft} draft */
export const hasMoves = ({ entries, ahead }) => entries.length + ahead.length > 0;

/** The draft as this tab last read or wrote it. */
let lastSeen = "";

/** This tab's own draft, or in a new tab the latest. */
export function openDraft() {
  const [latest = { id: "", draft: FRESH }] = kept();
  const { id, draft } = kept().find(({ id }) => id === history.state?.draft) ?? latest;
  history.replaceState({ ...history.state, draft: id }, "");
  lastSeen = JSON.stringify(draft);
  return draft;
}

/** Those with moves, except any that read as one of these. @param {string[]} texts */
const keptBut = (...texts) => kept().filter(({ draft }) => hasMoves(draft) && !texts.includes(JSON.stringify(draft)));

export const otherDrafts = () => keptBut(lastSeen).map(({ draft }) => draft);

/**
 * It takes the place of the one that this tab last saw. If another tab has changed that since, both are kept.
 * @param {Draft} draft @param {boolean} isAnother It is a different match, so the one before must stay.
 */
export function keepDraft(draft, isAnother) {
  const text = JSON.stringify(draft);
  if (text === lastSeen) return;
  const others = isAnother ? keptBut(text) : keptBut(text, lastSeen);
  const id = randomHex();
  remember("entered-matches", [{ id, draft }, ...others].slice(0, MOST_KEPT));
  history.replaceState({ ...history.state, draft: id }, "");
  lastSeen = text;
}

/** @param {Draft} draft */
export const deleteDraft = (draft) => remember("entered-matches", keptBut(JSON.stringify(draft)));

/**
 * What is still to come once a new entry has taken the place of an old one. A new throw also replaces whatever stood
 * before the old throw, such as a double that was never made. Anything else that has no counterpart was left out.
 * @param {Entry[]} ahead @param {Entry["kind"]} kind
 */
export function aheadOf(ahead, kind) {
  const replaced = kind === "dice" ? ahead.findIndex((each) => each.kind === kind) : ahead[0]?.kind === kind ? 0 : -1;
  return ahead.slice(replaced + 1);
}
