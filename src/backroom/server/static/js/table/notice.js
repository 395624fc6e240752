/** The card over the stage: the waiting room before play, a stop in it, and the result after it. */

import { byId, fill } from "../dom.js";
import { recessCard } from "./recess.js";
import { resultCard, verdictOn } from "./result.js";
import { standings } from "./standings.js";
import { waitingRoom } from "./waiting-room.js";

/** @import {Table} from "../api.js" */
/** @import {Child} from "../dom.js" */
/** @import {Shell} from "./shell.js" */

let shown = "";

/** Fills the card, unless it already shows this, so that nobody loses his place in it. @param {unknown} subject @param {() => Child[]} content */
export function setNotice(subject, content) {
  const key = JSON.stringify(subject);
  if (key === shown) return;
  shown = key;
  byId("notice").hidden = !subject;
  fill(byId("notice"), ...(subject ? content() : []));
}

/** @param {Shell} shell @param {Table} table */
export function showNotice(shell, table) {
  const { status, seats, extras, recess, proposal, over, rematch } = table;
  if (status === "waiting") return setNotice([seats, extras, standings], () => waitingRoom(shell, table));
  if (recess) return setNotice([recess, proposal], () => recessCard(shell, table));
  const verdict = verdictOn(shell, table);
  setNotice(verdict && [verdict, over, rematch, standings], () => (verdict ? resultCard(shell, table, verdict) : []));
}
