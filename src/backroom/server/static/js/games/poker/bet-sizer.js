/** How much to bet: the usual sizes, a slider, and a box to type in. */

import { formatChips, readChips } from "../../lib/chips.js";
import { html } from "../../lib/dom.js";

/** @import {Sizes} from "./api-types.js" */

const NOTCHES = 100;
/** Most bets are near the least, so the slider gives that end the most room. */
const CURVE = 2.2;
const TYPING_GAP_MS = 1500;

export class Sizer {
  /** @type {number | null} None while the box holds no amount that is allowed. */
  amount = null;
  #span = { min: 0, max: 0, step: 1 };
  /** @type {(number | null)[]} */
  #presets = [];
  /** The key that last chose a preset. @type {KeyboardEvent | null} */
  #presetKey = null;
  #changed;
  #buttons = ["½ pot", "Pot", "All in"].map((label, place) =>
    html("button.button", { "aria-keyshortcuts": place + 1, onclick: () => this.choosePreset(place) }, label),
  );
  #slider = html("input", {
    ...{ type: "range", id: "bet-slider", min: 0, max: NOTCHES, "aria-label": "Size of the bet" },
    oninput: () => this.#slide(),
    onkeydown: (event) => this.hearArrow(event),
  });
  /** @type {HTMLInputElement} */
  #box = html("input", {
    ...{ type: "text", id: "bet-amount", inputmode: "decimal", autocomplete: "off", "aria-label": "Amount" },
    oninput: () => this.#type(),
    onfocus: ({ target }) => target.select(),
    onchange: () => this.amount !== null && this.#choose(this.amount),
  });
  element = html("div.sizer", ...this.#buttons, this.#slider, this.#box);

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {number} min @param {number} max @param {number} step @param {Sizes} sizes */
  reset(min, max, step, { half_pot, pot, all_in }) {
    this.#span = { min, max, step };
    this.#presets = [half_pot, pot, all_in];
    this.#buttons.forEach((button, place) => (button.disabled = this.#presets[place] === null));
    this.#choose(min);
  }

  /** Why the box holds no amount that is allowed. */
  get fault() {
    if (readChips(this.#box.value) !== null) return `At least ${formatChips(this.#span.min)}`;
    return /^\s*\d*\.\d{3,}\s*$/.test(this.#box.value) ? "In steps of 0.01" : "Type an amount";
  }

  /** @param {number} place */
  choosePreset(place) {
    const amount = this.#presets[place];
    if (amount != null) this.#choose(amount);
  }

  /** A lone 1, 2 or 3 picks a preset. Anything else is an amount, so that 30 is not taken for all in. @param {KeyboardEvent} event */
  hearDigit(event) {
    const { key, timeStamp } = event;
    const before = this.#presetKey && timeStamp - this.#presetKey.timeStamp < TYPING_GAP_MS ? this.#presetKey.key : "";
    this.#presetKey = !before && "123".includes(key) ? event : null;
    if (this.#presetKey) return this.choosePreset(Number(key) - 1);
    this.#box.focus();
    this.#box.value = before + key;
    this.#box.setSelectionRange(this.#box.value.length, this.#box.value.length);
    this.#type();
  }

  /** @param {KeyboardEvent} event */
  hearArrow(event) {
    const way = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    this.#choose((this.amount ?? this.#span.min) + way * this.#span.step);
  }

  #slide() {
    const { min, max, step } = this.#span;
    const share = (this.#slider.valueAsNumber / NOTCHES) ** CURVE;
    this.#choose(share === 1 ? max : share && Math.round((min + share * (max - min)) / step) * step);
  }

  #type() {
    const amount = readChips(this.#box.value);
    this.#show(amount !== null && amount >= this.#span.min ? Math.min(amount, this.#span.max) : null);
  }

  /** @param {number} wanted */
  #choose(wanted) {
    const amount = Math.min(Math.max(wanted, this.#span.min), this.#span.max);
    this.#box.value = formatChips(amount);
    this.#show(amount);
  }

  /** @param {number | null} amount */
  #show(amount) {
    const { min, max } = this.#span;
    this.amount = amount;
    this.#box.ariaInvalid = String(amount === null);
    this.#slider.valueAsNumber = NOTCHES * (((amount ?? min) - min) / (max - min || 1)) ** (1 / CURVE);
    this.#slider.ariaValueText = formatChips(amount ?? min);
    this.#buttons.forEach(
      (button, place) => (button.ariaPressed = String(amount !== null && this.#presets[place] === amount)),
    );
    this.#changed();
  }
}
