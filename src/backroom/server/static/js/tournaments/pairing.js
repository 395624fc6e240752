/** One match of the draw. */

import { classes, html } from "../dom.js";
import { momentWords } from "../ratings/words.js";
import { openRuling } from "./ruling.js";
import { entrantOf, team, teamWords } from "./words.js";

/** @import {Pairing, Round, Tournament} from "./shapes.js" */

/** @param {Round} round @param {Pairing} pairing @param {number | null} side */
function tally({ length }, { how, winner, loser_score }, side) {
  if (!how || how === "bye") return "";
  if (loser_score !== null) return side === winner ? length : loser_score;
  return side === winner ? "✓" : "";
}

/** @param {Tournament} tournament @param {Round} round @param {Pairing} pairing @param {number | null} number */
function side(tournament, round, pairing, number) {
  const entrant = entrantOf(tournament, number);
  const isDecided = pairing.how !== null && pairing.how !== "bye";
  const won = isDecided && number === pairing.winner;
  const isSeeded = entrant && tournament.plan.format === "knockout" && tournament.plan.seeding === "rating";
  return html(
    "div",
    { class: classes("pairing-side", won && "winner", isDecided && !won && "beaten") },
    isSeeded && html("span", { class: "seed", title: "Seed" }, tournament.entrants.indexOf(entrant) + 1),
    entrant ? team(entrant) : html("span", { class: "team soft" }, number === 0 ? "Bye" : "To be decided"),
    won && html("span", { class: "unseen" }, "won"),
    html("span", { class: "tally" }, tally(round, pairing, number)),
  );
}

/** Only in a Swiss is one round played at a time, so that a match's number can be a board's.
 * @param {Pairing} pairing @param {Tournament["plan"]} plan */
function remark({ id, status, due, how, winner, corrected }, { format }) {
  const decided = {
    played: "Played",
    walkover: winner ? "Walkover" : "Neither came",
    withdrawal: "Withdrawn",
    bye: "",
  };
  return {
    later: "To come",
    "on-a-board": format === "swiss" ? `Board ${id.split("-")[2]}` : "Ready",
    waiting: due ? `Sit down by ${momentWords(due)}` : "Waiting",
    playing: "Playing",
    halted: "Waits for the director",
    decided: corrected ? "Corrected" : how && decided[how],
  }[status];
}

/** @param {Tournament} tournament @param {Pairing} pairing */
function foot(tournament, pairing) {
  const { id, status, table, sides } = pairing;
  const who = sides.map((number) => teamWords(entrantOf(tournament, number))).join(" v ");
  const control = (/** @type {string} */ words) => ({ "aria-label": `${words}: ${who}` });
  const look = status === "playing" ? "Watch" : "Table";
  const rule = status === "decided" ? "Correct" : status === "on-a-board" ? "Enter result" : "Manage";
  return html(
    "div",
    { class: "pairing-foot" },
    html("span", { class: status === "playing" && "live" }, remark(pairing, tournament.plan)),
    table && status !== "waiting" && html("a", { href: `/tables/${table}`, ...control(look) }, look),
    tournament.you_direct &&
      tournament.stage !== "cancelled" &&
      html("button", { id: `direct-${id}`, ...control(rule), onclick: () => openRuling(id) }, rule),
  );
}

/** @param {Tournament} tournament @param {Round} round @param {Pairing} pairing */
export function pairingCard(tournament, round, pairing) {
  const { id, sides } = pairing;
  const isOwn = tournament.you !== null && sides.includes(tournament.you) && pairing.status !== "decided";
  return html(
    "div",
    { class: classes("pairing", sides.includes(0) && "bye", isOwn && "own"), "data-match": id },
    ...sides.map((number) => side(tournament, round, pairing, number)),
    sides.every(Boolean) && foot(tournament, pairing),
  );
}
