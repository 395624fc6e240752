/** The card of one player, at any table. */

import { CHIP, formatChips } from "../chips.js";
import { byId, classes, html } from "../dom.js";
import { ratingMark } from "../ratings/marks.js";
import { clockFace } from "./clocks.js";
import { standings } from "./standings.js";

/** @import {Table} from "../api.js" */
/** @import {Child} from "../dom.js" */
/** @import {Person} from "../people/nameplate.js" */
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

/** A gain or a loss, with its sign. @param {number} amount */
export const signed = (amount) => (amount > 0 ? `+${amount}` : String(amount).replace("-", "−"));

/** A free seat at a table that people may join during play. It leads to the dialog that fills it. @param {Table} table */
export function emptyChair({ status, my_seats }) {
  const words = status !== "playing" ? "Empty seat" : my_seats.length ? "Invite a player" : "Sit here";
  return html(
    "li",
    {},
    html(
      "button",
      { class: "player chair", disabled: status !== "playing", onclick: () => byId("extras").click() },
      words,
    ),
  );
}

/**
 * A name that opens his profile beside the game, with his rating, and a label if he is a program.
 * @param {Person | null | undefined} person @param {string} name As the view calls him.
 */
export function personLink(person, name) {
  const text = html("bdi", {}, name);
  if (!person || person.kind === "deleted") return html("span", { class: "person" }, text);
  const rating = standings.ratings[person.id];
  return html(
    "span",
    { class: "person" },
    html("a", { href: `/players/${person.id}`, target: "_blank", title: `${person.name}'s profile` }, text),
    person.program && html("span", { class: "badge" }, "bot"),
    rating && ratingMark(rating),
  );
}

/** It stands from start to end or not at all, so that no card changes size. @param {Table} table @param {number} participant */
function strip({ options, view, status }, participant) {
  if (!(options.bank_seconds || options.days_per_move || options.stake)) return null;
  const stack = status === "playing" ? view.stacks?.[participant] : null;
  return html(
    "span",
    { class: "player-strip" },
    stack != null &&
      html(
        "span",
        { class: "player-chips" },
        formatChips(stack),
        html("span", {}, stack === CHIP ? " chip" : " chips"),
      ),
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
    html("span", { class: "player-name" }, personLink(person, name)),
    html("span", { class: "player-detail" }, details.filter(Boolean).join(" · ")),
    sitter && strip(sitter.table, sitter.participant),
    token,
    html("span", { class: "player-score" }, html("span", { class: "unseen" }, "Score "), ...score),
  );
}
