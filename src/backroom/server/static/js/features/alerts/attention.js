/** Tells the room while the player is looking at it, so that his phone stays quiet. A tab that he has left is silent. */

import { request } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";

const EVERY_MS = 10_000;
/** For a player with no alerts, only in case he has turned them on somewhere else. */
const RARELY_MS = 300_000;
const IDLE_MS = 300_000;

let touchedAt = Date.now();

/** The time of the next word is shared by all his pages, so going from one to another sends no more. */
async function attend() {
  const now = Date.now();
  const wait = recall("attend-at", 0) - now;
  if (document.hidden || now - touchedAt > IDLE_MS || (wait > 0 && wait <= RARELY_MS)) return;
  remember("attend-at", now + EVERY_MS);
  const { subscribed } = await request("POST", "/me/attention").catch(() => ({ subscribed: true }));
  if (!subscribed) remember("attend-at", now + RARELY_MS);
}

/** For when he has just turned alerts on. */
export const attendAgain = () => remember("attend-at", 0);

export function keepAttending() {
  const touch = () => {
    touchedAt = Date.now();
  };
  for (const sign of ["pointerdown", "pointermove", "keydown", "scroll", "visibilitychange"])
    addEventListener(sign, touch, { capture: true, passive: true });
  setInterval(attend, 1000);
}
