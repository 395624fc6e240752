/** The lobby's page. */

import { request } from "../../lib/api.js";
import { catalogue } from "../../lib/catalogue.js";
import { once, toast } from "../../lib/dialogs.js";
import { byId, classes, fill, html, update } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { hasPlayed, identify, whoAmI } from "../../lib/identity.js";
import { canNotify, NOTIFY, setNotifying } from "../../lib/notifications.js";
import { settings } from "../../lib/settings.js";
import { connectionBanner, ReconnectingSocket } from "../../lib/socket.js";
import { seatLine } from "../../lib/tournament-seat.js";
import { counted } from "../../lib/words.js";
import { decline, onInbox, seatWords } from "./inbox.js";
import { listingCard, ownTables, showSection } from "./listings.js";
import { planFor } from "./plan.js";
import { QuickPairing } from "./quick-pairing.js";
import { ratedName, tableLink, tableRow } from "./rows.js";
import { openSetUp } from "./set-up.js";

/** @import {Inbox, LobbyOverview, LobbyTable, Person} from "../../lib/api-types.js" */

/** @param {Person} opponent @param {string | null} key */
async function challenge(opponent, key = null) {
  const plan = await planFor(key, "challenge");
  const among = games.filter(({ seats: [least, most] }) => least <= 2 && most >= 2);
  const forTwo = Object.assign(plan, { opponent }).withGame(among.includes(plan.game) ? plan.game : among[0]);
  openSetUp(forTwo, { title: `Challenge ${opponent.name}`, among });
}

/** For a link from a profile. @param {string} id @param {string | null} game */
async function challengeById(id, game) {
  const { player } = await request("GET", `/players/${encodeURIComponent(id)}`);
  await challenge(player, game);
}

/** @param {LobbyOverview} overview @param {Person | null} me */
function showPeople({ here, here_count }, me) {
  const rows = here.map(({ player, rating, playing }) => {
    const button = { class: "button small", "aria-label": `Challenge ${player.name}` };
    const state = playing ? "Playing" : "Free";
    return html(
      "li.lobby-row",
      html("span", { class: classes("lamp", playing && "busy"), role: "img", "aria-label": state, title: state }),
      html("p.lobby-who", ratedName({ player, rating })),
      player.id === me?.id
        ? html("span.badge", "you")
        : html("button", { ...button, onclick: () => challenge(player).catch(toast) }, "Challenge"),
    );
  });
  update(byId("here"), ...rows);
  fill(byId("here-count"), here_count > 0 && here_count);
}

const OWN_TABLES_MS = 20000;
const MOST_OWN_TABLES = 6;

let showsAllOwnTables = false;

const [games, me] = await Promise.all([catalogue, hasPlayed() ? whoAmI().catch(() => null) : null]);
const quickPairing = new QuickPairing(games);
/** @type {LobbyOverview | null} */
let newest = null;

/** @param {LobbyTable} table */
const isMine = ({ people }) => people.some(({ player }) => player.id === me?.id);

/** @param {LobbyOverview["open"][number]} open */
function openRow({ table, attended }) {
  const room = table.open_seats > 1 || table.status === "playing" ? counted(table.open_seats, "empty seat") : null;
  const note = [room, !attended && "away"].filter(Boolean).join(" · ") || null;
  return tableRow(table, note, isMine(table) ? tableLink(table, "Return") : tableLink(table, "Join", attended));
}

/** A list under the mouse stays as it is, or the wrong table could be clicked. @param {string} id @param {Element[]} rows */
function showList(id, rows) {
  const list = byId(id);
  const kept = [...list.children].map((row) => row.getAttribute("data-table"));
  if (!matchMedia("(hover: hover)").matches || !list.matches(":hover")) return update(list, ...rows);
  const stays = (/** @type {string | null} */ table) => rows.some((row) => row.getAttribute("data-table") === table);
  for (const row of list.children) row.classList.toggle("gone", !stays(row.getAttribute("data-table")));
  list.append(...rows.filter((row) => !kept.includes(row.getAttribute("data-table"))));
}

function draw() {
  if (!newest) return;
  const { open, playing, playing_count } = newest;
  const watchRow = (/** @type {LobbyTable} */ table) =>
    tableRow(table, table.occasion && "Tournament", tableLink(table, isMine(table) ? "Return" : "Watch"));
  showList("open-tables", open.map(openRow));
  showList("watch", playing.map(watchRow));
  fill(byId("open-count"), open.length > 0 && open.length);
  fill(byId("watch-count"), playing_count > 0 && playing_count);
  showPeople(newest, me);
  quickPairing.show(open.filter(({ table }) => !isMine(table))); // he cannot be paired with himself
  byId("lobby").ariaBusy = "false";
}

/** @param {Inbox} inbox */
function showChallenges({ challenges }) {
  const rows = challenges.map((table) => {
    const refuse = html("button.button", { onclick: once(() => decline(table)) }, "Decline");
    const actions = table.occasion ? [tableLink(table, "Go to it", true)] : [tableLink(table, "Answer", true), refuse];
    return tableRow(table, table.occasion && seatLine(table, seatWords), ...actions);
  });
  fill(byId("challenges-title"), challenges.some(({ occasion }) => occasion) ? "Waiting for you" : "Challenges");
  showSection("challenges", rows);
}

async function showOwnTables() {
  const own = await ownTables().catch(() => null);
  if (!own) return; // the banner says that the room is out of reach
  const tables = own.filter(({ status, your_turn }) => !(status === "waiting" && your_turn));
  const people = (/** @type {typeof tables[0]} */ { seats }) =>
    new Set(seats.flatMap(({ player }) => player ?? [])).size;
  const urgency = (/** @type {typeof tables[0]} */ table) => Number(table.your_turn && people(table) > 1);
  const shown = tables.sort((one, other) => urgency(other) - urgency(one));
  const cards = shown.filter((table, place) => showsAllOwnTables || place < MOST_OWN_TABLES || urgency(table));
  showSection(
    "my-tables",
    cards.map((table) => listingCard(table, true)),
  );
  Object.assign(byId("all-mine"), { hidden: cards.length === tables.length, textContent: `Show all ${tables.length}` });
}

/** @param {boolean} isPrivate */
async function openTableForm(isPrivate) {
  const plan = await planFor(null, "open");
  plan.choose(isPrivate ? "private" : "listed", true);
  openSetUp(plan, {
    title: isPrivate ? "A private table" : "Open a table",
    among: games.filter(({ seats }) => seats[1] > 1),
  });
}

byId("all-mine").onclick = () => {
  showsAllOwnTables = true;
  showOwnTables();
};
byId("open-table").onclick = () => openTableForm(false).catch(toast);
byId("private-table").onclick = () => openTableForm(true).catch(toast);
document.getElementById("come-in")?.addEventListener("submit", (event) => {
  event.preventDefault();
  identify(/** @type {HTMLInputElement} */ (byId("name")).value.trim()).then(() => location.reload(), toast);
});
if (me && canNotify()) {
  const drawSwitch = () => fill(byId("notifying"), control("notify", NOTIFY, settings.notify, change));
  const change = (/** @type {unknown} */ wanted) => setNotifying(Boolean(wanted)).catch(toast).then(drawSwitch);
  drawSwitch();
}

const report = connectionBanner(byId("offline"), "Reconnecting…");
new ReconnectingSocket(
  () => "/lobby/stream",
  (overview) => {
    newest = overview;
    draw();
  },
  { report },
);
for (const id of ["open-tables", "watch"]) byId(id).addEventListener("mouseleave", draw);
onInbox(showChallenges);
onInbox(showOwnTables);
setInterval(() => document.hidden || showOwnTables(), OWN_TABLES_MS);

const asked = new URLSearchParams(location.search);
if (asked.has("challenge")) {
  history.replaceState(history.state, "", "/lobby");
  challengeById(asked.get("challenge") ?? "", asked.get("game")).catch(toast);
}
