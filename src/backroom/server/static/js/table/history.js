/** What happened at a table before the page opened. A long log is not fetched whole. */

import { insist } from "../lib/api.js";

/** @import {Table, TableEvent} from "../lib/api.js" */

/**
 * What a family's table.js may export as `lasting`: the events that still matter once their game or hand is long past.
 * @typedef {{types: string[], within?: number}} Lasting With `within`, only so many events back.
 */
/** @typedef {{lasting: TableEvent[], latest: TableEvent[]}} History The latest begin with a game or a hand. */

/** They add up to a player's receipt. */
const OF_CHIPS = ["seat_taken", "topped_up", "cashed_out"];
const MOST_AT_ONCE = 50_000;

/** From the start of a game or a hand. @param {string} id @param {number} [before] @returns {Promise<TableEvent[]>} */
export const latestEvents = (id, before) =>
  insist("GET", `/tables/${id}/events/latest${before ? `?before=${before}` : ""}`);

/** @param {string} id @param {string[]} types @param {number} after @param {number} before @returns {Promise<TableEvent[]>} */
async function eventsOfTypes(id, types, after, before) {
  if (!types.length || before <= 1) return [];
  const found = await insist("GET", `/tables/${id}/events?after=${after}&before=${before}&types=${types}`);
  return found.length < MOST_AT_ONCE ? found : found.concat(await eventsOfTypes(id, types, found.at(-1).seq, before));
}

/**
 * @param {Table} table @param {TableEvent[]} latest They may have been fetched just before the table, or just after.
 * @param {Lasting} lasting @returns {Promise<History>}
 */
export async function historyBehind({ id, seq, buy_in }, latest, { types, within = Infinity } = { types: [] }) {
  const fits = latest.length > 0 && latest[0].seq <= seq && latest[latest.length - 1].seq >= seq;
  const held = fits ? latest : await latestEvents(id, seq + 1);
  const before = held[0].seq;
  const found = await Promise.all([
    eventsOfTypes(id, types, Math.max(0, before - within), before),
    eventsOfTypes(id, buy_in ? OF_CHIPS : [], 0, before),
  ]);
  const bySeq = new Map(found.flat().map((event) => [event.seq, event]));
  return { lasting: [...bySeq.values()].sort((one, other) => one.seq - other.seq), latest: held };
}
