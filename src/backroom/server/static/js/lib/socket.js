/** A socket that opens again whenever it breaks. */

import { backOff, failedWith, messageOf, request } from "./api.js";
import { fill, html } from "./dom.js";

/** @typedef {(connected: boolean, refusal?: unknown) => void} Report With a refusal, the socket has stopped trying. */

/** After this many failures in a row, a socket that no game depends on tries less often. */
const EAGER_TRIES = 20;
const SLOW_RETRY_MS = 15000;
const TRIES_BETWEEN_QUESTIONS = 5;
const LARGEST_MESSAGE = 1024; // bytes

export class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  /** @type {((reply: any) => void)[]} The room replies in order. */
  #awaited = [];

  /**
   * @param {() => string} path Under /api. It is asked for each time, so it can say what has been received already.
   * @param {(message: any) => void} receive
   * @param {{report?: Report, urgent?: boolean}} how
   */
  constructor(path, receive, { report = () => {}, urgent = false } = {}) {
    this.path = path;
    this.receive = receive;
    this.report = report;
    this.urgent = urgent;
    this.reconnect();
    // A phone that slept may hold a socket that is dead without knowing it.
    addEventListener("online", () => this.reconnect());
    document.addEventListener("visibilitychange", () => document.hidden || this.reconnect());
  }

  reconnect() {
    clearTimeout(this.#retry);
    const old = this.#socket;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api${this.path()}`);
    this.#socket = socket;
    this.#giveUpOnReplies();
    // A browser logs an error if a socket is closed while it is still opening.
    if (old?.readyState === WebSocket.CONNECTING) old.onopen = () => old.close();
    else old?.close();
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      this.#failures = 0;
      this.report(true);
      const message = JSON.parse(data);
      if (this.#awaited.length && "status" in message) this.#awaited.shift()?.(message);
      else this.receive(message);
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      this.#giveUpOnReplies();
      if (this.#failures > 0) this.report(false);
      if (this.#failures % TRIES_BETWEEN_QUESTIONS === 1) this.#stopIfRefused();
      const wait = this.urgent || this.#failures < EAGER_TRIES ? backOff(this.#failures) : SLOW_RETRY_MS;
      this.#failures++;
      this.#retry = setTimeout(() => this.reconnect(), wait);
    };
  }

  /**
   * Gives the room's reply, which has a `status`; or null if the socket cannot take the message, breaks, or stays silent.
   * @param {object} message @param {number} patience In milliseconds. @returns {Promise<any>}
   */
  async ask(message, patience) {
    const text = JSON.stringify(message);
    if (this.#socket?.readyState !== WebSocket.OPEN || new Blob([text]).size > LARGEST_MESSAGE) return null;
    this.#socket.send(text);
    const timer = setTimeout(() => this.reconnect(), patience);
    return new Promise((settle) => this.#awaited.push(settle)).finally(() => clearTimeout(timer));
  }

  #giveUpOnReplies() {
    for (const settle of this.#awaited.splice(0)) settle(null);
  }

  /** A browser is not told why a socket would not open, but each stream's own resource refuses him in words. */
  async #stopIfRefused() {
    try {
      await request("GET", this.path().replace(/\/stream.*/, ""));
    } catch (error) {
      if (!this.#failures || !failedWith(error, 401, 403, 404)) return;
      clearTimeout(this.#retry);
      this.#socket?.close();
      this.#socket = null;
      this.report(false, error);
    }
  }

  /** For a socket that has gone wrong. Another opens after a moment. */
  drop() {
    this.#socket?.close();
  }
}

export const signInLink = (style = "") =>
  html("a", { class: style, href: `/sign-in?next=${encodeURIComponent(location.pathname)}` }, "Sign in");

/** Says in `banner` why a socket is down. @param {HTMLElement} banner @param {string} reconnecting @returns {Report} */
export const connectionBanner = (banner, reconnecting) => (connected, refusal) => {
  banner.hidden = connected;
  if (connected) return;
  const words = !refusal ? reconnecting : failedWith(refusal, 401) ? "You have been signed out." : messageOf(refusal);
  fill(banner, words, ...(failedWith(refusal, 401, "not-admitted") ? [" ", signInLink()] : []));
};
