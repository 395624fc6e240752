/** The list of calls and tricks. */

import { cardChip } from "../../cards/deck.js";
import { html } from "../../dom.js";

/** @import {TableEvent} from "../../api.js" */
/** @import {Cast} from "./cast.js" */
/** @import {Scene} from "./scene.js" */

const UNRECORDED = ["passed", "card_played", "up_card_taken"];

export class PlayRecord {
  #list = html("ol", { class: "moves plain-list", id: "moves", tabindex: 0, "aria-label": "Calls and tricks" });
  parts = [html("h2", { class: "eyebrow record-title" }, "Calls and tricks"), this.#list];

  constructor() {
    new ResizeObserver(() => this.follow()).observe(this.#list);
  }

  /** @param {TableEvent} event @param {Scene} scene Just after it. @param {string} words @param {Cast} cast */
  note(event, scene, words, cast) {
    if (event.type === "deal_started") this.#list.append(html("li", { class: "heading" }, `Deal ${event.number}`));
    if (event.type === "trick_won") {
      const chips = scene.tricks.at(-1)?.plays.map(({ card }) => cardChip(card)) ?? [];
      this.#list.append(
        html(
          "li",
          {},
          html("span", { class: "chips-of-trick" }, ...chips),
          html("span", { class: "remark" }, cast.who(event.seat)),
        ),
      );
    } else if (words && !UNRECORDED.includes(event.type)) this.#list.append(html("li", { class: "remark" }, words));
  }

  follow() {
    if (!this.#list.matches(":hover, :focus")) this.#list.scrollTop = this.#list.scrollHeight;
  }
}
