/** Where poker writes its cards: each hand in turn from the top of the deck, then the board, and any second. */

import { deckOf, demand, demandCards } from "../../lib/checker.js";

/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Checker, Deal} from "../../lib/checker.js" */

/** @implements {Checker} */
export default class PokerChecker {
  deck = deckOf();
  #game;
  /** @type {Deal} What has yet to be dealt. */
  #stub = [];
  /** @type {Deal[]} By seat. */
  #holes = [];
  /** @type {string[]} */
  #board = [];
  /** @type {string[] | null} Once running it twice has been offered. */
  #second = null;

  /** @param {Table} table */
  constructor({ game }) {
    this.#game = game;
  }

  /** @param {Deal} cards */
  deal(cards) {
    [this.#stub, this.#holes, this.#board, this.#second] = [[...cards], [], [], null];
  }

  /** @param {TableEvent} event */
  finishesRound({ type, void: isVoid }) {
    return type === "hand_ended" && !isVoid;
  }

  /** @param {TableEvent} event */
  follow({ type, seat, cards, stacks, shares, terms, variant, run }) {
    if (type === "hand_started") {
      demand(!this.#holes.length, "it uses a deck for the second time");
      demand(terms.variant === this.#game, "it deals a game that nobody chose");
      for (const stack of stacks) this.#holes[stack.seat] = this.#stub.splice(0, this.#game === "holdem" ? 2 : 4);
    } else if (type === "game_chosen") {
      demand(!this.#stub.length || this.#holes.length > 0, "the game is named after the shuffle");
      this.#game = variant;
    } else if (type === "runs_offered") this.#second = [...this.#board];
    else if (type === "second_board_dealt") {
      demand(this.#second !== null && this.#board.length === 5, "it deals a second board that was never offered");
      demandCards(cards, this.#stub.splice(0, cards.length));
      this.#second?.push(...cards);
    } else if (type === "hole_cards_dealt" || type === "cards_shown") demandCards(cards, this.#holes[seat] ?? []);
    else if (type === "board_dealt") {
      demandCards(cards, this.#stub.splice(0, cards.length));
      this.#board.push(...cards);
    } else if (type === "pot_awarded") {
      const board = (run === 2 ? this.#second : this.#board) ?? [];
      for (const share of shares) {
        const held = [...this.#holes[share.seat], ...board].filter((card) => share.cards.includes(card));
        demand(held.length === share.cards.length, `seat ${share.seat} wins with a card that is not his`);
      }
    }
    return type === "hand_started";
  }
}
