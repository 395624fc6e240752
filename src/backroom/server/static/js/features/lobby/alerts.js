/** On every page: tells the player when it is his turn at any table, and when he is challenged. */

import { once, toast } from "../../lib/dialogs.js";
import { html, icon, loadStylesheet, update } from "../../lib/dom.js";
import { countInTitle, ring } from "../../lib/notifications.js";
import { recall, remember } from "../../lib/storage.js";
import { plural } from "../../lib/words.js";
import { challengeWords, decline, onInbox, openInbox } from "./inbox.js";

/** @import {Inbox, LobbyTable} from "../../lib/api-types.js" */

/** At a table nothing may cover the game, so there the calls are only a number. Any other page has cards. */
const counter = document.getElementById("elsewhere");
const isInLobby = document.getElementById("lobby") !== null;
const tray = html("aside.calls", { "aria-label": "Tables that wait for you", "aria-live": "polite" });
/** @type {Promise<unknown> | null} */
let styled = null;
/** @type {Set<string> | null} Those that he has been told of. What waited before the page opened does not ring. */
let told = null;

/** @param {LobbyTable} table */
const playerNames = ({ people }) => people.map(({ player }) => player.name).join(people.length > 2 ? ", " : " v ");

/** @param {Inbox} inbox */
function ringForNews({ turns, challenges }) {
  const isNew = (/** @type {LobbyTable} */ { id, status }) => told !== null && !told.has(id + status);
  for (const table of turns.filter(isNew)) ring(table.id, "Your turn", playerNames(table));
  for (const table of challenges.filter(isNew)) {
    ring(table.id, challengeWords(table), "Open the table to sit down.");
    if (counter) toast(`${challengeWords(table)}. The number in the corner leads there.`);
  }
  told = new Set([...turns, ...challenges].map(({ id, status }) => id + status));
}

/** @param {LobbyTable} table */
function challengeCard(table) {
  const refuse = { class: "button quiet", "data-table": table.id, onclick: once(() => decline(table)) };
  return html(
    "div.call-card.card",
    html("strong", challengeWords(table)),
    html("a.button.primary", { href: `/tables/${table.id}` }, "See"),
    !table.occasion && html("button", refuse, "Decline"),
  );
}

/** The tables whose card he has closed. Each stays off the page until his next turn there. */
const postponed = () => recall("postponed", /** @type {string[]} */ ([]));

/** @param {LobbyTable[]} turns */
function turnCard(turns) {
  const tables = turns.map(({ id }) => id);
  const close = () => {
    remember("postponed", tables);
    card.remove();
  };
  const card = html(
    "div.call-card.card",
    { "data-tables": tables.join(" ") },
    html("strong", turns.length > 1 ? `Your turn at ${turns.length} tables` : "Your turn"),
    html("a.button.primary", { href: `/tables/${turns[0].id}` }, "Play"),
    html("button.button.quiet.square", { "aria-label": "Not now", onclick: close }, icon("close")),
  );
  return card;
}

/** @param {HTMLElement} link @param {LobbyTable[]} waiting */
function showCount(link, waiting) {
  Object.assign(link, { hidden: !waiting.length, textContent: waiting.length });
  link.setAttribute("href", waiting.length ? `/tables/${waiting[0].id}` : "/lobby");
  link.title =
    link.ariaLabel = `${waiting.length} more ${plural(waiting.length, "table waits", "tables wait")} for you`;
}

/** @param {Inbox} inbox */
async function showCards({ turns, challenges }) {
  if (!styled && !turns.length && !challenges.length) return;
  await (styled ??= loadStylesheet("features/lobby/alerts").then(() => document.body.append(tray)));
  const isDue = turns.some(({ id }) => !postponed().includes(id));
  update(tray, ...challenges.slice(0, 2).map(challengeCard), ...(isDue ? [turnCard(turns)] : []));
}

onInbox((inbox) => {
  // A tournament's seat comes first, since it is lost by waiting.
  const challenges = [...inbox.challenges].sort((one, another) => Number(!one.occasion) - Number(!another.occasion));
  const waiting = [...challenges, ...inbox.turns];
  countInTitle(waiting.length, counter ? "" : inbox.turns.length ? "Your turn" : "A seat for you");
  ringForNews(inbox);
  const stillPostponed = postponed().filter((table) => inbox.turns.some(({ id }) => id === table));
  remember("postponed", stillPostponed);
  if (counter) showCount(counter, waiting);
  else if (!isInLobby) showCards({ ...inbox, challenges });
});

if ("known" in document.body.dataset) openInbox();
