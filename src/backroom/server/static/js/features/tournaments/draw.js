/** The matches that are on now, and then the brackets, or the standings and the other rounds. */

import { html } from "../../lib/dom.js";
import { matchCard } from "./match-card.js";
import { standingsOf } from "./standings.js";
import { hasBrackets, lengthWords } from "./words.js";

/** @import {PairingView, TournamentRound, TournamentView} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** In so small a draw, the matches that are on are in sight already. */
const FEW_MATCHES = 4;

/** @param {string} id @param {string} title @param {Child[]} content */
const card = (id, title, ...content) => html("section.card.list-card", { id }, html("h2", title), ...content);

/** @param {TournamentView} tournament @param {TournamentRound} round */
function roundOf(tournament, round, { style = "tournament-round", isCopy = false } = {}) {
  const matches = round.pairings.map((pairing) => html("li", matchCard(tournament, round, pairing, isCopy)));
  return html(
    "section",
    { class: style },
    html("h3", round.name, html("span", ` · ${lengthWords(tournament.plan, round.length)}`)),
    html("ol.plain-list", ...matches),
  );
}

/** @param {TournamentView} tournament */
function matchesOnNow(tournament) {
  const isOn = (/** @type {PairingView} */ { status }) => status !== "later" && status !== "decided";
  const rounds = tournament.rounds
    .map((round) => ({ ...round, pairings: round.pairings.filter(isOn) }))
    .filter(({ pairings }) => pairings.length);
  const isLarge = tournament.rounds.flatMap(({ pairings }) => pairings).length > FEW_MATCHES;
  const shown = isLarge ? rounds.map((round) => roundOf(tournament, round, { isCopy: true })) : [];
  return shown.length > 0 && card("now", "On now", ...shown);
}

/** @param {TournamentView} tournament */
function brackets(tournament) {
  const main = tournament.plan.format === "knockout" ? "Draw" : "Winners' bracket";
  const titles = {
    main,
    consolation: "Consolation",
    "last-chance": "Last chance",
    losers: "Losers' bracket",
    final: "Final",
  };
  return Object.entries(titles).map(([which, title]) => {
    const rounds = tournament.rounds.filter(({ bracket }) => bracket === which);
    // In a losers' bracket, and between two finals, a match may lead straight to the one beside it.
    const columns = rounds.map((round, index) => {
      const isStraight = rounds[index + 1]?.pairings.length === round.pairings.length;
      return roundOf(tournament, round, { style: isStraight ? "straight" : "" });
    });
    const frame = html("div.bracket", { role: "group", "aria-label": title, tabindex: 0 }, ...columns);
    const rule = which === "final" && "If the entrant from the losers' bracket wins, a second final decides.";
    return rounds.length > 0 && card(`${which}-bracket`, title, frame, rule && html("p.soft.aside", rule));
  });
}

/** @param {TournamentView} tournament @returns {Child[]} */
export function drawOf(tournament) {
  const { plan, rounds, stage } = tournament;
  if (!rounds.length) return [];
  if (hasBrackets(plan)) return [matchesOnNow(tournament), ...brackets(tournament)];
  const standings = card("standings", "Standings", ...standingsOf(tournament));
  const all = rounds.map((round) => roundOf(tournament, round));
  if (plan.format === "league") return [matchesOnNow(tournament), standings, card("matches", "Matches", ...all)];
  const [latest, ...earlier] = all.reverse();
  const folded =
    earlier.length > 0 && html("details", { id: "earlier" }, html("summary", "Earlier rounds"), ...earlier);
  const matches = card("matches", "Matches", latest, folded);
  return stage === "playing" ? [matches, standings] : [standings, matches];
}
