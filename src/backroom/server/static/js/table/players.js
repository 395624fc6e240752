/** The card of one player, at any table. */

import { byId, classes, html } from "../dom.js";

/** @import {Table} from "../api.js" */
/** @import {Child} from "../dom.js" */
/**
 * @typedef {object} PlayerCard
 * @property {Element} picture
 * @property {string} name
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

/** @param {PlayerCard} card */
export function playerCard({ picture, name, details, token, score, acting, out }) {
  return html(
    "li",
    { class: classes("player card", acting && "acting", out && "out"), "aria-current": acting && "true" },
    picture,
    html("span", { class: "player-name" }, name),
    html("span", { class: "player-detail" }, details.filter(Boolean).join(" · ")),
    token,
    html("span", { class: "player-score" }, html("span", { class: "unseen" }, "Score "), ...score),
  );
}
