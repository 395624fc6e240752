/** Choosing to check, fold or call before one's turn has come. A raise cancels the choice. */

import { formatChips } from "../../lib/chips.js";
import { html } from "../../lib/dom.js";
import { SteadyButton } from "../../table/steady-button.js";

/** @import {PromptView} from "../../lib/api-types.js" */
/** @import {Entrant, Scene} from "./scene.js" */

const ACTIONS = ["check", "call", "bet", "raise"];

export class PreActions {
  /** @type {"fold" | "call" | null} */
  #chosen = null;
  #round = "";
  #price = 0;
  /** @type {number | null} */
  #cost = null;
  #fold = new SteadyButton("fold-ahead", "Check/fold");
  #call = new SteadyButton("call-ahead", "Check");
  element = html("div.ahead", { role: "group", "aria-label": "Choose ahead" }, this.#fold.element, this.#call.element);

  /** Whether a turn of his is coming in this round, as the betting stands. */
  get applies() {
    return this.#cost !== null;
  }

  /** Takes every scene in order. @param {Scene} scene @param {Entrant | undefined} me @returns {boolean} Whether a raise cancelled a choice. */
  follow(scene, me) {
    const round = `${scene.number} ${scene.board.length}`;
    const raised = round === this.#round && scene.price > this.#price && this.#chosen !== null;
    const open = scene.dealt && !scene.awards.length && !scene.entrants.some(({ shown }) => shown);
    // Only a raise can bring the turn back to one who has acted at this price, and that would cancel his choice.
    const hasActed = me && me.bet >= scene.price && ACTIONS.includes(me.move ?? "");
    const hasTurnAhead = me && open && !me.out && me.stack && !hasActed;
    this.#cost = hasTurnAhead ? Math.min(Math.max(scene.price - me.bet, 0), me.stack) : null;
    if (raised || round !== this.#round || !this.applies) this.#chosen = null;
    [this.#round, this.#price] = [round, scene.price];
    return raised;
  }

  /** Uses up the choice. @param {PromptView} prompt @returns {string | undefined} Its answer to this prompt. */
  take({ choices }) {
    const wanted = this.#chosen && ["check", this.#chosen];
    this.#chosen = null;
    return wanted?.find((id) => choices.some((choice) => choice.id === id));
  }

  /** @param {boolean} visible */
  draw(visible) {
    const [cost, round, price] = [this.#cost, this.#round, this.#price];
    /** @param {"fold" | "call"} choice @param {string} label */
    const offer = (choice, label) => {
      const press = () => {
        // The stage runs a moment behind the events, so a raise may be known here before he has seen it.
        if (round !== this.#round || price !== this.#price) return;
        this.#chosen = this.#chosen === choice ? null : choice;
        this.draw(true);
      };
      return visible ? { label, meaning: `${round} ${price}`, pressed: this.#chosen === choice, press } : null;
    };
    this.element.hidden = !visible;
    this.#fold.set(offer("fold", cost ? "Fold" : "Check/fold"));
    this.#call.set(offer("call", cost ? `Call ${formatChips(cost)}` : "Check"));
  }
}
