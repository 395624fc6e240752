/** The brackets of a knockout, or the standings and rounds of a league or a Swiss. */

import { html } from "../dom.js";
import { pairingCard } from "./pairing.js";
import { entrantOf, team } from "./words.js";

/** @import {Child} from "../dom.js" */
/** @import {Round, Standing, Tournament} from "./shapes.js" */

/** @param {string} title @param {Child[]} content */
const card = (title, ...content) => html("section", { class: "card honours-card" }, html("h2", {}, title), ...content);

/** @param {Tournament} tournament @param {Round} round */
function roundOf(tournament, round) {
  const name = round.name.replace(/^Consolation (.)/, (_, first) => first.toUpperCase()); // the heading above says so
  const matches = round.pairings.map((pairing) => html("li", {}, pairingCard(tournament, round, pairing)));
  return html(
    "section",
    { class: tournament.plan.format !== "knockout" && "tournament-round" },
    html("h3", {}, name, html("span", {}, ` · to ${round.length}`)),
    html("ol", { class: "plain-list" }, ...matches),
  );
}

/** @param {Tournament} tournament @param {Round["bracket"]} which @param {string} title */
function bracket(tournament, which, title) {
  const rounds = tournament.rounds.filter((round) => round.bracket === which).map((each) => roundOf(tournament, each));
  const frame = { class: "bracket", id: `${which}-bracket`, role: "group", "aria-label": title, tabindex: 0 };
  return rounds.length ? [card(title, html("div", frame, ...rounds))] : [];
}

/** @param {Tournament} tournament */
function standings(tournament) {
  const isSwiss = tournament.plan.format === "swiss";
  const tieBreak = isSwiss ? ["Opp.", "Opponents' points"] : ["Level", "Wins over those on the same points"];
  const columns = [
    ["#", "Place"],
    ["Entrant"],
    ["W–L", "Won and lost"],
    tieBreak,
    ["+/−", "Difference in scores"],
    ["Points"],
  ];
  const heading = (/** @type {string[]} */ [short, title], /** @type {number} */ index) =>
    html("th", { scope: "col", class: ["place", "who"][index] }, title ? html("abbr", { title }, short) : short);
  const hasBegun = tournament.standings.some(({ won }) => won);
  const row = (/** @type {Standing} */ { entrant, place, points, won, lost, tie_break, difference }) =>
    html(
      "tr",
      { class: entrant === tournament.you && "own" },
      html("td", { class: "place" }, html("span", { "data-place": hasBegun ? place : "" }, hasBegun ? place : "–")),
      html("th", { scope: "row", class: "who" }, team(entrantOf(tournament, entrant))),
      ...[`${won}–${lost}`, tie_break, difference > 0 ? `+${difference}` : `${difference}`.replace("-", "−")].map(
        (figure) => html("td", { class: "soft" }, figure),
      ),
      html("td", { class: "figure" }, points),
    );
  const head = html("thead", {}, html("tr", {}, ...columns.map(heading)));
  return card(
    "Standings",
    html("table", { class: "league-table" }, head, html("tbody", {}, ...tournament.standings.map(row))),
    html("p", { class: "soft aside" }, `Ties go by ${tieBreak[1].toLowerCase()}, and then by difference in scores.`),
  );
}

/** @param {Tournament} tournament */
export function drawOf(tournament) {
  const { plan, rounds } = tournament;
  if (!rounds.length) return [];
  if (plan.format === "knockout")
    return [...bracket(tournament, "main", "Draw"), ...bracket(tournament, "consolation", "Consolation")];
  const inOrder = plan.format === "swiss" ? [...rounds].reverse() : rounds;
  return [standings(tournament), card("Matches", ...inOrder.map((round) => roundOf(tournament, round)))];
}
