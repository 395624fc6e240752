/** The card over the stage: the waiting room before play, a stop in it, and the result after it. */

import { byId, fill, html, icon, keepingFocus } from "../lib/dom.js";
import { pauseCard } from "./pauses.js";
import { standings } from "./players.js";
import { resultOf } from "./result-card.js";
import { waitingRoom } from "./waiting-room.js";

/** @import {Table} from "../lib/api.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Shell} from "./shell.js" */

let shown = "";

/**
 * Fills the card, unless it already shows this. What was typed in it stays.
 * @param {unknown} subject @param {() => Child[]} content
 */
export function setNotice(subject, content) {
  const [notice, key] = [byId("notice"), JSON.stringify(subject)];
  if (key === shown) return;
  shown = key;
  const typed = [...notice.querySelectorAll("input")].filter((box) => box.id && box.value !== box.defaultValue);
  notice.hidden = !subject;
  keepingFocus(() => fill(notice, ...(subject ? content() : [])));
  for (const { id, value } of typed) Object.assign(document.getElementById(id) ?? {}, { value });
  if (!notice.querySelector(".fold")) notice.classList.remove("folded");
}

/** Two buttons, of which one shows at a time: to put the card aside, and to bring it back. */
function foldButtons() {
  const fold = (/** @type {string} */ next) => () => {
    byId("notice").classList.toggle("folded");
    byId(next).focus();
  };
  const aside = { id: "put-aside", "aria-label": "Put this aside", title: "Put this aside", onclick: fold("unfold") };
  return [
    html("button.button.quiet.square.fold", aside, icon("close")),
    html("button.button.unfold", { id: "unfold", onclick: fold("put-aside") }, "Result"),
  ];
}

/** @param {Shell} shell @param {Table} table */
export function showNotice(shell, table) {
  const { status, seats, extras, seating, recess, proposal } = table;
  if (status === "waiting") return setNotice([seats, extras, seating, standings], () => waitingRoom(shell, table));
  if (recess) return setNotice([recess, proposal], () => pauseCard(shell, table));
  const result = resultOf(shell, table);
  setNotice(result?.subject ?? null, () => [...(result?.draw() ?? []), ...(shell.started ? foldButtons() : [])]);
}
