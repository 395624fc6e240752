/** How a tournament, its entrants and its matches are named. */

import { html } from "../../lib/dom.js";
import { nameplate } from "../../lib/nameplate.js";
import { counted, joined } from "../../lib/words.js";

/** @import {EntrantView, PairingView, TournamentPlan, TournamentView} from "../../lib/api-types.js" */

export const FORMATS = {
  knockout: "Knockout",
  "double-elimination": "Double elimination",
  league: "League",
  swiss: "Swiss",
  social: "Social",
};

/** @param {{format?: string}} plan */
export const hasBrackets = ({ format }) => format === "knockout" || format === "double-elimination";

/** Each round is drawn when the one before is over. @param {{format?: string}} plan */
export const isDrawnByRound = ({ format }) => format === "swiss" || format === "social";

/** @param {Pick<TournamentPlan, "format" | "rated" | "on_boards">} plan */
export const kindWords = ({ format, rated, on_boards }) =>
  [FORMATS[format], rated && "Rated", on_boards && "On real boards"].filter(Boolean).join(" · ");

/** @param {TournamentPlan} plan @param {number} length */
export const lengthWords = ({ format }, length) => (format === "social" ? counted(length, "deal") : `to ${length}`);

/** What else follows when a result is taken back. @param {TournamentPlan} plan */
export function redrawWords(plan) {
  if (!hasBrackets(plan)) return "";
  return `Later matches that depend on it are drawn again${plan.on_boards ? "" : ", and any play at their tables is lost"}.`;
}

/** The last round that has been drawn, of a Swiss or a social. @param {TournamentView} tournament */
export const presentRound = ({ rounds }) => rounds.at(-1)?.number ?? 0;

/** @param {TournamentView} tournament */
export const matchesOf = ({ rounds }) =>
  rounds.flatMap((round) => round.pairings.map((pairing) => ({ round, pairing })));

/** @param {TournamentView} tournament @param {number | null} number */
export const entrantOf = ({ entrants }, number) => entrants.find((entrant) => entrant.number === number);

/** The entrants on each side, of whom a social has two. @param {Pick<PairingView, "sides" | "partners">} pairing */
export const teamsOf = ({ sides, partners }) =>
  sides.map((side, index) => (side ? [side, ...(partners ? [partners[index]] : [])] : []));

/** @param {PairingView} pairing @param {number | null} number */
export const isIn = (pairing, number) => number !== null && teamsOf(pairing).flat().includes(number);

/** @param {PairingView} pairing */
export const boardOf = ({ id }) => id.split("-").at(-1);

/** @param {TournamentView} tournament @param {(number | null)[]} numbers */
const playersOf = (tournament, numbers) => numbers.flatMap((number) => entrantOf(tournament, number)?.players ?? []);

/** @param {TournamentView} tournament @param {(number | null)[]} numbers */
export const teamWords = (tournament, ...numbers) =>
  playersOf(tournament, numbers)
    .map(({ name }) => name)
    .join(" & ");

/** @param {TournamentView} tournament @param {number[]} numbers */
export const team = (tournament, ...numbers) =>
  html("span.team", ...joined(playersOf(tournament, numbers).map(nameplate), " & "));

/** @param {TournamentView} tournament @param {Pick<PairingView, "sides" | "partners">} pairing */
export function matchWords(tournament, pairing) {
  const names = teamsOf(pairing).map((numbers) => teamWords(tournament, ...numbers));
  if (!pairing.sides.includes(0)) return names.map((each) => each || "an entrant to be decided").join(" v ");
  return `${names.join("") || "Somebody"} ${tournament.plan.format === "social" ? "sits out" : "has a bye"}`;
}

/** He has withdrawn, but first plays out this round. @param {TournamentView} tournament @param {EntrantView} entrant */
export const isPlayingOut = (tournament, { number, withdrawn, last_round }) =>
  withdrawn &&
  matchesOf(tournament).some(
    ({ round, pairing }) => round.number === last_round && !pairing.how && isIn(pairing, number),
  );
