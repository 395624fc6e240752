/** Loads a table and the view that draws its game. */

import { failedWith, insist, messageOf } from "../lib/api.js";
import { catalogue, gameName, gameOf, importScript } from "../lib/catalogue.js";
import { byId, fill, html } from "../lib/dom.js";
import { hasPlayed } from "../lib/identity.js";
import { signInLink } from "../lib/socket.js";
import { Chat } from "./chat.js";
import { historyBehind, latestEvents } from "./history.js";
import { setNotice } from "./notice.js";
import { refreshStandings } from "./players.js";
import { Shell } from "./shell.js";
import { setUpToolbar } from "./toolbar.js";
import { invitationCard } from "./waiting-room.js";

/** @import {Listing} from "../lib/api-types.js" */
/** @import {Table, TableEvent} from "../lib/api.js" */

const id = encodeURIComponent(byId("table").dataset.id ?? "");

const visitor = hasPlayed() ? insist("GET", "/me").catch(() => null) : Promise.resolve(null);

async function showTable() {
  /** @type {[Table, TableEvent[]]} */
  const [table, latest] = await Promise.all([insist("GET", `/tables/${id}`), latestEvents(id)]);
  byId("table").classList.add(table.page);
  byId("table").dataset.page = table.page;
  const standings = refreshStandings(table);
  await catalogue;
  const { mount, lasting } = await importScript(gameOf(table.game).family, "table");
  // A result needs the ratings. Play does not wait for them.
  const [history, me] = await Promise.all([historyBehind(table, latest, lasting), visitor, table.over && standings]);
  const shell = new Shell(table, history, me, mount);
  standings.then(() => shell.refresh());
  if (table.seats.length > 1) shell.chat = new Chat(shell);
  fill(byId("title"), gameName(table.game));
  setUpToolbar(shell);
}

/** @param {unknown} error */
async function showRefusal(error) {
  byId("table").classList.add("shut");
  byId("table").ariaBusy = "false";
  /** @type {Listing | null} */
  const invitation = failedWith(error, 401, 403)
    ? await insist("GET", `/tables/${id}/invitation`).catch(() => null)
    : null;
  if (invitation?.status !== "over" && invitation?.seats.some((seat) => seat.open || seat.reserved)) {
    const [me] = await Promise.all([visitor, catalogue]);
    return setNotice("invited", () => invitationCard(invitation, me, gameName(invitation.game)));
  }
  setNotice("shut", () => [
    html("h2", failedWith(error, 404) ? "There is no such table" : "This table cannot be shown"),
    html("p.soft", failedWith(error, 404) ? "Check that the whole link was copied." : messageOf(error)),
    html("a.button.primary", { href: "/" }, "To the front page"),
    failedWith(error, 401) && html("p.soft", "A member who plays here? ", signInLink()),
  ]);
}

showTable().catch(showRefusal);
