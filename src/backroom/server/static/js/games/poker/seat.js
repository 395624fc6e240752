/** One seat of the felt: its cards, its plate, and the word under it. */

import { cardBack, cardFace } from "../../lib/cards/deck.js";
import { formatChips } from "../../lib/chips.js";
import { classes, fill, html, update } from "../../lib/dom.js";
import { percent } from "../../lib/words.js";

/** @import {Award, Entrant, Scene} from "./scene.js" */

/** @typedef {{name: string, short_name: string}} Named */
/**
 * @typedef {object} Occupant
 * @property {string} name
 * @property {number | null} stack
 * @property {number} [added] A top-up that waits for the end of the hand.
 * @property {Entrant} [entrant] His part in the hand.
 * @property {boolean} [mine] His cards are face up for this viewer.
 * @property {Named[]} [holding] His hand, and any low.
 * @property {string} [note] Why he is not playing.
 * @property {Element} [clock] While it is his turn.
 * @property {boolean} [acting]
 */

/** @type {Record<string, string>} */
const MOVES = {
  ...{ "small-blind": "Small blind", "big-blind": "Big blind", post: "Posts", straddle: "Straddle" },
  ...{ fold: "Fold", check: "Check", call: "Call", bet: "Bet", raise: "Raise", muck: "Muck" },
};
const RANKS = "23456789TJQKA";

/** The awards of the pot that was settled last, whose cards are lit. @param {Scene} scene */
const latestAwards = ({ awards }) =>
  awards.filter(
    ({ pot, run, shares }) => pot === awards.at(-1)?.pot && run === awards.at(-1)?.run && shares[0].cards.length,
  );

/** A card face up, lit if it is among the winning five and otherwise dimmed. @param {string} card @param {Scene} scene @param {boolean} [neverDim] */
export function cardInPlay(card, scene, neverDim) {
  const awards = latestAwards(scene);
  const halves = awards
    .filter(({ shares }) => shares.some(({ cards }) => cards.includes(card)))
    .map(({ half }) => half);
  const dim = awards.length > 0 && !halves.length && !neverDim;
  const style = classes(
    "laid",
    halves.length > 0 && "lit",
    halves.includes("low") && "low",
    halves.includes("high") && "high",
    dim && "dim",
  );
  return html("div", { class: style, "data-card": card }, cardFace(card));
}

/** Keeps the cards that are there already, so that only new ones are seen to arrive. @param {Element} row @param {HTMLElement[]} cards */
export function lay(row, cards) {
  [...row.children].slice(cards.length).forEach((card) => card.remove());
  cards.forEach((card, place) => {
    const old = row.children[place];
    if (!old) row.append(card);
    else if (old.getAttribute("data-card") === card.getAttribute("data-card")) old.className = card.className;
    else old.replaceWith(card);
  });
}

/** @param {Occupant} occupant @param {Scene} scene */
function cardsOf({ entrant, mine }, scene) {
  if (!entrant || !scene.dealt) return [];
  if (entrant.shown || (mine && entrant.cards.length)) {
    const wonElsewhere = entrant.won > 0 && !latestAwards(scene).some((award) => shareOf(award, entrant));
    const sorted = entrant.cards.toSorted((one, other) => RANKS.indexOf(other[0]) - RANKS.indexOf(one[0]));
    return sorted.map((card) => cardInPlay(card, scene, wonElsewhere));
  }
  const count = entrant.out ? 0 : scene.terms?.variant === "holdem" ? 2 : 4;
  return Array.from({ length: count }, () => html("div.laid.down", { "aria-hidden": "true" }, cardBack()));
}

/** @param {Award} award @param {Entrant} entrant */
const shareOf = ({ shares }, entrant) => shares.find(({ seat }) => seat === entrant.seat);

/** What he won with. Of two boards, on the last where he won. @param {Entrant} entrant @param {Scene} scene @returns {Named[]} */
function winningHands(entrant, { awards }) {
  const won = awards.filter((award) => shareOf(award, entrant)?.name);
  const shares = won.flatMap((award) => (award.run === won.at(-1)?.run && shareOf(award, entrant)) || []);
  return [...new Map(shares.map((share) => [share.name, share])).values()];
}

/** @param {Occupant} occupant @param {Scene} scene @returns {[string, string]} The words, and their style. */
function wordUnder({ entrant, mine, holding, note }, scene) {
  if (note && (!entrant || entrant.out || (scene.over && !entrant.shown))) return [note, "quiet"];
  if (!entrant) return ["", ""];
  if (entrant.equity !== undefined) return [`${scene.exact ? "" : "≈ "}${percent(entrant.equity)}`, "equity"];
  const winning = winningHands(entrant, scene);
  const hands = winning.length ? winning : entrant.out || scene.second.length ? [] : (holding ?? []);
  const names = hands.map(({ name, short_name }) => (mine ? name : short_name || name));
  if (names.length) return [names.join(" · "), entrant.won ? "winning" : "holding"];
  return [MOVES[entrant.move ?? ""] ?? "", entrant.out ? "quiet" : (entrant.move ?? "")];
}

export class Seat {
  #cards = html("div.hole");
  #plate = html("div.seat-plate");
  #word = html("div.seat-word");
  #clock = html("div.seat-clock");
  #vacancy = html("div.vacancy");
  element = html("li", this.#plate, this.#cards, this.#word, this.#clock, this.#vacancy);

  /** @param {Occupant | null} occupant @param {Scene} scene @param {Element} vacancy What stands here with nobody. */
  draw(occupant, scene, vacancy) {
    const { entrant, name, stack, mine, acting, clock } = occupant ?? {};
    const idle = !entrant || entrant.out;
    const cards = occupant ? cardsOf(occupant, scene) : [];
    this.element.className = classes(
      "seat",
      mine && "mine",
      acting && "acting",
      idle && "idle",
      Boolean(entrant?.won) && "winner",
      cards.length > 2 && "four",
    );
    this.element.ariaCurrent = acting ? "true" : null;
    this.#plate.hidden = !occupant;
    const allIn = stack === 0 && !idle && !scene.over;
    update(
      this.#plate,
      html("span.seat-name", { title: name }, html("bdi", name)),
      html(
        "span",
        { class: classes("seat-stack", allIn && "all-in") },
        allIn ? "All in" : stack == null ? "" : formatChips(stack),
      ),
    );
    lay(this.#cards, cards);
    const [word, style] = occupant ? wordUnder(occupant, scene) : [];
    const won = scene.second.length && entrant?.won;
    const gain = won ? `+${formatChips(won)}` : occupant?.added && `adds ${formatChips(occupant.added)}`;
    const words = [word, gain].filter(Boolean).join(" · ");
    update(this.#word, ...(words ? [html("span", { class: style }, words)] : []));
    fill(this.#clock, clock);
    update(this.#vacancy, ...(occupant ? [] : [vacancy]));
  }
}
