/** The list of what has happened at a table. */

import { once } from "../lib/dialogs.js";
import { html } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/** @typedef {{seq: number, draw: () => Element}} Line Drawn late, since most of a long log scrolls away unseen. */

/** A table with no end would otherwise grow without one. Lines that the player asks for come on top of these. */
const MOST_LINES = 600;
const NEAR_THE_END = 60; // pixels

export class MoveList {
  /** The event that is being told. */
  seq = 0;
  /** The first event that the list covers. */
  from = 1;
  /** Fetches and tells the events before `from`. */
  fetchEarlier = async () => {};
  /** @type {Line[]} */
  #lines = [];
  #undrawn = 0;
  #room = MOST_LINES;
  #earlier = html(
    "li.earlier",
    html("button.button.quiet", { onclick: once(() => this.fetchEarlier()) }, "Show earlier"),
  );

  /** @param {string} title */
  constructor(title, style = "") {
    const list = html("ol", { class: `moves plain-list ${style}`, id: "moves", tabindex: 0, "aria-label": title });
    this.element = list;
    this.title = html("h2.eyebrow.record-title", title);
    new ResizeObserver(() => (list.scrollTop = list.scrollHeight)).observe(list);
  }

  /** @param {string} style @param {() => Child[]} content */
  add(style, content) {
    this.#lines.push({ seq: this.seq, draw: () => html("li", { class: style }, ...content()) });
    if (this.#lines.length > this.#room) this.from = (this.#lines.shift()?.seq ?? 0) + 1;
    this.#undrawn += 1;
  }

  /** Puts the lines that `tell` adds above the others, which stay where they are. @param {number} from @param {() => void} tell */
  addEarlier(from, tell) {
    const [{ element }, later, room] = [this, this.#lines, this.#room];
    const [fromTheEnd, hadFocus] = [element.scrollHeight - element.scrollTop, element.contains(document.activeElement)];
    [this.#lines, this.#room, this.from] = [[], Infinity, from];
    tell();
    [this.#room, this.#lines] = [room + this.#lines.length, this.#lines.concat(later)];
    this.redraw();
    element.scrollTop = element.scrollHeight - fromTheEnd;
    if (hadFocus) element.focus({ preventScroll: true });
  }

  /** Shows what has been added since the last time, and follows it unless the player is reading further up. */
  draw() {
    if (!this.#undrawn) return;
    const { element } = this;
    const following = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END;
    if (this.from <= 1) this.#earlier.remove();
    else if (!this.#earlier.parentNode) element.prepend(this.#earlier);
    element.append(...this.#lines.slice(-this.#undrawn).map((line) => line.draw()));
    this.#undrawn = 0;
    const first = this.from > 1 ? 1 : 0;
    while (element.childElementCount - first > this.#lines.length) element.children[first].remove();
    if (following) element.scrollTop = element.scrollHeight;
  }

  redraw() {
    this.element.replaceChildren();
    this.#undrawn = this.#lines.length;
    this.draw();
  }
}
