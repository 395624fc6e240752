/**
 * The betting controls. The lower row is only ever fold, check or call, and bet or raise. All else takes turns in the
 * upper row, where nothing that a slip of the finger could hit puts chips in at once.
 */

import { formatChips } from "../../lib/chips.js";
import { html, isForThePage, update } from "../../lib/dom.js";
import { SteadyButton } from "../../table/steady-button.js";
import { Sizer } from "./bet-sizer.js";
import { PreActions } from "./pre-actions.js";

/** @import {PromptView} from "../../lib/api-types.js" */
/** @import {Answer} from "../../lib/api.js" */
/** @import {Sizes} from "./api-types.js" */

/** @typedef {{prompt: PromptView, toCall: number, stack: number, opening: boolean, step: number, sizes: Sizes | null}} Turn */
/** @typedef {{id: string, label: string, press: () => unknown}} SeatAction Something to do between hands. */

export class Controls {
  preActions = new PreActions();
  #sizer = new Sizer(() => this.#offerRaise());
  #seatActions = html("div.seat-actions");
  #fold = new SteadyButton("fold", "Fold", "f");
  #call = new SteadyButton("call", "Check", "c");
  #raise = new SteadyButton("raise", "Raise", "r");
  element = html(
    "div.betting",
    html("div.upper", this.#sizer.element, this.preActions.element, this.#seatActions),
    html("div.moves-row", this.#fold.element, this.#call.element, this.#raise.element),
  );
  /** @type {Turn | null} */
  #turn = null;
  /** @type {SeatAction[]} */
  #offered = [];
  /** A prompt may go and come back, as after a refusal or a pause, and what he typed for it is kept. */
  #sizedFor = "";
  #act;

  /** @param {(prompt: PromptView, answer: Answer) => unknown} act */
  constructor(act) {
    this.#act = act;
    document.addEventListener("keydown", (event) => this.#hear(event));
  }

  /** @param {Turn | null} turn @param {SeatAction[]} seatActions */
  offer(turn, seatActions = []) {
    [this.#turn, this.#offered] = [turn, seatActions];
    const { min = 0, max = 0 } = this.#choice("raise") ?? {};
    this.#sizer.element.hidden = min === max;
    if (turn?.sizes && turn.prompt.id !== this.#sizedFor) {
      this.#sizedFor = turn.prompt.id;
      this.#sizer.reset(min, max, turn.step, turn.sizes);
    }
    const cost = turn?.toCall ?? 0;
    const call = `Call ${formatChips(cost)}${cost === turn?.stack ? ", all in" : ""}`;
    this.#fold.set(this.#offerOf("Fold", { choice: "fold" }));
    this.#call.set(cost ? this.#offerOf(call, { choice: "call" }) : this.#offerOf("Check", { choice: "check" }));
    this.#offerRaise();
    this.preActions.draw(!turn && !seatActions.length && this.preActions.applies);
    const buttons = seatActions.map(({ id, label }) =>
      html("button.button", { id, onclick: () => this.#run(id) }, label),
    );
    update(this.#seatActions, ...buttons);
  }

  /** @param {string} id */
  #choice(id) {
    return this.#turn?.prompt.choices.find((choice) => choice.id === id);
  }

  /** @param {string} id */
  #run(id) {
    this.#offered.find((action) => action.id === id)?.press();
  }

  /** @param {string} label @param {Answer} answer */
  #offerOf(label, answer) {
    const prompt = this.#turn?.prompt;
    return prompt && this.#choice(answer.choice)
      ? { label, meaning: prompt.id, press: () => this.#act(prompt, answer) }
      : null;
  }

  #offerRaise() {
    const { amount } = this.#sizer;
    const verb = amount === this.#turn?.sizes?.all_in ? "All in," : this.#turn?.opening ? "Bet" : "Raise to";
    const offer = this.#offerOf(`${verb} ${formatChips(amount ?? 0)}`, { choice: "raise", amount: amount ?? 0 });
    this.#raise.set(offer && amount === null ? { ...offer, label: this.#sizer.fault, press: () => {} } : offer);
  }

  /** @param {KeyboardEvent} event */
  #hear(event) {
    const { key, target, timeStamp, repeat } = event;
    const inSizer = target instanceof HTMLInputElement && this.#sizer.element.contains(target);
    if (inSizer && key === "Enter" && !repeat) return this.#raise.press(timeStamp);
    const onSlider = inSizer && target.type === "range" && !event.ctrlKey && !event.metaKey;
    if (!isForThePage(event) && !onSlider) return;
    const sizing = !this.#sizer.element.hidden;
    if (sizing && target === document.body) this.#sizer.hearArrow(event);
    if (repeat) return;
    const button = { f: this.#fold, c: this.#call, r: this.#raise }[key.toLowerCase()];
    if (button) button.press(timeStamp);
    else if (sizing && /^[0-9.,]$/.test(key)) this.#sizer.hearDigit(event);
    else if (key === " ") this.#run("next-hand");
    else return;
    event.preventDefault();
  }
}
