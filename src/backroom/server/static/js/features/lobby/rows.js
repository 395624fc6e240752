/** The lines of the lobby's lists. */

import { findGame, gameName } from "../../lib/catalogue.js";
import { classes, html } from "../../lib/dom.js";
import { nameplate, ratingMark } from "../../lib/nameplate.js";
import { termsWords } from "../../lib/terms.js";
import { joined, titled } from "../../lib/words.js";

/** @import {LobbyTable, RatedPerson} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** @param {RatedPerson} rated */
export function ratedName({ player, rating }) {
  return html("span.rated-name", nameplate(player), rating && " ", rating && ratingMark(rating));
}

/** @param {LobbyTable} table */
function playerNames({ people, bots, open_seats, occasion }) {
  const house = bots.length > 1 ? [`${bots.length} bots`] : bots.map((level) => `${titled(level)} bot`);
  const between = people.length + bots.length === 2 && !open_seats ? " v " : ", ";
  const names = [...people.map(ratedName), ...house];
  return names.length ? joined(names, between) : [occasion ? "Your seat is ready" : "Nobody yet"];
}

/** @param {LobbyTable} table  @param {Child} note @param {Child[]} actions */
export function tableRow(table, note, ...actions) {
  const terms = termsWords(
    { game: table.game, options: { ...findGame(table.game)?.options, ...table.options } },
    table.people.length + table.open_seats > 1 || table.status === "waiting",
  );
  return html(
    "li.lobby-row",
    { "data-table": table.id },
    html(
      "div",
      html("p.lobby-who", ...playerNames(table)),
      html("p.lobby-terms", html("b", gameName(table.game)), ` · ${terms}`, note && " · ", note),
    ),
    ...actions,
  );
}

/** @param {LobbyTable} table @param {string} words @param {boolean} stressed */
export function tableLink({ id }, words, stressed = false) {
  return html("a", { class: classes("button", stressed && "primary"), href: `/tables/${id}` }, words);
}
