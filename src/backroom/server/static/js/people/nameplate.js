/** A player's name, which leads to his profile, and what tells him apart from a member. As people/parts.html. */

import { html } from "../dom.js";

/**
 * @typedef {object} Person
 * @property {string} id
 * @property {string} name
 * @property {"guest" | "member" | "entrant" | "deleted"} kind
 * @property {boolean} operator
 * @property {boolean} banned
 * @property {boolean} program
 */

/** @param {Pick<Person, "id" | "name"> & Partial<Person>} player */
export function nameplate(player) {
  const labels = [player.program && "bot", player.kind === "guest" && "guest", player.banned && "banned"];
  return html(
    "span",
    { class: "nameplate" },
    player.kind === "deleted"
      ? html("span", { class: "soft" }, player.name)
      : html("a", { href: `/players/${player.id}` }, html("bdi", {}, player.name)),
    ...labels.flatMap((label) => (label ? [" ", html("span", { class: "badge" }, label)] : [])),
  );
}
