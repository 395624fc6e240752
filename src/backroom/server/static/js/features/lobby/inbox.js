/** What waits for the player, kept up to date. While it listens, the lobby shows him as here. */

import { request } from "../../lib/api.js";
import { reloadIfKeptOut } from "../../lib/kept-out.js";
import { ReconnectingSocket } from "../../lib/socket.js";

/** @import {Inbox, LobbyTable} from "../../lib/api-types.js" */
/** @import {SeatTerms} from "../../lib/tournament-seat.js" */

/** @type {((inbox: Inbox) => void)[]} */
const listeners = [];
/** @type {Inbox | null} */
let latest = null;
/** @type {ReconnectingSocket | null} */
let socket = null;

/** @param {Inbox} inbox */
function deliver(inbox) {
  latest = inbox;
  for (const listener of listeners) listener(inbox);
}

/** For a browser that the room knows. A table's page follows that table by itself, and says if he is kept out. */
export function openInbox() {
  const table = document.getElementById("table")?.dataset.id;
  socket ??= new ReconnectingSocket(
    () => `/me/inbox/stream${table ? `?ignoring=${encodeURIComponent(table)}` : ""}`,
    deliver,
    table ? {} : { report: reloadIfKeptOut },
  );
}

/** @param {(inbox: Inbox) => void} listener */
export function onInbox(listener) {
  listeners.push(listener);
  if (latest) listener(latest);
}

/** @param {LobbyTable} challenge */
export const decline = ({ id }) => request("POST", `/tables/${id}/decline`);

/** @param {LobbyTable} challenge */
export function challengeWords({ occasion, people }) {
  return occasion || !people.length ? "Your seat is ready" : `${people[0].player.name} challenges you`;
}

/** @param {SeatTerms} terms */
export const seatWords = ({ title, deadline }) => (deadline ? `Sit down by ${deadline} · ${title}` : title);
