/** What a player does with his seat: sit out, show his cards, add chips, look back, and leave. */

import { html, keepingFocus, update } from "../../lib/dom.js";
import { choose, findChoice } from "../../table/choices.js";
import { levelLabel, showLevels } from "./levels.js";
import { showPrizes } from "./prizes.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {Shell} from "../../table/shell.js" */
/** @import {PokerView} from "./api-types.js" */
/** @import {SeatAction} from "./bet-controls.js" */

/** The prompts that are answered from the upper row of the controls. */
const ASKED_ABOVE = ["rebuy", "runs", "game"];

export class SeatControls {
  element = html("div.chair-tools");
  #shell;
  #touched = false;
  /** @type {Table<PokerView>} */
  #still;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#still = shell.table;
  }

  /** While the stage catches up, the newest table would give away how the hand ends. But a press must be answered. */
  acknowledge() {
    if (this.#touched) this.#draw(this.#shell.table);
  }

  /** @param {Table<PokerView>} table At rest. */
  show(table) {
    [this.#still, this.#touched] = [table, false];
    this.#draw(table);
  }

  /** @param {Table<PokerView>} table */
  #draw(table) {
    const { id, view, my_seats, over, options } = table;
    const me = view.players.find(({ seat }) => seat === view.seat);
    /** @param {string} label @param {string} title @param {string[]} choices @param {boolean} [pressed] */
    const button = (label, title, choices, pressed) => {
      const state = { "aria-pressed": pressed !== undefined && String(pressed), disabled: !this.#find(choices) };
      return html("button.button", { id: choices[0], title, ...state, onclick: () => this.#choose(choices) }, label);
    };
    const show = button(
      "Show",
      "Show your cards at the end of this hand, even if you need not",
      ["show", "muck"],
      view.shows,
    );
    const sitOut = button(
      "Sit out",
      "Keep your seat, from the next hand on",
      ["sit-out", "sit-in"],
      me?.sitting_out ?? false,
    );
    const own = view.tournament ? [show] : [sitOut, show, button("Top up", "Add chips to your stack", ["top-up"])];
    const straddles = "Post twice the big blind whenever you are on its left";
    if (options.straddle) own.push(button("Straddle", straddles, ["straddle", "no-straddle"], me?.straddles ?? false));
    const timed = view.tournament?.schedule.length && !over ? view.tournament : null;
    const isSeated = my_seats.length > 0 && !over;
    const tools = [
      timed &&
        html(
          "button.button",
          { id: "levels", onclick: () => showLevels(this.#still) },
          html("span", ...levelLabel(table, timed)),
        ),
      ...(isSeated ? own : []),
      view.tournament && html("button.button", { id: "prizes", onclick: () => showPrizes(this.#still) }, "Prizes"),
      html("a.button", { id: "hands", href: `/tables/${id}/hands`, target: "_blank" }, "Hands"),
      my_seats.length > 0 &&
        html("a.button", { id: "review", href: `/tables/${id}/hands/review`, target: "_blank" }, "Review"),
      isSeated && button("Leave", "Give up your seat", ["leave"]),
    ];
    keepingFocus(() => update(this.element, ...tools.filter((tool) => tool instanceof Element)));
  }

  /** What he is asked that is no bet, or else must do to be dealt in again. @param {Table<PokerView>} table @returns {SeatAction[]} */
  seatActions({ view, prompt }) {
    const me = view.players.find(({ seat }) => seat === view.seat);
    const asked = prompt && ASKED_ABOVE.includes(prompt.kind) && prompt.choices.map(({ id }) => id);
    if (!me || (!asked && view.to_call !== null && !view.tournament)) return [];
    const wayBack = me.sitting_out ? [me.stack || view.tournament ? "sit-in" : "top-up"] : ["post", "wait"];
    return (asked || wayBack).flatMap((id) => {
      const label = id === "sit-in" ? "I'm back" : this.#find([id])?.choice.label;
      return label && this.#find([id]) ? [{ id: `do-${id}`, label, press: () => this.#choose([id]) }] : [];
    });
  }

  /** Always in the newest table, since the stage may be a hand behind. @param {string[]} ids */
  #find(ids) {
    return ids.map((id) => findChoice(this.#shell.table, id)).find(Boolean);
  }

  /** @param {string[]} ids */
  #choose(ids) {
    const found = this.#find(ids);
    this.#touched = true;
    if (!found) return;
    const { id, min, max } = found.choice;
    // Its time is short, and its button gives the price. Only a player's own chips are worth a second question.
    const isFreeRebuy = id === "rebuy" && min === max && !this.#shell.table.options.stakes;
    if (isFreeRebuy) this.#shell.act(found.prompt, { choice: id, amount: min });
    else choose(this.#shell, id);
  }
}
