/** The socket of one table. It hands on every event exactly once and in order, whatever happens to the connection. */

import { backOff } from "../api.js";

/** @import {Table, TableEvent} from "../api.js" */

const OVERDUE_MS = 2500;

export class Feed {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;

  /**
   * @param {Table} table As last seen.
   * @param {(events: TableEvent[], table: Table) => void} deliver
   * @param {(connected: boolean) => void} report
   */
  constructor(table, deliver, report) {
    this.id = table.id;
    this.seq = table.seq;
    this.deliver = deliver;
    this.report = report;
    this.reconnect();
    // A phone that slept may hold a socket that is dead without knowing it.
    addEventListener("online", () => this.reconnect());
    document.addEventListener("visibilitychange", () => document.hidden || this.reconnect());
  }

  /** Opens a new socket, which begins with everything that was missed. */
  reconnect() {
    clearTimeout(this.#retry);
    const old = this.#socket;
    const socket = new WebSocket(
      `${location.origin.replace(/^http/, "ws")}/api/tables/${this.id}/stream?after=${this.seq}`,
    );
    this.#socket = socket;
    old?.close();
    socket.onmessage = ({ data }) => socket === this.#socket && this.#receive(JSON.parse(data));
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      if (this.#failures > 0) this.report(false);
      this.#retry = setTimeout(() => this.reconnect(), backOff(this.#failures++));
    };
  }

  /** The room is known to have reached `seq`, so a socket that stays short of it is broken. @param {number} seq */
  expect(seq) {
    setTimeout(() => this.seq < seq && this.reconnect(), OVERDUE_MS);
  }

  /** @param {{events: TableEvent[], table: Table}} message */
  #receive({ events, table }) {
    const fresh = events.filter((event) => event.seq > this.seq);
    if (fresh.some((event, index) => event.seq !== this.seq + 1 + index)) return this.#socket?.close();
    this.seq += fresh.length;
    this.#failures = 0;
    this.report(true);
    if (table.seq > this.seq) this.expect(table.seq);
    this.deliver(fresh, table);
  }
}
