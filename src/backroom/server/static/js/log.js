/** A table's log, as this viewer may see it. */

import { insist } from "./api.js";

/** @import {Table, TableEvent} from "./api.js" */

/** At least as far as the table has got. A long one comes in parts. @param {Table} table */
export async function historyOf(table) {
  /** @type {TableEvent[]} */
  let events = [];
  for (let seq = 0; seq < table.seq; seq = events.at(-1)?.seq ?? table.seq) {
    events = events.concat(await insist("GET", `/tables/${table.id}/events?after=${seq}`));
  }
  return events;
}
