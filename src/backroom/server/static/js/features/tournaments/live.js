/** The tournament that this page shows, kept up to date. */

import { request } from "../../lib/api.js";
import { changed } from "../../lib/changes.js";
import { byId } from "../../lib/dom.js";
import { reloadIfKeptOut } from "../../lib/kept-out.js";
import { connectionBanner, ReconnectingSocket } from "../../lib/socket.js";

/** @import {TournamentView} from "../../lib/api-types.js" */
/** @import {Changes} from "../../lib/changes.js" */

const path = `/tournaments/${byId("tournament").dataset.id}`;
/** From the stream, or from the answer to this page's own request if that is newer. @type {TournamentView | null} */
let latest = null;
/** What the stream's changes apply to. @type {TournamentView} */
let streamed;
/** @type {(tournament: TournamentView) => void} */
let show = () => {};
/** @type {(() => void)[]} */
const stageListeners = [];

/** @param {TournamentView} tournament */
function receive(tournament) {
  if (latest && tournament.version < latest.version) return;
  const isNewStage = tournament.stage !== latest?.stage;
  latest = tournament;
  show(tournament);
  if (isNewStage) for (const listener of stageListeners) listener();
}

/** Calls it once the tournament is known, and whenever it starts, ends or is called off. @param {() => void} listener */
export function onNewStage(listener) {
  stageListeners.push(listener);
  if (latest) listener();
}

/** @param {{changes: Changes} & Pick<TournamentView, "you" | "you_direct">} message */
function hear({ changes, ...own }) {
  if (Array.isArray(changes)) latest = null; // a room that has been restored is at an earlier version
  streamed = changed(streamed, changes);
  receive({ ...streamed, ...own });
}

/** For a listener, whose element may outlast the version that it was drawn from. */
export const current = () => /** @type {TournamentView} */ (latest);

/** Changes the tournament, and shows the answer. @param {string} method @param {string} rest @param {object} [body] */
export const ask = (method, rest, body) => request(method, path + rest, body).then(receive);

/** For a dialog's button. It refuses once the `facts` that the dialog gave are no longer so.
 * @param {(tournament: TournamentView) => unknown} facts @param {(body?: object) => Promise<unknown>} send */
export function unlessChanged(facts, send) {
  const given = JSON.stringify(facts(current()));
  return async (/** @type {object | undefined} */ body = undefined) => {
    if (JSON.stringify(facts(current())) === given) return send(body);
    throw new Error("The tournament has changed since you were asked, so nothing was done. Go back, and look again.");
  };
}

/** @param {(tournament: TournamentView) => void} draw */
export function follow(draw) {
  show = draw;
  const banner = connectionBanner(byId("offline"), "Reconnecting. What is shown may be out of date.");
  /** @type {typeof banner} */
  const report = (connected, refusal) => {
    banner(connected, refusal);
    reloadIfKeptOut(connected, refusal); // a stranger has no inbox to do so
  };
  new ReconnectingSocket(() => `${path}/stream`, hear, { report, urgent: true });
}
