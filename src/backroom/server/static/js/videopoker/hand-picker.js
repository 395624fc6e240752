/** Five cards, chosen from a spread deck. */

import { cardChip, cardFace, cardName, JOKER } from "../cards/deck.js";
import { byId, fill, html } from "../dom.js";

/** @import {Machine} from "./shapes.js" */

export const HAND = 5;
const PACK = [..."shdc"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

/** @param {Machine} machine */
const deckOf = (machine) => (machine.wilds.includes(JOKER) ? [...PACK, JOKER] : PACK);

/** @param {Machine} machine */
export function randomHand(machine) {
  const deck = [...deckOf(machine)];
  return Array.from({ length: HAND }, () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0]);
}

export class HandPicker {
  /** @type {string[]} */
  #hand = [];

  /** @param {Machine} machine @param {(hand: string[]) => void} changed */
  constructor(machine, changed) {
    // With five chosen, a sixth takes the place of the last.
    const toggle = (/** @type {string} */ card) =>
      changed(
        this.#hand.includes(card)
          ? this.#hand.filter((held) => held !== card)
          : [...this.#hand.slice(0, HAND - 1), card],
      );
    this.toggle = toggle;
    this.buttons = deckOf(machine).map((card) =>
      html("button", { "data-card": card, onclick: () => toggle(card) }, cardChip(card)),
    );
    fill(byId("spread"), ...this.buttons);
  }

  /** @param {string[]} hand */
  show(hand) {
    this.#hand = hand;
    for (const button of this.buttons) button.ariaPressed = String(hand.includes(button.dataset.card ?? ""));
    const places = Array.from({ length: HAND }, (_, place) => hand[place]).map((card) =>
      card
        ? html(
            "button",
            { "aria-label": `Put back the ${cardName(card)}`, onclick: () => this.toggle(card) },
            cardFace(card),
          )
        : html("span"),
    );
    fill(byId("chosen"), ...places);
  }
}
