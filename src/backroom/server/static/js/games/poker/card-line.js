/** One line of the equity calculator: a hand, a range, the board or the dead cards, typed or picked. */

import { cardFace, cardName } from "../../lib/cards/deck.js";
import { fill, html, svg } from "../../lib/dom.js";
import { counted, percent } from "../../lib/words.js";
import { ALL_HANDS } from "./hand-classes.js";
import { openRangeGrid, TYPING } from "./range-grid.js";

/** @import {NamedEquity} from "../../lib/api-types.js" */

const SIGNS = "♣♦♥♠";
/** The last may be only half typed. */
export const ONLY_CARDS = /^[\s,;]*((10|[2-9TJQKA])[cdhs♣♦♥♠][\ufe0e\ufe0f]?[\s,;]*)*(10?|[2-9TJQKA])?$/i;

export class CardLine {
  #slots = html("div.slots");
  #worth = html("div.worth");
  #changed;

  /**
   * @param {string} label @param {string} text @param {() => number} room How many cards it can hold.
   * @param {(line: CardLine, edited: boolean) => void} changed Told when it is edited, or only chosen.
   * @param {() => boolean} takesRange
   */
  constructor(label, text, room, changed, takesRange = () => false) {
    this.takesRange = takesRange;
    this.label = label;
    this.room = room;
    this.#changed = changed;
    const listeners = { oninput: () => changed(this, true), onfocus: () => changed(this, false) };
    this.box = html("input", { type: "text", value: text, ...TYPING, ...listeners });
    const field = html("label", html("span.field-name", label), this.box);
    this.element = html("div.card-line", this.#slots, field);
  }

  get isRange() {
    const text = this.box.value;
    return this.takesRange() && (!ONLY_CARDS.test(text) || this.#cardsNamed().length > this.room());
  }

  get cards() {
    return this.isRange ? [] : this.#cardsNamed();
  }

  /** Those that can be made out. The room says what is wrong with the rest. */
  #cardsNamed() {
    const plain = this.box.value.replaceAll("10", "T").replace(/[♣♦♥♠]/g, (sign) => "cdhs"[SIGNS.indexOf(sign)]);
    return (plain.match(/[2-9TJQKA][cdhs]/gi) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  }

  set cards(cards) {
    this.box.value = cards.join(" ");
  }

  get isFull() {
    return this.isRange || this.cards.length >= this.room();
  }

  /** @param {string} card */
  drop(card) {
    this.cards = this.cards.filter((each) => each !== card);
    this.#changed(this, true);
  }

  /** @param {boolean} active Whether the deck deals to it. */
  draw(active) {
    const { cards, label } = this;
    const held = cards.map((card) =>
      html(
        "button",
        { "aria-label": `Remove the ${cardName(card)}`, tabindex: -1, onclick: () => this.drop(card) },
        cardFace(card),
      ),
    );
    const blanks = Array.from({ length: this.room() - cards.length }, () =>
      html("button", {
        "aria-label": `${label}: pick a card`,
        tabindex: -1,
        onclick: () => this.#changed(this, false),
      }),
    );
    const grid = { "aria-label": `${label}: pick a range`, onclick: () => this.#pickRange() };
    const range = this.takesRange() && html("button.range-button", grid, html("i"), "Range");
    fill(this.#slots, ...(this.isRange ? [] : [...held, ...blanks]), range);
    this.element.classList.toggle("range", this.isRange);
    this.element.classList.toggle("active", active);
  }

  #pickRange() {
    openRangeGrid(`${this.label}'s range`, this.box.value, (text) => {
      this.box.value = text;
      this.#changed(this, true);
    });
  }

  /** @param {NamedEquity | undefined} worth */
  showWorth(worth) {
    this.element.append(this.#worth);
    if (!worth) return fill(this.#worth);
    fill(
      this.#worth,
      html("strong", percent(worth.equity)),
      html("span", `Wins ${percent(worth.win)}, splits ${percent(worth.tie)}`),
      svg("svg", { "aria-hidden": "true" }, svg("rect", { width: percent(worth.equity), height: "100%" })),
      worth.holding && html("span.soft", worth.holding),
      worth.range_size &&
        html(
          "span.soft",
          `${counted(Math.round(10 * worth.range_size) / 10, "hand")} of ${ALL_HANDS.toLocaleString("en")}`,
        ),
    );
  }
}
