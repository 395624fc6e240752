/**
 * The socket of one table. It hands on every event exactly once and in order, and gets each action to the room,
 * whatever happens to the connection.
 */

import { ApiError, insist } from "../lib/api.js";
import { changed } from "../lib/changes.js";
import { ReconnectingSocket } from "../lib/socket.js";

/** @import {Action} from "../lib/api-types.js" */
/** @import {Table, TableEvent} from "../lib/api.js" */
/** @import {Changes} from "../lib/changes.js" */

const OVERDUE_MS = 2500;
/** Any other refusal may be the socket's own fault, since it keeps the identity that it was opened with. */
const FINAL_STATUSES = [409, 422, 429];

export class EventStream {
  #socket;
  /** @type {Table | null} As the room last sent it. A new socket begins with the whole of it. */
  #table = null;

  /**
   * @param {Table} table As last seen.
   * @param {(events: TableEvent[], table: Table) => void} deliver
   * @param {import("../lib/socket.js").Report} report
   */
  constructor({ id, seq, chance }, deliver, report) {
    this.id = id;
    this.seq = seq;
    this.commitment = chance?.commitment;
    this.deliver = deliver;
    const path = () => `/tables/${id}/stream/page?after=${this.seq}`;
    this.#socket = new ReconnectingSocket(path, this.#receive.bind(this), { report, urgent: true });
  }

  /** Opens a new socket, which begins with everything that was missed. */
  reconnect() {
    this.#socket.reconnect();
  }

  /**
   * Settles once the room has saved it, or throws a refusal. If the socket fails, it is sent again as a request, which
   * its command's id makes harmless.
   * @param {Partial<Action>} action
   */
  async send(action) {
    const reply = await this.#socket.ask(action, OVERDUE_MS);
    if (FINAL_STATUSES.includes(reply?.status)) throw new ApiError(reply.status, reply.problem);
    const { seq } = reply?.status === 200 ? reply : await insist("POST", `/tables/${this.id}/actions`, action);
    this.#expect(seq);
    if (reply?.status === 401 || reply?.status === 403) this.reconnect();
  }

  /** The room is known to have reached `seq`, so a socket that stays short of it is broken. @param {number} seq */
  #expect(seq) {
    setTimeout(() => this.seq < seq && this.reconnect(), OVERDUE_MS);
  }

  /** @param {{events: TableEvent[], changes: Changes, guide: {prompt: string} | null}} message */
  #receive({ events, changes, guide }) {
    const fresh = events.filter((event) => event.seq > this.seq);
    if (fresh.some((event, index) => event.seq !== this.seq + 1 + index)) return this.#socket.drop();
    /** @type {Table} A copy, so that nothing done with it can spoil the next. */
    const table = structuredClone((this.#table = changed(this.#table, changes)));
    // After a restore, what this page has shown may no longer be in the log.
    if (table.seq < this.seq || (table.chance?.restored && table.chance.commitment !== this.commitment))
      return location.reload();
    this.seq += fresh.length;
    if (table.seq > this.seq) this.#expect(table.seq);
    for (const prompt of [table.prompt, table.extras])
      if (prompt && prompt.id === guide?.prompt) Object.assign(prompt, { guide });
    this.deliver(fresh, table);
  }
}
