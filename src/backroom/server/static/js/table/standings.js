/** The players' ratings, what this table did to them, and the tournament that it belongs to. */

import { request } from "../api.js";

/** @import {Table} from "../api.js" */
/** @import {Rating, RatingChange} from "../ratings/marks.js" */
/**
 * @typedef {object} Standings
 * @property {Record<string, Rating>} ratings By player.
 * @property {Record<string, RatingChange>} changes
 * @property {{id: string, title: string} | null} tournament
 */

/** @type {Standings} */
export const standings = { ratings: {}, changes: {}, tournament: null };
let fetchedFor = "";

/** Asks again if the company has changed or the table has ended, and says whether it did. @param {Table} table */
export async function refreshStandings({ id, over, seats }) {
  const key = JSON.stringify([over, seats.map((seat) => seat.player)]);
  if (key === fetchedFor) return false;
  fetchedFor = key;
  const answer = await request("GET", `/tables/${id}/ratings`).catch(() => null);
  if (key !== fetchedFor) return false;
  if (answer) Object.assign(standings, answer);
  else fetchedFor = ""; // play goes on without them, and the next news tries again
  return Boolean(answer);
}
