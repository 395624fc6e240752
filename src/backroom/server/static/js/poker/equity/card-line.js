/** A hand, the board or the dead cards: as pictures to click, and as text to type. The text is what counts. */

import { cardFace, cardName } from "../../cards/deck.js";
import { fill, html, svg } from "../../dom.js";

/** @typedef {{equity: number, win: number, tie: number, holding: string | null}} Worth */

const SIGNS = "♣♦♥♠";

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

export class CardLine {
  #slots = html("div", { class: "slots" });
  #worth = html("div", { class: "worth" });
  #changed;

  /**
   * @param {string} label @param {string} text @param {() => number} room How many cards it can hold.
   * @param {(line: CardLine, edited: boolean) => void} changed Told when it is edited, or only chosen.
   */
  constructor(label, text, room, changed) {
    this.label = label;
    this.room = room;
    this.#changed = changed;
    const typing = { maxlength: 200, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const listeners = { oninput: () => changed(this, true), onfocus: () => changed(this, false) };
    this.box = html("input", { type: "text", value: text, ...typing, ...listeners });
    const field = html("label", {}, html("span", { class: "field-name" }, label), this.box);
    this.element = html("div", { class: "card-line" }, this.#slots, field);
  }

  /** Those that can be made out. The room says what is wrong with the rest. */
  get cards() {
    const plain = this.box.value.replaceAll("10", "T").replace(/[♣♦♥♠]/g, (sign) => "cdhs"[SIGNS.indexOf(sign)]);
    return (plain.match(/[2-9TJQKA][cdhs]/gi) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  }

  set cards(cards) {
    this.box.value = cards.join(" ");
  }

  get isFull() {
    return this.cards.length >= this.room();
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
    fill(this.#slots, ...held, ...blanks);
    this.element.classList.toggle("active", active);
  }

  /** @param {Worth | undefined} worth */
  showWorth(worth) {
    this.element.append(this.#worth);
    if (!worth) return fill(this.#worth);
    fill(
      this.#worth,
      html("strong", {}, percent(worth.equity)),
      html("span", {}, `Wins ${percent(worth.win)}, splits ${percent(worth.tie)}`),
      svg("svg", { "aria-hidden": "true" }, svg("rect", { width: percent(worth.equity), height: "100%" })),
      worth.holding && html("span", { class: "soft" }, worth.holding),
    );
  }
}
