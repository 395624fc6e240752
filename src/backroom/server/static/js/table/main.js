/** Loads a table and the view that draws its game. */

import { failedWith, insist } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { hasPlayed, whoAmI } from "../identity.js";
import { historyOf } from "../log.js";
import { Chat } from "./chat.js";
import { setNotice } from "./notice.js";
import { Shell } from "./shell.js";
import { refreshStandings } from "./standings.js";
import { wireTools } from "./tools.js";
import { invitationCard } from "./waiting-room.js";

/** @import {Game, Listing, Table} from "../api.js" */

const id = encodeURIComponent(byId("table").dataset.id ?? "");
/** @type {Promise<Game[]>} */
const catalogue = insist("GET", "/games");
const visitor = hasPlayed() ? whoAmI().catch(() => null) : Promise.resolve(null);

async function sitDown() {
  /** @type {Table} */
  const table = await insist("GET", `/tables/${id}`);
  byId("table").classList.add(table.page);
  byId("table").dataset.page = table.page;
  const [{ mount }, history, games, me] = await Promise.all([
    import(`../views/${table.page}.js`),
    historyOf(table),
    catalogue,
    visitor,
    refreshStandings(table),
  ]);
  const shell = new Shell(table, history, games, me, mount);
  if (table.seats.length > 1) shell.chat = new Chat(shell);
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
    const [games, me] = await Promise.all([catalogue, visitor]);
    const name = games.find(({ key }) => key === invitation.game)?.name;
    return setNotice("invited", () => invitationCard(invitation, me, name));
  }
  setNotice("shut", () => [
    html("h2", {}, failedWith(error, 404) ? "There is no such table" : "This table cannot be shown"),
    html(
      "p",
      { class: "soft" },
      failedWith(error, 404) ? "Check that the whole link was copied." : error instanceof Error && error.message,
    ),
    html("a", { class: "button primary", href: "/" }, "To the front page"),
  ]);
}

sitDown().catch(turnAway);
