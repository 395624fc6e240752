/** What the room itself does: its remarks on time-outs, time given and a restore, and stopping play by agreement. */

import { familyOf } from "../lib/catalogue.js";
import { byId, fill, html } from "../lib/dom.js";
import { durationWords } from "../lib/terms.js";
import { readingTime } from "../lib/words.js";
import { extrasButtons } from "./choices.js";

/** @import {Table, TableEvent} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

const MOST_REMARKS = 3;

/** @param {Shell} shell @param {TableEvent} event @param {TableEvent[]} following */
export function remarkOn(shell, event, following) {
  const who = () => (shell.isMe(event.participant) ? "You" : shell.nameOf(event.participant));
  switch (event.type) {
    case "time_ran_out":
      return `${who()} ran out of time, ${familyOf(shell.table.game).timeOutEffect(following.map(({ type }) => type))}.`;
    case "time_added":
      return `${who()} got ${durationWords(event.seconds)} more from the director.`;
    case "bot_dismissed":
      return `The host has asked for ${who()}'s chair, which is free as soon as it is out of the play.`;
    case "recess_declined":
      return event.player !== shell.me?.id && `${shell.nameOfPlayer(event.player)} would rather play on.`;
    case "recess_ended":
      return "Play goes on, and so do the clocks.";
    default:
      return false;
  }
}

/** For a table whose present round began with one. @param {TableEvent[]} history */
export function remarkOnRestore(history) {
  const calledOff = history.findLast(({ type }) => type === "room_restored")?.called_off;
  const outcome = calledOff ? "The hand in play was called off, and counts for nothing." : "Play goes on from there.";
  showRemark(`The room was restored to a saved point, and has a new secret for its chance. ${outcome}`);
}

/** Lays a sentence over the stage for as long as it takes to read, under any that are still there. @param {string} words */
export function showRemark(words) {
  const [remarks, line] = [byId("remark"), html("div", words)];
  remarks.append(line);
  if (remarks.childElementCount > MOST_REMARKS) remarks.firstElementChild?.remove();
  setTimeout(() => line.remove(), readingTime(remarks.textContent ?? ""));
}

/** @type {Record<string, string>} */
const PROPOSED = { pause: "a pause", adjournment: "to adjourn" };
let shown = "";

/** @param {Shell} shell @param {Table} table */
export function showProposal(shell, { proposal, recess, my_seats }) {
  const standing = recess || !my_seats.length ? null : proposal;
  const key = JSON.stringify(standing);
  if (key === shown) return;
  shown = key;
  byId("proposal").hidden = !standing;
  if (!standing) return;
  const [proposer] = standing.agreed;
  const [who, verb] = proposer === shell.me?.id ? ["You", "propose"] : [shell.nameOfPlayer(proposer), "proposes"];
  const words = html("p", html("bdi", who), ` ${verb} ${PROPOSED[standing.kind]}`);
  const agree = extrasButtons(shell, (id) => id === "agree", "button primary");
  for (const button of agree) fill(button, "Agree");
  fill(byId("proposal"), words, ...agree, ...extrasButtons(shell, (id) => id === "disagree"));
  shell.actionBar.announce(words.textContent ?? "");
}

/** @param {Shell} shell @param {Table} table */
export function pauseCard(shell, { recess, proposal }) {
  const isPause = recess?.kind === "pause";
  /** @type {Intl.DateTimeFormatOptions} */
  const style = isPause ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" };
  const until = new Date(1000 * (recess?.until ?? 0)).toLocaleString(undefined, style);
  const ready = (proposal?.agreed ?? []).map((player) =>
    player === shell.me?.id ? "you" : shell.nameOfPlayer(player),
  );
  return [
    html("h2", isPause ? "Paused" : "Adjourned"),
    html("p.soft", `The clocks have stopped. Play goes on when everybody is ready, or else at ${until}.`),
    ready.length > 0 && html("p", `Ready: ${ready.join(", ")}`),
    html("div.button-row", ...extrasButtons(shell, (id) => id === "resume", "button primary")),
  ];
}
