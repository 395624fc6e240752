/** A pay table that can be edited, with each line's chance and share of the return. */

import { fill, html } from "../../lib/dom.js";
import { draftOf, keepDraft } from "../../lib/storage.js";
import { figure, MOST_COINS } from "./machines.js";

/** @import {MachineView, Odds, PayLineView} from "../../lib/api-types.js" */

const HIGHEST_PAY = 100_000;

/** @param {PayLineView} line @param {number} coins */
const usualPay = (line, coins) => line.pays[coins - 1] / coins;

export class PayEditor {
  /** @type {Map<string, number>} A line with a bonus for five coins has one edit for each bet. */
  #edits;
  #coins = MOST_COINS;

  /** @param {MachineView} machine @param {Element} body @param {() => void} changed */
  constructor(machine, body, changed) {
    this.machine = machine;
    this.#edits = new Map(draftOf(`pays.${machine.key}`, []));
    this.boxes = machine.lines.map((line) =>
      html("input", {
        type: "number",
        id: `pay-${line.key}`,
        min: 0,
        max: HIGHEST_PAY,
        required: true,
        inputmode: "numeric",
        "aria-label": `${line.name} pays`,
        oninput: ({ target }) => {
          if (target.validity.valid) this.#edits.set(this.#editKey(line, this.#coins), target.valueAsNumber);
          target.classList.toggle("edited", target.valueAsNumber !== usualPay(line, this.#coins));
          this.#keep();
          changed();
        },
      }),
    );
    this.rows = [...machine.lines, { key: "nothing", name: "Nothing" }].map(({ key, name }, row) =>
      html(
        "tr",
        { "data-line": key },
        html("th", { scope: "row" }, name),
        html("td", this.boxes[row]),
        ...["chance", "one-in", "share"].map((style) => html("td", { class: style })),
      ),
    );
    fill(body, ...this.rows);
  }

  /** Why the table cannot be analysed as it is typed, if so. */
  get fault() {
    const line = this.machine.lines[this.boxes.findIndex((box) => !box.validity.valid)];
    return line ? `${line.name} must pay a whole number from 0 to ${figure(HIGHEST_PAY)}.` : "";
  }

  /** The lines that differ from the machine's own, as the room takes them. @param {number} coins */
  changes(coins) {
    return this.machine.lines
      .filter((line) => this.#pay(line, coins) !== usualPay(line, coins))
      .map((line) => `${line.key}=${this.#pay(line, coins)}`);
  }

  /** @param {number} coins */
  showBet(coins) {
    this.#coins = coins;
    this.machine.lines.forEach((line, row) => {
      this.boxes[row].valueAsNumber = this.#pay(line, coins);
      this.boxes[row].classList.toggle("edited", this.#pay(line, coins) !== usualPay(line, coins));
    });
  }

  reset() {
    this.#edits.clear();
    this.#keep();
    this.showBet(this.#coins);
  }

  /** @param {Odds} odds */
  showOdds({ lines }) {
    lines.forEach(({ chance, share }, row) => {
      const [, , percentage, oneIn, part] = this.rows[row].cells;
      fill(percentage, `${figure(100 * chance, 4)}%`);
      fill(oneIn, chance ? figure(1 / chance, chance < 0.001 ? 0 : 1) : "–");
      fill(part, share ? `${figure(share, 2)}%` : "–");
    });
  }

  #keep() {
    keepDraft(`pays.${this.machine.key}`, [...this.#edits]);
  }

  /** @param {PayLineView} line @param {number} coins */
  #pay(line, coins) {
    return this.#edits.get(this.#editKey(line, coins)) ?? usualPay(line, coins);
  }

  /** @param {PayLineView} line @param {number} coins */
  #editKey(line, coins) {
    return `${line.key} ${usualPay(line, coins)}`;
  }
}
