/** What the card says after a game, at the end of a table, or once he has left it, and where it leads. */

import { request } from "../lib/api.js";
import { familyOf } from "../lib/catalogue.js";
import { chipsWords, formatChips, signedChips } from "../lib/chips.js";
import { html } from "../lib/dom.js";
import { changeMark } from "../lib/nameplate.js";
import { choiceButton, findChoice } from "./choices.js";
import { standings } from "./players.js";
import { followRematch, rematchButtons } from "./rematch.js";

/** @import {TournamentView} from "../lib/api-types.js" */
/** @import {Table} from "../lib/api.js" */
/** @import {Shell, Verdict} from "./shell.js" */

/** How a table ended, where that was not by play. @type {Record<string, Verdict>} */
const ENDINGS = {
  cancelled: { title: "This table is closed", detail: "It was closed before the start." },
  declined: { title: "The challenge was declined", detail: "" },
  deserted: { title: "This table is closed", detail: "Everybody has left." },
  abandoned: { title: "This table was abandoned", detail: "Nobody had acted for too long, so the room closed it." },
  closed: { title: "The club closed this table", detail: "What was unfinished counts for nobody." },
};
const DECIDED = {
  walkover: "by a walkover",
  withdrawal: "by a withdrawal",
  played: "by the director's ruling",
  bye: "",
};

/** @type {Verdict | null} */
let ruling = null;

/** @param {TournamentView} tournament @param {string} table @returns {Verdict} */
function rulingIn({ rounds, entrants }, table) {
  const match = rounds.flatMap(({ pairings }) => pairings).find(({ closed_table }) => closed_table === table);
  if (!match?.how) return { title: "This table is closed", detail: "The tournament's page says what follows." };
  if (match.scores)
    return { title: "The director has scored this table", detail: "That score counts in the tournament." };
  const names = entrants.find(({ number }) => number === match.winner)?.players.map(({ name }) => name);
  const title = names ? `The match goes to ${names.join(" & ")}` : "The match goes to neither side";
  return { title, detail: `It was decided ${DECIDED[match.how]}, and counts in the tournament.` };
}

/** For a tournament's table that the club closed. The tournament is asked why, once. @param {Shell} shell @param {string} occasion */
function rulingOn(shell, occasion) {
  if (!ruling) {
    ruling = { title: "This table is closed", detail: "" };
    request("GET", `/tournaments/${occasion.split(":")[1]}`).then(
      (tournament) => {
        ruling = rulingIn(tournament, shell.table.id);
        shell.refresh();
      },
      () => (ruling = null),
    );
  }
  return ruling;
}

/** @param {Shell} shell @param {Table} table @returns {Verdict | null} */
function verdictOn(shell, table) {
  if (table.ending === "closed" && table.occasion) return rulingOn(shell, table.occasion);
  const ending = table.over ? (ENDINGS[table.ending ?? ""] ?? { title: "This table is closed", detail: "" }) : null;
  if (ending && !shell.started) return ending;
  if (ending && table.ending === "closed")
    return { ...ending, detail: shell.view.closingWords?.(table) || ending.detail };
  if (!table.over && shell.hasLeft) return { title: "You have left the table", detail: "" };
  return (table.view && shell.view.verdict(table)) ?? ending;
}

/** @param {Table} table */
export function checkLink({ id, game }) {
  return html("a", { href: `/tables/${id}/check`, target: "_blank" }, `Check the ${familyOf(game).chance.things}`);
}

/** @param {Table} table */
const mayLeaveFreely = (table) => Boolean(findChoice(table, "leave")) && !findChoice(table, "leave")?.choice.cost;

/** Between games he may as well leave as play again. The one green button for playing again is the action bar's. @param {Shell} shell @param {Table} table */
function betweenGames(shell, table) {
  if (!mayLeaveFreely(table)) return [];
  return [table.prompt && choiceButton(shell, "go-on"), choiceButton(shell, "leave", "Leave")];
}

/** Silence means yes, and leaving a game that has begun costs something. @param {Table} table */
function silenceWarning(table) {
  const isTimed =
    table.prompt?.kind === "go-on" && table.deadlines.some((one) => one.participant === table.participant);
  if (!isTimed || !mayLeaveFreely(table)) return null;
  return html(
    "p",
    { id: "on-silence" },
    "When the countdown ends, you are in the next game. Until then, leaving is free.",
  );
}

/** @param {Shell} shell @param {Table} table */
function onward(shell, table) {
  if (!table.over && !shell.hasLeft) return betweenGames(shell, table);
  const { tournament } = standings;
  if (tournament)
    return [html("a.button.primary", { href: `/tournaments/${tournament.id}` }, `Back to ${tournament.title}`)];
  const wasAlone = shell.started && table.seats.every(({ player }) => !player || player === shell.me?.id);
  const home = html("a.button", { href: wasAlone ? "/" : "/lobby" }, wasAlone ? "Front page" : "Lobby");
  return [...(table.over && shell.started ? rematchButtons(shell, table) : []), home];
}

/** @param {Shell} shell */
function ratingChanges(shell) {
  const lines = Object.entries(standings.changes).map(([player, change]) => {
    const who = player === shell.me?.id ? "Your rating" : shell.nameOfPlayer(player);
    const line = html("li", html("bdi", who), " ", html("strong", change.after), " ", changeMark(change));
    return { line, isMine: player === shell.me?.id };
  });
  lines.sort((one, other) => Number(other.isMine) - Number(one.isMine));
  const list = { class: "rating-changes plain-list", id: "rating-changes" };
  return lines.length > 0 && html("ul", list, ...lines.map(({ line }) => line));
}

/** @param {Shell} shell @param {Table} table */
function receipt({ chips: { boughtIn, added, cashedOut }, hasLeft, started }, { over, options }) {
  const brought = boughtIn + added;
  if (!started || !brought || !(hasLeft || (over && options.stakes))) return null;
  // One who walks out of a game is paid when that game ends.
  const rest = cashedOut
    ? `left with ${formatChips(cashedOut)} (${signedChips(cashedOut - brought)})`
    : `${over ? "had" : "have had"} none back`;
  const own = options.stakes
    ? html("a", { href: "/chips" }, "Your chips")
    : "They were this table's own, and cost you nothing.";
  return html("p", { id: "receipt" }, `You brought ${chipsWords(brought)}, and ${rest}. `, own);
}

/** The card, if there is a result to give, with all that it is drawn from. @param {Shell} shell @param {Table} table */
export function resultOf(shell, table) {
  const verdict = verdictOn(shell, table);
  if (!verdict) return null;
  const { over, prompt, extras, participants } = table;
  const draw = () => {
    const links = [shell.started && shell.view.reviewLink?.(table), ...onward(shell, table)].filter(Boolean);
    return [
      html("h2", verdict.title),
      verdict.score && html("p.final-score", verdict.score),
      verdict.detail && html("p.soft", verdict.detail),
      verdict.chips && html("p", { id: "chips-moved" }, verdict.chips),
      ratingChanges(shell),
      receipt(shell, table),
      silenceWarning(table),
      links.length > 0 && html("div.button-row", ...links),
      over && shell.started && html("p.small-print", checkLink(table)),
    ];
  };
  const offers = [prompt?.kind, table.deadlines.length > 0, !shell.hasLeft && extras?.id, followRematch(shell)];
  return { subject: [verdict, over, offers, participants, standings, shell.chips], draw };
}
