/** The dealer's account of the latest hands. */

import { html } from "../../dom.js";
import { written } from "../../poker/narration.js";

/** @import {TableEvent} from "../../api.js" */
/** @import {Line} from "../../poker/narration.js" */

const MOST_LINES = 300;
const STRESSED = ["board_dealt", "pot_awarded", "placed"];

export class PlayRecord {
  #list = html("ol", {
    class: "moves plain-list poker-lines",
    id: "moves",
    tabindex: 0,
    "aria-label": "The latest hands",
  });
  parts = [this.#list];
  /** @type {(() => Element)[]} Drawn late, since most of a long log scrolls away unseen. */
  #undrawn = [];
  #history;

  /** @param {string} table */
  constructor(table) {
    this.#history = `/tables/${table}/hands`;
    new ResizeObserver(() => this.follow()).observe(this.#list);
  }

  /** @param {TableEvent} event @param {Line} [line] */
  note({ type, number }, line) {
    const link = () => html("a", { href: `${this.#history}#${number}`, target: "_blank" }, `Hand ${number}`);
    if (type === "hand_started") this.#undrawn.push(() => html("li", { class: "heading" }, link()));
    if (line) this.#undrawn.push(() => html("li", { class: STRESSED.includes(type) && "stressed" }, ...written(line)));
  }

  follow() {
    const list = this.#list;
    list.append(
      ...this.#undrawn
        .splice(0)
        .slice(-MOST_LINES)
        .map((draw) => draw()),
    );
    if (list.matches(":hover, :focus-within")) return;
    while (list.childElementCount > MOST_LINES) list.firstElementChild?.remove();
    list.scrollTop = list.scrollHeight;
  }
}
