/** For a tournament's table that waits for its players: which tournament it is, and by when they must sit down. */

import { request } from "./api.js";
import { html } from "./dom.js";
import { momentWords } from "./words.js";

/** @import {SeatTerms as Answer} from "./api-types.js" */

/** @typedef {{id: string, occasion: string | null}} Arranged */
/** @typedef {{title: string, deadline: string | null, fate: string}} SeatTerms */

/** The director may add time. */
const LOOK_AGAIN_MS = 15000;

/** By table, so that a redrawn line has its words at once. @type {Map<string, SeatTerms>} */
const known = new Map();

/** What becomes of one who is late. @param {{format?: string}} plan */
export const fateWords = ({ format }) => (format === "social" ? "is withdrawn" : "loses the match");

/** As last heard, if the room does not answer. @param {Arranged} table */
export async function seatTerms({ id, occasion }) {
  /** @type {Answer | null} */
  const terms = await request("GET", `/tournaments/${occasion?.split(":")[1]}/tables/${id}`).catch(() => null);
  if (terms)
    known.set(id, { title: terms.title, deadline: terms.due ? momentWords(terms.due) : null, fate: fateWords(terms) });
  return known.get(id);
}

/** It keeps itself true while it is on the page. @param {Arranged} table @param {(terms: SeatTerms) => string} words */
export function seatLine(table, words) {
  const terms = known.get(table.id);
  const line = html("span", terms ? words(terms) : "A tournament's match");
  async function look() {
    const latest = await seatTerms(table);
    if (latest && line.textContent !== words(latest)) line.textContent = words(latest);
    lookLater();
  }
  function lookLater() {
    setTimeout(() => line.isConnected && (document.hidden ? lookLater() : look()), LOOK_AGAIN_MS);
  }
  if (terms) lookLater();
  else look();
  return line;
}
