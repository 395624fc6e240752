/** A season's table, once for the screen and once for paper. */

import { dataTable, html } from "../../lib/dom.js";
import { nameplate } from "../../lib/nameplate.js";

/** @import {ClubSeasonRow, ClubSeasonView} from "../../lib/api-types.js" */

const NIGHTS_ON_A_SHEET = 12;

/** @param {ClubSeasonRow} row @param {number} night */
function cell({ results }, night) {
  const result = results.find((each) => each.night === night);
  if (!result) return html("td.night.soft", "–");
  const { place, points, counts } = result;
  return html("td.night", { title: `Place ${place}` }, counts ? points : html("s", points));
}

/** @param {ClubSeasonView} season @param {number[]} shown Indexes of nights. @param {string} viewer */
function table({ nights, rows }, shown, viewer) {
  const heads = [
    html("th.place", { scope: "col" }, html("abbr", { title: "Place" }, "#")),
    html("th.who", { scope: "col" }, "Player"),
    "Points",
    "Nights",
    ...shown.map((index) => {
      const { title, at } = nights[index];
      const day = new Date(1000 * at).toLocaleDateString(undefined, { day: "numeric", month: "short" });
      return html("th.night", { scope: "col", title }, index + 1, html("small", day));
    }),
  ];
  const line = (/** @type {ClubSeasonRow} */ row) =>
    html(
      "tr",
      { class: row.player.id === viewer && "own" },
      html("td.place", html("span", { "data-place": row.place }, row.place)),
      html("th.who", { scope: "row" }, nameplate(row.player)),
      html("td.figure", row.points),
      html("td.soft", row.results.length),
      ...shown.map((night) => cell(row, night)),
    );
  return dataTable({ class: "league-table" }, heads, rows.map(line));
}

/** @param {ClubSeasonView} season @param {string} viewer */
export function tableOf(season, viewer) {
  if (!season.rows.length) return [html("p.soft", "The table begins when a night has been played to its end.")];
  const finished = season.nights.flatMap(({ stage }, index) => (stage === "finished" ? [index] : []));
  const sheets = Array.from({ length: Math.ceil(finished.length / NIGHTS_ON_A_SHEET) }, (_, sheet) =>
    table(season, finished.slice(sheet * NIGHTS_ON_A_SHEET, (sheet + 1) * NIGHTS_ON_A_SHEET), ""),
  );
  const hasDropped = season.rows.some(({ results }) => results.some(({ counts }) => !counts));
  return [
    html(
      "div.season-frame",
      { role: "group", "aria-label": "The table", tabindex: 0 },
      table(season, finished, viewer),
    ),
    html("div.season-sheets", ...sheets),
    hasDropped && html("p.soft.aside", "Points that are struck out are not among that player's best nights."),
  ];
}
