/** Sentences laid over the stage, and the room's own: on time-outs, time given, pauses and a restore. */

import { familyOf } from "../lib/catalogue.js";
import { byId, html } from "../lib/dom.js";
import { durationWords } from "../lib/terms.js";
import { readingTime } from "../lib/words.js";

/** @import {TableEvent} from "../lib/api.js" */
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

/** For when what they tell of is past. */
export const clearRemarks = () => byId("remark").replaceChildren();

/** Lays a sentence over the stage for as long as it takes to read, under any that are still there. @param {string} words */
export function showRemark(words) {
  const [remarks, line] = [byId("remark"), html("div", words)];
  remarks.append(line);
  if (remarks.childElementCount > MOST_REMARKS) remarks.firstElementChild?.remove();
  setTimeout(() => line.remove(), readingTime(remarks.textContent ?? ""));
}
