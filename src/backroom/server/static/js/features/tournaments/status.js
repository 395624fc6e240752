/** The one thing that the viewer most needs to know: where to play, what he waits for, or who has won. */

import { classes, html } from "../../lib/dom.js";
import { fateWords } from "../../lib/tournament-seat.js";
import { joined, momentWords } from "../../lib/words.js";
import {
  boardOf,
  entrantOf,
  isDrawnByRound,
  isIn,
  isPlayingOut,
  lengthWords,
  matchesOf,
  presentRound,
  teamsOf,
  teamWords,
} from "./words.js";

/** @import {PairingView, TournamentRound, TournamentView} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** @param {Child[]} title @param {Child[]} words @param {string} [style] @param {Child} [button] */
const card = (title, words, style, button) =>
  html(
    "div",
    { class: classes("card status-card", style) },
    html("div", html("h2", ...title), html("p.soft", ...words)),
    button,
  );

/** @param {TournamentView} tournament @param {number[]} numbers */
const named = (tournament, ...numbers) => html("bdi", teamWords(tournament, ...numbers));

/** @param {TournamentView} tournament */
function winnersCard(tournament) {
  const { winners, consolation_winner, last_chance_winner, team_size, ended_early } = tournament;
  const names = winners.map((number) => named(tournament, number));
  const verb = winners.length > 1 ? " share first place" : team_size > 1 ? " win" : " wins";
  const flights = Object.entries({ consolation: consolation_winner, "last chance": last_chance_winner });
  const words = flights.flatMap(([flight, winner], index) =>
    winner ? [index > 0 && " ", `The ${flight} goes to `, named(tournament, winner), "."] : [],
  );
  if (ended_early)
    words.push("It ended early, since too few were left. It goes on if the director makes up the number.");
  const all = [...joined(names.slice(0, -1), ", "), names.length > 1 && " and ", names.at(-1)];
  return card(names.length ? [...all, verb] : ["It ended with no winner"], words, "won");
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing */
function termsOf(tournament, round, pairing) {
  const { you, plan } = tournament;
  const teams = teamsOf(pairing);
  const ours = teams.find((each) => each.some((number) => number === you)) ?? [];
  const [partners, theirs] = [ours.filter((number) => number !== you), teams.find((each) => each !== ours) ?? []];
  return [
    `${round.name}, ${lengthWords(plan, round.length)}`,
    ...(partners.length ? [", with ", named(tournament, ...partners)] : []),
    ...(theirs.length ? [", against ", named(tournament, ...theirs)] : []),
    ". ",
  ];
}

/** @param {TournamentView} tournament */
function ownMatch(tournament) {
  const { you, you_direct, plan } = tournament;
  const own = matchesOf(tournament).filter(({ pairing }) => isIn(pairing, you) && !pairing.how);
  const next = own.find(({ pairing }) => pairing.status !== "later") ?? own[0];
  if (!next) return null;
  const { status, due, table } = next.pairing;
  const match = termsOf(tournament, next.round, next.pairing);
  const go = (/** @type {string} */ words) => html("a.button.primary.large", { href: `/tables/${table}` }, words);
  if (status === "waiting") {
    const deadline = due && `Whoever has not sat down by ${momentWords(due)} ${fateWords(plan)}.`;
    return card(["Your table is ready"], [...match, deadline], "urgent", go("Go to your table"));
  }
  if (status === "playing") return card(["Your match is in play"], match, "urgent", go("Back to your table"));
  if (status === "on-a-board") {
    const where =
      isDrawnByRound(plan) && `Play at ${next.pairing.partners ? "table" : "board"} ${boardOf(next.pairing)}`;
    const afterwards = you_direct ? "Enter its result below." : "Tell the director the result.";
    const why = !plan.on_boards && "It has no table here, since one of its players has no account. ";
    return card([where || "Play your match"], [...match, why, afterwards], "urgent");
  }
  if (status === "halted")
    return card(
      ["Your table was closed"],
      [...match, `${you_direct ? "You decide" : "The director decides"} what follows.`],
    );
  return card(["Your next match"], [...match, "It begins when the matches before it are over."]);
}

/** For an entrant who has no match to play. @param {TournamentView} tournament */
function idleCard(tournament) {
  const { you, plan, rounds, round_count, winners } = tournament;
  if (winners.length) return winnersCard(tournament);
  if (!isDrawnByRound(plan)) return card(["You have no more matches"], ["The others play on."]);
  const isLast = presentRound(tournament) === round_count;
  const next = isLast ? "This is the last round." : "The next round is drawn when every match of this one is over.";
  const own = rounds.at(-1)?.pairings.find((pairing) => isIn(pairing, you));
  if (own?.how !== "bye") return card([isLast ? "You have no more matches" : "Waiting for the next round"], [next]);
  if (plan.format === "social") return card(["You sit this round out"], ["It counts as your average. ", next]);
  return card(["You have a bye"], ["It is worth a point. ", next]);
}

/** @param {TournamentView} tournament */
function beforeTheStart({ plan, you, you_direct }) {
  const isTimed = plan.starts_at && plan.starts_at * 1000 > Date.now();
  const untimed = `It starts when ${you_direct ? "you press Start" : "the director says so"}.`;
  const when = isTimed ? `It starts at ${momentWords(plan.starts_at ?? 0)}.` : untimed;
  const how = you && !plan.on_boards && " Keep any page of the room open, and you will be called to your table.";
  return card([you ? "You are entered" : "Taking entries"], [when, how]);
}

/** The tournament keeps no reason for a withdrawal, so this says only what the draw shows. @param {TournamentView} tournament */
function withdrawnCard(tournament) {
  const { you, takes_entries } = tournament;
  const own = matchesOf(tournament).filter(({ pairing }) => isIn(pairing, you));
  const missed =
    own.some(({ pairing }) => pairing.how === "walkover" && pairing.winner !== you) && "You missed a match. ";
  const wayBack = takes_entries ? "You may still come back." : "Only the director can bring you back.";
  return card(["You are withdrawn"], [missed, wayBack]);
}

/** @param {TournamentView} tournament */
export function statusCard(tournament) {
  const { stage, you, winners, rounds } = tournament;
  if (stage === "cancelled")
    return card(
      ["Called off"],
      [rounds.length ? "It has no winner or final places. The matches that were played stand." : "It never started."],
      "called-off",
    );
  if (stage === "signing-up") return beforeTheStart(tournament);
  if (stage === "finished") return winnersCard(tournament);
  const entrant = entrantOf(tournament, you);
  if (!entrant) return winners.length ? winnersCard(tournament) : null;
  if (entrant.withdrawn && !isPlayingOut(tournament, entrant)) return withdrawnCard(tournament);
  if (entrant.players.length < tournament.team_size)
    return card(["You need a partner"], ["You are drawn once somebody has joined you."]);
  return ownMatch(tournament) ?? idleCard(tournament);
}
