/** Who is at this browser. Nobody needs a name until he sits down. */

import { failedWith, request } from "./api.js";
import { recall, remember } from "./storage.js";

/** @import {Person} from "./api-types.js" */

const ENGINE_PATIENCE_MS = 300_000;

/** @type {Promise<unknown> | null} Shared, so that two questions at once make one guest. */
let becomingGuest = null;

/** @type {(() => void)[]} */
const guestListeners = [];

/** For whatever was drawn for a stranger. @param {() => void} listener */
export const onNewGuest = (listener) => guestListeners.push(listener);

/** Whether this browser has ever sat down, which spares a newcomer requests that could only be refused. */
export const hasPlayed = () => "known" in document.body.dataset || recall("known", false);

/** What the room calls a guest who has given no name. */
export const MADE_UP_NAME = /^Guest \d+$/;

export const forgetPlayer = () => remember("known", false);

/** @returns {Promise<Person | null>} */
export async function whoAmI() {
  try {
    return await request("GET", "/me");
  } catch (error) {
    if (failedWith(error, 401)) return null;
    throw error;
  }
}

/** Becomes a guest if need be. @param {string} [name] @returns {Promise<Person>} */
export async function identify(name) {
  const known = hasPlayed() ? await whoAmI() : null;
  const me = known ?? (await request("POST", "/guests", name ? { name } : {}));
  remember("known", true);
  if (!known) for (const listener of guestListeners) listener();
  return known && name && name !== known.name ? request("PATCH", "/me", { name }) : me;
}

/** For the engine, which is slow and answers only a player. A newcomer becomes a guest, unasked. @type {typeof request} */
export async function requestAsPlayer(method, path, body) {
  if (!hasPlayed()) await (becomingGuest ??= identify().finally(() => (becomingGuest = null)));
  try {
    return await request(method, path, body, ENGINE_PATIENCE_MS);
  } catch (error) {
    if (!failedWith(error, 401)) throw error;
    await identify();
    return request(method, path, body, ENGINE_PATIENCE_MS);
  }
}
