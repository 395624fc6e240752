/** The card of one player at any table, and the players' ratings. */

import { request } from "../lib/api.js";
import { CHIP, formatChips } from "../lib/chips.js";
import { byId, classes, html } from "../lib/dom.js";
import { ratingMark } from "../lib/nameplate.js";
import { plural } from "../lib/words.js";
import { clockFace } from "./clocks.js";

/** @import {Person, TableRatings} from "../lib/api-types.js" */
/** @import {Table} from "../lib/api.js" */
/** @import {Child} from "../lib/dom.js" */

/** @type {TableRatings} */
export const standings = { ratings: {}, changes: {}, tournament: null };
let fetchedFor = "";

/** Asks again if the company has changed or the table has ended, and says whether it did. @param {Table} table */
export async function refreshStandings({ id, over, seats }) {
  const key = JSON.stringify([over, seats.map((seat) => seat.player)]);
  if (key === fetchedFor) return false;
  fetchedFor = key;
  const answer = await request("GET", `/tables/${id}/ratings`).catch(() => null);
  if (key !== fetchedFor) return false;
  if (answer) Object.assign(standings, answer);
  else fetchedFor = ""; // play goes on without them, and the next news tries again
  return Boolean(answer);
}

/**
 * @typedef {object} PlayerCard
 * @property {Element} picture
 * @property {string} name
 * @property {{table: Table, participant: number}} [sitter] For one player's card: adds his rating, chips and clock.
 * @property {(string | false | null | undefined)[]} details
 * @property {Child} [token] Something that he holds.
 * @property {Child[]} score
 * @property {boolean} acting
 * @property {boolean} [out] He has left this game.
 */

/** A free seat at a table that people may join during play. It leads to the dialog that fills it. @param {Table} table */
export function emptyChair({ status, seats, my_seats }) {
  const isOpen = status === "playing" && seats.some((seat) => seat.open);
  const words = !isOpen ? "Empty seat" : my_seats.length ? "Invite a player" : "Sit here";
  return html("li", html("button.player.chair", { disabled: !isOpen, onclick: () => byId("extras").click() }, words));
}

/**
 * A name that opens his profile beside the game, with his rating, and a label if he is a program.
 * @param {Person | null | undefined} person @param {string} name As the view calls him.
 */
export function personLink(person, name) {
  const text = html("bdi", name);
  if (!person || person.kind === "deleted") return html("span.person", text);
  const rating = standings.ratings[person.id];
  return html(
    "span.person",
    html("a", { href: `/players/${person.id}`, target: "_blank", title: `${person.name}'s profile` }, text),
    person.program && html("span.badge", "bot"),
    rating && ratingMark(rating),
  );
}

/** It stands from start to end or not at all, so that no card changes size. @param {Table} table @param {number} participant */
function strip({ options, view, status, buy_in }, participant) {
  if (!(options.bank_seconds || options.days_per_move || buy_in)) return null;
  const stack = status === "playing" ? view.stacks?.[participant] : null;
  return html(
    "span.player-strip",
    stack != null && html("span.player-chips", formatChips(stack), html("span", " ", plural(stack / CHIP, "chip"))),
    clockFace(participant),
  );
}

/** @param {PlayerCard} card */
export function playerCard({ picture, name, sitter, details, token, score, acting, out }) {
  const sitting = sitter?.table.participants[sitter.participant];
  // Before the start a view numbers the players by seat, which need not be the order in which they sat down.
  const person = sitter?.table.status === "waiting" ? null : sitting?.person;
  return html(
    "li",
    { class: classes("player card", acting && "acting", out && "out"), "aria-current": acting && "true" },
    picture,
    html("span.player-name", personLink(person, name)),
    html("span.player-detail", details.filter(Boolean).join(" · ")),
    sitter && strip(sitter.table, sitter.participant),
    token,
    html("span.player-score", html("span.unseen", "Score "), ...score),
  );
}
