/** The seconds left to answer, once they are few. */

import { byId } from "../dom.js";

/** @import {Table} from "../api.js" */

const SHOWN_FROM_SECONDS = 60;
let timer = 0;

/** @param {Table} table */
export function showCountdown(table) {
  clearTimeout(timer);
  const deadline = table.deadlines.find(({ participant }) => participant === table.participant) ?? table.deadlines[0];
  const left = deadline ? Math.min(deadline.seconds, Math.ceil(deadline.due - Date.now() / 1000)) : 0;
  byId("countdown").hidden = left <= 0 || left > SHOWN_FROM_SECONDS;
  byId("countdown").textContent = `${Math.ceil(left)} s`;
  if (left > 0) timer = setTimeout(() => showCountdown(table), 500);
}
