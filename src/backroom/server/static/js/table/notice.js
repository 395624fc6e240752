/** The card over the stage: the waiting room before play, and the result after it. */

import { byId, fill, html } from "../dom.js";
import { openTable } from "../receipts.js";
import { toast } from "../toast.js";
import { waitingRoom } from "./waiting-room.js";

/** @import {Table} from "../api.js" */
/** @import {Child} from "../dom.js" */
/** @import {Shell, Verdict} from "./shell.js" */

let shown = "";

/** Fills the card, unless it already shows this, so that nobody loses his place in it. @param {unknown} subject @param {() => Child[]} content */
export function setNotice(subject, content) {
  const key = JSON.stringify(subject);
  if (key === shown) return;
  shown = key;
  byId("notice").hidden = !subject;
  fill(byId("notice"), ...(subject ? content() : []));
}

/** @param {Table} table */
function afterwards({ id, rematch, my_seats }) {
  const home = html("a", { class: "button", href: "/" }, "Front page");
  if (!my_seats.length)
    return [rematch && html("a", { class: "button primary", href: `/tables/${rematch}` }, "Watch the rematch"), home];
  const again = () => openTable(`/tables/${id}/rematch`, {}).catch(toast);
  return [
    html(
      "button",
      { class: "button primary", id: "rematch", onclick: again },
      rematch ? "Accept the rematch" : "Rematch",
    ),
    home,
  ];
}

/** While the table is in play, the review opens beside it. @param {Table} table */
function reviewLink({ id, over, view }) {
  const link = { class: "button", id: "review", href: `/tables/${id}/review`, target: !over && "_blank" };
  return Boolean(view?.position && view.last_game) && html("a", link, "Review");
}

/** @param {Table} table @param {Verdict} verdict */
function result(table, { title, detail, score }) {
  const links = [reviewLink(table), ...(table.over ? afterwards(table) : [])].filter(Boolean);
  return [
    html("h2", {}, title),
    score && html("p", { class: "final-score" }, score),
    html("p", { class: "soft" }, detail),
    links.length > 0 && html("div", { class: "button-row" }, ...links),
  ];
}

/** @param {Shell} shell @param {Table} table */
export function showNotice(shell, table) {
  if (table.status === "waiting") return setNotice([table.seats, table.extras], () => waitingRoom(shell, table));
  const closed = table.over ? { title: "This table is closed", detail: "" } : null;
  const verdict = (table.view && shell.view.verdict(table)) ?? closed;
  setNotice(verdict && [verdict, table.over, table.rematch], () => (verdict ? result(table, verdict) : []));
}
