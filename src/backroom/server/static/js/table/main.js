/** Loads a table and the view that draws its game. */

import { failedWith, insist } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { setNotice } from "./notice.js";
import { Shell } from "./shell.js";
import { wireTools } from "./tools.js";
import { joinForm, seatList, teamChoices } from "./waiting-room.js";

/** @import {Listing, Table, TableEvent} from "../api.js" */

const id = encodeURIComponent(byId("table").dataset.id ?? "");

/** @param {Table} table */
async function historyOf(table) {
  /** @type {TableEvent[]} */
  let events = [];
  for (let seq = 0; seq < table.seq; seq = events.at(-1)?.seq ?? table.seq) {
    events = events.concat(await insist("GET", `/tables/${id}/events?after=${seq}`));
  }
  return events;
}

async function sitDown() {
  const [table, games] = await Promise.all([insist("GET", `/tables/${id}`), insist("GET", "/games")]);
  const [{ mount }, history] = await Promise.all([import(`../views/${table.page}.js`), historyOf(table)]);
  const shell = new Shell(table, history, games, mount);
  fill(byId("title"), shell.gameName(table.game));
  wireTools(shell);
}

/** @param {unknown} error */
async function turnAway(error) {
  byId("table").classList.add("shut");
  byId("table").ariaBusy = "false";
  /** @type {Listing | null} */
  const invitation = failedWith(error, 401, 403)
    ? await insist("GET", `/tables/${id}/invitation`).catch(() => null)
    : null;
  if (invitation?.status !== "over" && invitation?.seats.some((seat) => seat.open || seat.reserved)) {
    return setNotice("invited", () => [
      html("h2", {}, "There is a seat for you"),
      seatList(invitation.seats),
      joinForm(id, undefined, teamChoices(invitation.game, invitation.seats)),
    ]);
  }
  setNotice("shut", () => [
    html("h2", {}, failedWith(error, 404) ? "There is no such table" : "This table cannot be shown"),
    html(
      "p",
      { class: "soft" },
      failedWith(error, 404) ? "Check that the whole link was copied." : error instanceof Error && error.message,
    ),
    html("a", { class: "button primary", href: "/" }, "Front page"),
  ]);
}

sitDown().catch(turnAway);
