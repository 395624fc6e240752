/**
 * The betting controls. The lower row is only ever fold, check or call, and bet or raise. All else takes turns in the
 * upper row, where nothing that a slip of the finger could hit puts chips in at once.
 */

import { formatChips } from "../../chips.js";
import { html, update } from "../../dom.js";
import { isForTheGame } from "../../table/dock.js";
import { Ahead } from "./ahead.js";
import { Sizer } from "./sizer.js";
import { SteadyButton } from "./steady-button.js";

/** @import {Answer, Prompt} from "../../api.js" */
/** @import {Sizes} from "./sizer.js" */
/** @typedef {{prompt: Prompt, toCall: number, stack: number, opening: boolean, step: number, sizes: Sizes | null}} Turn */
/** @typedef {{id: string, label: string, press: () => unknown}} Errand Something to do between hands. */

export class Controls {
  ahead = new Ahead();
  #sizer = new Sizer(() => this.#offerRaise());
  #errands = html("div", { class: "errands" });
  #fold = new SteadyButton("fold", "Fold", "f");
  #call = new SteadyButton("call", "Check", "c");
  #raise = new SteadyButton("raise", "Raise", "r");
  element = html(
    "div",
    { class: "betting" },
    html("div", { class: "upper" }, this.#sizer.element, this.ahead.element, this.#errands),
    html("div", { class: "moves-row" }, this.#fold.element, this.#call.element, this.#raise.element),
  );
  /** @type {Turn | null} */
  #turn = null;
  /** @type {Errand[]} */
  #offered = [];
  #act;

  /** @param {(prompt: Prompt, answer: Answer) => unknown} act */
  constructor(act) {
    this.#act = act;
    document.addEventListener("keydown", (event) => this.#hear(event));
  }

  /** @param {Turn | null} turn @param {Errand[]} errands */
  offer(turn, errands = []) {
    const isNew = turn?.prompt.id !== this.#turn?.prompt.id;
    [this.#turn, this.#offered] = [turn, errands];
    const { min = 0, max = 0 } = this.#choice("raise") ?? {};
    this.#sizer.element.hidden = min === max;
    if (turn?.sizes && isNew) this.#sizer.reset(min, max, turn.step, turn.sizes);
    const cost = turn?.toCall ?? 0;
    const call = `Call ${formatChips(cost)}${cost === turn?.stack ? ", all in" : ""}`;
    this.#fold.set(this.#offerOf("Fold", { choice: "fold" }));
    this.#call.set(cost ? this.#offerOf(call, { choice: "call" }) : this.#offerOf("Check", { choice: "check" }));
    this.#offerRaise();
    this.ahead.draw(!turn && !errands.length && this.ahead.applies);
    const buttons = errands.map(({ id, label }) =>
      html("button", { class: "button", id, onclick: () => this.#run(id) }, label),
    );
    update(this.#errands, ...buttons);
  }

  /** @param {string} id */
  #choice(id) {
    return this.#turn?.prompt.choices.find((choice) => choice.id === id);
  }

  /** @param {string} id */
  #run(id) {
    this.#offered.find((errand) => errand.id === id)?.press();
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
    const tooLittle = { label: `At least ${formatChips(this.#choice("raise")?.min ?? 0)}`, press: () => {} };
    this.#raise.set(offer && amount === null ? { ...offer, ...tooLittle } : offer);
  }

  /** @param {KeyboardEvent} event */
  #hear(event) {
    const { key, target, timeStamp, repeat } = event;
    const inSizer = target instanceof HTMLInputElement && this.#sizer.element.contains(target);
    if (inSizer && key === "Enter" && !repeat) return this.#raise.press(timeStamp);
    if (!isForTheGame(event) && !(inSizer && /^[fcr]$/i.test(key) && !event.ctrlKey && !event.metaKey)) return;
    const sizing = !this.#sizer.element.hidden;
    if (sizing && target === document.body) this.#sizer.hearArrow(event);
    if (repeat) return;
    const button = { f: this.#fold, c: this.#call, r: this.#raise }[key.toLowerCase()];
    if (button) button.press(timeStamp);
    else if (sizing && /^[123]$/.test(key)) this.#sizer.choosePreset(Number(key) - 1);
    else if (key === " ") this.#run("next-hand");
    else return;
    event.preventDefault();
  }
}
