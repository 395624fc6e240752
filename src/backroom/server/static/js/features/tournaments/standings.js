/** The standings of a league, a Swiss or a social. */

import { dataTable, html } from "../../lib/dom.js";
import { signed } from "../../lib/words.js";
import { entrantOf, isPlayingOut, team } from "./words.js";

/** @import {EntrantView, StandingRow, TournamentView} from "../../lib/api-types.js" */

/** @typedef {[short: string, long: string, figure: (row: StandingRow) => string | number]} Column */

/** @type {Column} */
const RECORD = ["W–L", "Won and lost", ({ won, lost }) => `${won}–${lost}`];
/** @type {Column} */
const DIFFERENCE = ["+/−", "Difference in scores", ({ difference }) => signed(difference)];

/** @type {Record<string, {columns: Column[], rule: string}>} */
const FORMATS = {
  league: {
    columns: [RECORD, ["Level", "Wins over those on the same points", (row) => row.tie_break], DIFFERENCE],
    rule: "A win is a point. Ties go by wins over those on the same points (Level), and then by difference in scores.",
  },
  swiss: {
    columns: [RECORD, ["Opp.", "Opponents' points", (row) => row.tie_break], DIFFERENCE],
    rule: "A win or a bye is a point. Ties go by opponents' points (Opp.), and then by difference in scores.",
  },
  social: {
    columns: [
      ["Played", "Rounds played", ({ won, lost, drawn }) => won + lost + drawn],
      ["Out", "Rounds sat out", ({ sat_out }) => sat_out],
      DIFFERENCE,
    ],
    rule: "You have the points that your sides scored, and your own average for a round that you sat out. Ties go by difference in scores.",
  },
};

/** @param {TournamentView} tournament */
export function standingsOf(tournament) {
  const { columns, rule } = FORMATS[tournament.plan.format];
  const heads = [
    html("th.place", { scope: "col" }, html("abbr", { title: "Place" }, "#")),
    html("th.who", { scope: "col" }, "Entrant"),
    ...columns.map(([short, title]) => html("th", { scope: "col" }, html("abbr", { title }, short))),
    "Points",
  ];
  const hasPlaces = tournament.stage !== "cancelled" && tournament.standings.some(({ won, drawn }) => won || drawn);
  const leaving = (/** @type {EntrantView | undefined} */ entrant) =>
    entrant?.withdrawn && html("small.soft", isPlayingOut(tournament, entrant) ? " last round" : " withdrawn");
  const line = (/** @type {StandingRow} */ row) =>
    html(
      "tr",
      { class: row.entrant === tournament.you && "own" },
      html("td.place", html("span", { "data-place": hasPlaces ? row.place : "" }, hasPlaces ? row.place : "–")),
      html("th.who", { scope: "row" }, team(tournament, row.entrant), leaving(entrantOf(tournament, row.entrant))),
      ...columns.map(([, , figure]) => html("td.soft", figure(row))),
      html("td.figure", row.points),
    );
  const rows = [...tournament.standings].sort((one, other) => one.place - other.place);
  return [dataTable({ class: "league-table" }, heads, rows.map(line)), html("p.soft.aside", rule)];
}
