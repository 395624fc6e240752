/** The poker table: seats, bets, the button, the board and the pots. It draws a scene, and knows no rules. */

import { formatChips } from "../../lib/chips.js";
import { html, loadStylesheet, svg, update } from "../../lib/dom.js";
import { layOut } from "./layout.js";
import { EMPTY_SCENE, entrantAt, sum, wholePot } from "./scene.js";
import { cardInPlay, lay, Seat } from "./seat.js";

/** @import {Spot} from "./layout.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Occupant} from "./seat.js" */

/** In hundredths, highest first. The stylesheet colours each by its place here. */
const DENOMINATIONS = [10_000_000, 2_500_000, 500_000, 100_000, 50_000, 10_000, 2500, 500, 100, 25, 5, 1];
const [MOST_COLUMNS, MOST_IN_A_COLUMN] = [2, 5];
const [WIDTH, HEIGHT, THICKNESS] = [22, 30, 3.4];

/** @param {number} level @param {number} colour */
function chip(level, colour) {
  return svg(
    "g",
    { class: `chip-${colour % 8}`, transform: `translate(${WIDTH / 2} ${HEIGHT - 10 - level * THICKNESS})` },
    svg("path.edge", { d: "M-10 0v3.4a10 5.5 0 0 0 20 0V0" }),
    svg("path.spots", { d: "M-10 1.7a10 5.5 0 0 0 20 0" }),
    svg("ellipse.face", { rx: 10, ry: 5.5 }),
    svg("ellipse.ring", { rx: 6.5, ry: 3.3 }),
  );
}

/** Its largest denominations only, since the figure stands beside it. @param {number} amount */
function columnsOf(amount) {
  const counts = DENOMINATIONS.map((worth, colour) => {
    const count = Math.floor(amount / worth);
    amount -= count * worth;
    return { colour, count: Math.min(count, MOST_IN_A_COLUMN) };
  });
  return counts.filter(({ count }) => count).slice(0, MOST_COLUMNS);
}

/** @param {number} amount @param {string} words */
function chipStack(amount, words = formatChips(amount)) {
  const columns = columnsOf(amount).map(({ colour, count }) => {
    const chips = Array.from({ length: count }, (_, level) => chip(level, colour));
    return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...chips);
  });
  return html("span.chip-stack", ...columns, html("b", words));
}

const POTS_BELOW_THE_MIDDLE = 3.9;

/** @param {Spot} spot */
const position = ({ x, y }) => ({ left: `calc(50% + ${x}em)`, top: `${y}em` });

/** @param {Scene} scene */
function potsOf(scene) {
  const { pots, rake } = scene;
  const side = (/** @type {number} */ number) => (pots.length > 2 ? `Side ${number}:` : "Side"); // as the dealer names them
  const names = pots.map((_, number) => (pots.length === 1 ? "Pot" : number ? side(number) : "Main"));
  const stacks = pots.flatMap((pot, number) => (pot ? [chipStack(pot, `${names[number]} ${formatChips(pot)}`)] : []));
  const hasBets = scene.entrants.some(({ bet }) => bet);
  const aside = rake
    ? `Rake ${formatChips(rake)}`
    : hasBets && `${sum(pots) ? "Total" : "Pot"} ${formatChips(wholePot(scene))}`;
  return [...stacks, ...(aside ? [html("span.total", aside)] : [])];
}

export class Felt {
  #board = html("div.community", { id: "community", role: "group", "aria-label": "The board" });
  #second = html("div.community.second", { id: "second-board", role: "group", "aria-label": "The second board" });
  #pots = html("div.pots", { id: "pots" });
  #button = html("div.button-disc", { role: "img" }, "D");
  #middle = html(
    "div.middle",
    html("div.marks", ...[1, 2, 3, 4, 5].map(() => html("i"))),
    this.#board,
    this.#second,
    this.#pots,
  );
  #layout;
  #seats;
  #bets;
  #scene = EMPTY_SCENE;
  #near = 0;
  #vacancy;

  /** @param {number} seats @param {(seat: number) => Element} vacancy Makes what stands at an empty seat. */
  constructor(seats, vacancy = () => html("span", "Empty")) {
    this.#vacancy = vacancy;
    this.#layout = layOut(seats, 1, 1);
    this.#seats = Array.from({ length: seats }, () => new Seat());
    this.#bets = this.#seats.map(() => html("div.wager"));
    this.#seats.forEach(({ element }, seat) => (element.dataset.seat = String(seat)));
    const ring = html("ol.plain-list", { "aria-label": "Seats" }, ...this.#seats.map(({ element }) => element));
    const bets = html("div", { "aria-hidden": "true" }, ...this.#bets);
    this.element = html("div.poker-felt", html("div.baize"), this.#middle, this.#button, ring, bets);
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
      // Two boards leave no room before the seats, so there a seat's word tells of its winnings.
      const { bet = 0, won = 0 } = (scene.second.length ? null : entrantAt(scene, number)) ?? {};
      update(this.#bets[number], ...(won ? [chipStack(won, `+${formatChips(won)}`)] : bet ? [chipStack(bet)] : []));
      this.#bets[number].classList.toggle("won", won > 0);
    });
    lay(
      this.#board,
      scene.board.map((card) => cardInPlay(card, scene)),
    );
    lay(
      this.#second,
      scene.second.map((card) => cardInPlay(card, scene)),
    );
    this.#second.hidden = !scene.second.length;
    this.#middle.dataset.shared = scene.second.length ? String(scene.shared) : "";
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
    const { em, compact, middle } = this.#layout;
    this.element.style.fontSize = `${em}px`;
    this.element.classList.toggle("compact", compact);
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

await loadStylesheet("games/poker/felt");
