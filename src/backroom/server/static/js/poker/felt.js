/** The poker table: seats, bets, the button, the board and the pots. It draws a scene, and knows no rules. */

import { formatChips } from "../chips.js";
import { html, update } from "../dom.js";
import { loadStylesheet } from "../stylesheet.js";
import { heap } from "./heap.js";
import { layOut } from "./layout.js";
import { EMPTY_SCENE, entrantAt, sum, wholePot } from "./scene.js";
import { cardInPlay, lay, Seat } from "./seat.js";

/** @import {Spot} from "./layout.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Occupant} from "./seat.js" */

const POTS_BELOW_THE_MIDDLE = 3.9;

/** @param {Spot} spot */
const position = ({ x, y }) => ({ left: `calc(50% + ${x}em)`, top: `${y}em` });

/** @param {Scene} scene */
function potsOf(scene) {
  const { pots, rake } = scene;
  const names = pots.map((_, number) => (pots.length === 1 ? "Pot" : number ? "Side" : "Main"));
  const heaps = pots.flatMap((pot, number) => (pot ? [heap(pot, `${names[number]} ${formatChips(pot)}`)] : []));
  const hasBets = scene.entrants.some(({ bet }) => bet);
  const aside = rake
    ? `Rake ${formatChips(rake)}`
    : hasBets && `${sum(pots) ? "Total" : "Pot"} ${formatChips(wholePot(scene))}`;
  return [...heaps, ...(aside ? [html("span", { class: "total" }, aside)] : [])];
}

export class Felt {
  #board = html("div", { class: "community", id: "community", role: "group", "aria-label": "The board" });
  #pots = html("div", { class: "pots", id: "pots" });
  #button = html("div", { class: "button-disc", role: "img" }, "D");
  #middle = html(
    "div",
    { class: "middle" },
    html("div", { class: "marks" }, ...[1, 2, 3, 4, 5].map(() => html("i"))),
    this.#board,
    this.#pots,
  );
  #layout;
  #seats;
  #bets;
  #scene = EMPTY_SCENE;
  #near = 0;
  #vacancy;

  /** @param {number} seats @param {(seat: number) => Element} vacancy Makes what stands at an empty seat. */
  constructor(seats, vacancy = () => html("span", {}, "Empty")) {
    this.#vacancy = vacancy;
    this.#layout = layOut(seats, 1, 1);
    this.#seats = Array.from({ length: seats }, () => new Seat());
    this.#bets = this.#seats.map(() => html("div", { class: "wager" }));
    this.#seats.forEach(({ element }, seat) => (element.dataset.seat = String(seat)));
    const ring = html(
      "ol",
      { class: "plain-list", "aria-label": "Seats" },
      ...this.#seats.map(({ element }) => element),
    );
    const bets = html("div", { "aria-hidden": "true" }, ...this.#bets);
    this.element = html(
      "div",
      { class: "poker-felt" },
      html("div", { class: "baize" }),
      this.#middle,
      this.#button,
      ring,
      bets,
    );
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width) this.#layout = layOut(seats, contentRect.width, contentRect.height);
      this.#arrange();
    }).observe(this.element);
  }

  /** @param {Scene} scene @param {(Occupant | null)[]} occupants By seat. @param {number} near The seat at the bottom. */
  draw(scene, occupants, near) {
    [this.#scene, this.#near] = [scene, near];
    this.#seats.forEach((seat, number) => {
      seat.draw(occupants[number], scene, this.#vacancy(number));
      const { bet = 0, won = 0 } = entrantAt(scene, number) ?? {};
      update(this.#bets[number], ...(won ? [heap(won, `+${formatChips(won)}`)] : bet ? [heap(bet)] : []));
      this.#bets[number].classList.toggle("won", won > 0);
    });
    lay(
      this.#board,
      scene.board.map((card) => cardInPlay(card, scene)),
    );
    update(this.#pots, ...potsOf(scene));
    this.#button.hidden = scene.button === null;
    this.#button.ariaLabel = `The button: ${occupants[scene.button ?? 0]?.name ?? "an empty seat"}`;
    this.#arrange();
  }

  /** Slides the bets that are drawn into the pot. @param {number} duration */
  gather(duration) {
    for (const bet of this.#bets) bet.animate([{ ...this.#potSpot(), opacity: 0.3 }], { duration, easing: "ease-in" });
  }

  /** Slides what is drawn before these seats from where it came. @param {number[]} seats @param {"pot" | "stack"} from @param {number} duration */
  push(seats, from, duration) {
    for (const seat of seats) {
      const origin = from === "pot" ? this.#potSpot() : position(this.#placeOf(seat).plate);
      this.#bets[seat].animate([{ ...origin, offset: 0 }], { duration, easing: "ease-out" });
    }
  }

  #potSpot() {
    return position({ x: 0, y: this.#layout.middle.y + POTS_BELOW_THE_MIDDLE });
  }

  /** @param {number} seat */
  #placeOf(seat) {
    const { places } = this.#layout;
    return places[(seat - this.#near + places.length) % places.length];
  }

  #arrange() {
    const { em, tall, middle } = this.#layout;
    this.element.style.fontSize = `${em}px`;
    this.element.classList.toggle("tall", tall);
    Object.assign(this.#middle.style, position(middle));
    Object.assign(this.#button.style, position(this.#placeOf(this.#scene.button ?? 0).button));
    this.#seats.forEach(({ element }, seat) => {
      const { plate, bet, grows = 0 } = this.#placeOf(seat);
      element.toggleAttribute("data-near", seat === this.#near);
      element.dataset.grows = String(grows);
      Object.assign(element.style, position(plate));
      Object.assign(this.#bets[seat].style, position(bet), { translate: `${50 * grows - 50}% -50%` });
    });
  }
}

await loadStylesheet("poker-felt");
