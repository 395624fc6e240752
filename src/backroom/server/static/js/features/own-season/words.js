/** A season's figures and searches in words. */

import { byId } from "../../lib/dom.js";
import { VARIANTS } from "../reviews/variants.js";
import { lengthWords } from "../reviews/words.js";

/** @typedef {Record<string, string | number>} Query The fields of a search. */

/** By a field of a search, the names of its values. @type {Record<string, Record<string, string>>} */
export const NAMES = {
  ...JSON.parse(byId("names").textContent ?? ""),
  task: { play: "Plays", cube: "The cube", double: "Doubling", take: "Taking" },
  holder: { centre: "Centred cube", mine: "Your cube", theirs: "Opponent's cube" },
  score: { money: "Money play", match: "In a match", crawford: "Crawford game", "post-crawford": "After Crawford" },
  result: { won: "Matches won", lost: "Matches lost", neither: "Neither won nor lost" },
  variant: Object.fromEntries(Object.entries(VARIANTS).map(([key, { name }]) => [key, name])),
};

/** @type {Record<string, string>} */
const RANGES = { loss: "Loss", needs: "You need", opponent_needs: "Opponent needs", pips: "Pips", lead: "Lead" };

/** @param {string} day As 2031-05-04, or 2031-05 for a month. */
export function dateWords(day) {
  const date = new Date(`${day.padEnd(10, "-01")}T00:00Z`);
  /** @type {Intl.DateTimeFormatOptions} */
  const shown = { year: "numeric", month: "short", day: day.length > 7 ? "numeric" : undefined, timeZone: "UTC" };
  return Number.isNaN(date.getTime()) ? day : date.toLocaleDateString(undefined, shown);
}

/** @type {Record<string, (value: string) => string>} */
const PHRASES = {
  text: (text) => `“${text}”`,
  tag: (tag) => `#${tag}`,
  match: () => "One match",
  opponent: (name) => `Against ${name}`,
  event: (event) => event || "No event",
  length: (length) => lengthWords(Number(length)),
  since: (day) => `Since ${dateWords(day)}`,
  until: (day) => `Up to ${dateWords(day)}`,
  month: (month) => (month ? dateWords(month) : "No date"),
  cube: (value) => `Cube on ${value}`,
  dice: (dice) => (dice === "doublet" ? "Doublets" : `Dice ${[...dice].join("-")}`),
  like: () => "Like a position",
};

/** Each condition of a search in words, with the fields that make it. @param {Query} query @returns {[string, string[]][]} */
export function conditionsOf(query) {
  /** @type {[string, string[]][]} */
  const conditions = Object.entries(query).flatMap(([name, value]) => {
    const words = NAMES[name]?.[value] ?? PHRASES[name]?.(String(value));
    return words ? [[words, [name]]] : [];
  });
  for (const [name, label] of Object.entries(RANGES)) {
    const fields = [`${name}_from`, `${name}_to`];
    const [least, most] = fields.map((field) => query[field]);
    if (least === undefined && most === undefined) continue;
    const range = least === most ? least : `${least} to ${most}`;
    conditions.push([
      `${label} ${most === undefined ? `${least} or more` : least === undefined ? `up to ${most}` : range}`,
      fields,
    ]);
  }
  return conditions;
}

/** @param {Query} query */
export const queryText = (query) =>
  String(new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)])));

/** @param {number | null} margin */
export const marginWords = (margin) => (margin === null ? "" : `± ${margin.toFixed(1)}`);
