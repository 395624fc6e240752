/** On every page: tells the player when it is his turn at any table, and when he is challenged. */

import { once, toast } from "../../lib/dialogs.js";
import { html, icon, loadStylesheet, update } from "../../lib/dom.js";
import { keepFresh } from "../../lib/keep-fresh.js";
import { countInTitle, ring } from "../../lib/notifications.js";
import { recall, remember } from "../../lib/storage.js";
import { seatLine, seatTerms } from "../../lib/tournament-seat.js";
import { plural } from "../../lib/words.js";
import { challengeWords, decline, onInbox, openInbox, seatWords } from "./inbox.js";

/** @import {Inbox, LobbyTable} from "../../lib/api-types.js" */

/** A table has no room to spare, so there the calls are only a number. Any other page has a strip under its header. */
const counter = document.getElementById("elsewhere");
const isInLobby = document.getElementById("lobby") !== null;
const strip = html("aside.call-strip", { "aria-label": "Tables that wait for you", "aria-live": "polite" });
/** @type {Promise<unknown> | null} */
let styled = null;
/** @type {Set<string> | null} Those that he has been told of. What waited before the page opened does not ring. */
let told = null;
/** A tournament's seat that waits for him. @type {LobbyTable | undefined} */
let seatDue;

const siteHeader = () => /** @type {HTMLElement} */ (document.querySelector(".site-header"));

/** @param {LobbyTable} table */
const playerNames = ({ people }) => people.map(({ player }) => player.name).join(people.length > 2 ? ", " : " v ");

/** For when the call itself is only a number, or is scrolled out of view. @param {LobbyTable} table */
async function pointTo(table) {
  if (!counter && (isInLobby || scrollY <= siteHeader().offsetHeight)) return;
  const terms = table.occasion && (await seatTerms(table));
  const call = table.status === "playing" ? "Your turn" : challengeWords(table);
  const where = terms ? ` in ${terms.title}${terms.deadline ? `: sit down by ${terms.deadline}` : ""}` : "";
  toast(`${call}${where}. ${counter ? "The number in the corner" : "The top of this page"} leads there.`);
}

/** @param {Inbox} inbox */
function ringForNews({ turns, challenges }) {
  const isNew = (/** @type {LobbyTable} */ { id, status }) => told !== null && !told.has(id + status);
  for (const table of turns.filter(isNew)) {
    ring(table.id, "Your turn", playerNames(table));
    if (!counter) pointTo(table);
  }
  for (const table of challenges.filter(isNew)) {
    ring(table.id, challengeWords(table), "Open the table to sit down.");
    pointTo(table);
  }
  told = new Set([...turns, ...challenges].map(({ id, status }) => id + status));
}

/** @param {LobbyTable} table */
function challengeCard(table) {
  const refuse = { class: "button quiet", "data-table": table.id, onclick: once(() => decline(table)) };
  return html(
    "div.call-card",
    html("p", html("strong", challengeWords(table)), table.occasion && html("small", seatLine(table, seatWords))),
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
    "div.call-card",
    { "data-tables": tables.join(" ") },
    html("p", html("strong", turns.length > 1 ? `Your turn at ${turns.length} tables` : "Your turn")),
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

/** A page that fills the window makes room for it by `--free-height`. */
function placeStrip() {
  siteHeader().after(strip);
  const measure = () => document.documentElement.style.setProperty("--calls-height", `${strip.offsetHeight}px`);
  // At the next frame, since it resizes what other observers watch.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(strip);
}

/** @param {Inbox} inbox */
async function showCards({ turns, challenges }) {
  if (!styled && !turns.length && !challenges.length) return;
  await (styled ??= loadStylesheet("features/lobby/alerts").then(placeStrip));
  const isDue = turns.some(({ id }) => !postponed().includes(id));
  update(strip, ...challenges.slice(0, 2).map(challengeCard), ...(isDue ? [turnCard(turns)] : []));
}

onInbox((inbox) => {
  // A tournament's seat comes first, since it is lost by waiting.
  const challenges = [...inbox.challenges].sort((one, another) => Number(!one.occasion) - Number(!another.occasion));
  const waiting = [...challenges, ...inbox.turns];
  countInTitle(waiting.length, counter ? "" : inbox.turns.length ? "Your turn" : "A seat for you");
  ringForNews(inbox);
  seatDue = challenges.find(({ occasion }) => occasion);
  const stillPostponed = postponed().filter((table) => inbox.turns.some(({ id }) => id === table));
  remember("postponed", stillPostponed);
  if (counter) showCount(counter, waiting);
  else if (!isInLobby) showCards({ ...inbox, challenges });
});

// At a table the call is only a number, and missing it loses the match.
if (counter) keepFresh(async () => seatDue && pointTo(seatDue), 30);
if ("known" in document.body.dataset) openInbox();
