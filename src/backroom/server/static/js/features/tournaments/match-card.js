/** One match or bye, with what the viewer can do about it. */

import { classes, html } from "../../lib/dom.js";
import { momentWords } from "../../lib/words.js";
import { mayChange, openPairingForm } from "./pairing-form.js";
import { openRuling } from "./result-form.js";
import { boardOf, hasBrackets, isIn, matchWords, team, teamsOf } from "./words.js";

/** @import {PairingView, TournamentRound, TournamentView} from "../../lib/api-types.js" */

/** @param {TournamentRound} round @param {PairingView} pairing @param {number} index */
function tally({ length }, { how, sides, winner, loser_score, scores }, index) {
  if (scores) return scores[index];
  if (!how || how === "bye") return "";
  if (loser_score !== null) return sides[index] === winner ? length : loser_score;
  return sides[index] === winner ? "✓" : "";
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing @param {number} index */
function side(tournament, round, pairing, index) {
  const { plan, entrants } = tournament;
  const { how, winner, sides, scores } = pairing;
  const number = sides[index];
  const isDecided = how !== null && how !== "bye" && !(scores && !winner);
  const won = isDecided && number === winner;
  const seed =
    hasBrackets(plan) && plan.seeding === "rating" && entrants.findIndex((each) => each.number === number) + 1;
  const nobody = number === null ? "To be decided" : plan.format === "social" ? "Sits out" : "Bye";
  return html(
    "div",
    { class: classes("pairing-side", won && "winner", isDecided && !won && "beaten") },
    Boolean(seed) && html("span.seed", { title: "Seed" }, seed),
    number ? team(tournament, ...teamsOf(pairing)[index]) : html("span.team.soft", nobody),
    won && html("span.unseen", "won"),
    html("span.tally", tally(round, pairing, index)),
  );
}

/** Where one round is played at a time, a match's number can be a board's.
 * @param {PairingView} pairing @param {TournamentView} tournament */
function remark(pairing, { plan: { format }, stage }) {
  const { status, due, how, winner, corrected } = pairing;
  const decided = {
    played: winner ? "Played" : "Drawn",
    walkover: winner ? "Walkover" : "Neither came",
    withdrawal: "Withdrawn",
    bye: "",
  };
  const board = format === "swiss" ? "Board" : format === "social" && "Table";
  return {
    later: stage === "cancelled" ? "Not played" : "To come",
    "on-a-board": board ? `${board} ${boardOf(pairing)}` : "Ready",
    waiting: due ? `Sit down by ${momentWords(due)}` : "Waiting",
    playing: "Playing",
    halted: "Waits for the director",
    decided: corrected ? "Corrected" : how && decided[how],
  }[status];
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing @param {string} prefix */
function foot(tournament, round, pairing, prefix) {
  const { id, status, table, sides } = pairing;
  const label = (/** @type {string} */ words) => ({ "aria-label": `${words}: ${matchWords(tournament, pairing)}` });
  const button = (/** @type {string} */ words, /** @type {(id: string) => void} */ open) =>
    html("button", { id: `${prefix}-${id}`, ...label(words), onclick: () => open(id) }, words);
  if (!sides.every(Boolean)) {
    const words = tournament.plan.format === "social" ? "Change who sits out" : "Move the bye";
    const mayMove = sides.includes(0) && mayChange(tournament, round, pairing);
    return mayMove && html("div.pairing-foot", html("span"), button(words, openPairingForm));
  }
  const look = status === "playing" ? (isIn(pairing, tournament.you) ? "Play" : "Watch") : "Table";
  const rule = status === "decided" ? "Change result" : status === "on-a-board" ? "Enter result" : "Manage";
  return html(
    "div.pairing-foot",
    html("span", { class: status === "playing" && "live" }, remark(pairing, tournament)),
    table && status !== "waiting" && html("a", { href: `/tables/${table}`, ...label(look) }, look),
    tournament.you_direct && tournament.stage !== "cancelled" && button(rule, openRuling),
  );
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing
 * @param {boolean} [isCopy] It is in the draw as well. */
export function matchCard(tournament, round, pairing, isCopy = false) {
  const { id, sides, status } = pairing;
  const isOwn = isIn(pairing, tournament.you) && status !== "decided";
  const isEmpty = sides.every((number) => number === 0);
  return html(
    "div",
    {
      class: classes("pairing", sides.includes(0) && "bye", isEmpty && "empty", isOwn && "own"),
      "data-match": !isCopy && id,
    },
    ...sides.map((_, index) => side(tournament, round, pairing, index)),
    foot(tournament, round, pairing, isCopy ? "now" : "direct"),
  );
}
