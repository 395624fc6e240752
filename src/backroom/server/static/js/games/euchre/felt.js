/** Draws a scene. It knows no rules: it is told which cards may be pressed. */

import { cardFace } from "../../lib/cards/deck.js";
import { classes, fill, html } from "../../lib/dom.js";
import { Layout } from "./layout.js";
import { plate, showLastTrick, trumpSign } from "./panels.js";
import { emptyScene, isTrump, SEATS, sitsOut, sortHand } from "./scene.js";
import { Sprites } from "./sprites.js";

/** @import {Players} from "./players.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Sprite} from "./sprites.js" */

/**
 * @typedef {object} Staging
 * @property {number[]} [acting] Seats.
 * @property {string[]} [allowed] The near cards that may be chosen, when one must be.
 * @property {string} [marked] A card to draw the eye to.
 * @property {boolean} [open] All hands are face up.
 * @property {number | "kitty"} [sweep] Where the cards that have just left the table go.
 */

const KITTY_DEPTHS = [3, 2, 1];

export class Felt {
  /** Stands just above the near player, for the calls or a review's values. */
  panel = html("div.felt-panel", { id: "panel" });
  #plates = html("div");
  #trump = html("div.trump-sign", { id: "trump" });
  #lastTrick = html("button.last-trick", { id: "last-trick", onclick: () => this.showLastTrick() });
  #scene = emptyScene();
  /** @type {Staging} */
  #staging = {};
  #layout = new Layout(0, 0);
  #players;
  #sprites;

  /** @param {Players} players @param {(card: string) => void} press */
  constructor(players, press) {
    this.#players = players;
    this.#sprites = new Sprites(press);
    this.element = html(
      "div.card-table",
      this.#trump,
      this.#lastTrick,
      this.#sprites.element,
      this.#plates,
      this.panel,
    );
    new ResizeObserver(() => this.draw(this.#scene, this.#staging)).observe(this.element);
  }

  /** The number of the deal that is in view. */
  get deal() {
    return this.#scene.deal;
  }

  showLastTrick() {
    showLastTrick(this.#scene, this.#players);
  }

  /** @param {Scene} scene @param {Staging} staging */
  draw(scene, staging, duration = 0) {
    const layout = new Layout(this.element.clientWidth, this.element.clientHeight);
    [this.#scene, this.#staging, this.#layout] = [scene, staging, layout];
    this.element.className = classes("card-table", layout.compact && "compact", layout.cramped && "cramped");
    this.element.style.setProperty("--plate-width", `${layout.plateWidth}px`);
    this.element.style.setProperty("--plate-height", `${layout.plateHeight}px`);
    this.element.style.setProperty("--clear-bottom", `${layout.height - layout.bottom}px`);

    const { near } = this.#players;
    const { sweep, acting = [] } = staging;
    const others = SEATS.filter((seat) => seat !== near).flatMap((seat) => this.#hand(seat));
    const exit =
      sweep === undefined
        ? undefined
        : sweep === "kitty"
          ? layout.kitty()
          : { ...layout.plate(this.#players.place(sweep)), width: 24 };
    this.#sprites.draw([...others, ...this.#kitty(), ...this.#trick(), ...this.#hand(near)], duration, exit);

    fill(this.#plates, ...SEATS.map((seat) => this.#plate(seat, acting.includes(seat))));
    fill(this.#trump, ...trumpSign(scene, this.#players));
    const last = scene.tricks.at(-1)?.plays ?? [];
    this.#lastTrick.hidden = !last.length;
    fill(
      this.#lastTrick,
      html("span.card-row", { "aria-hidden": "true" }, ...last.map(({ card }) => cardFace(card))),
      "Last trick",
    );
  }

  /** @param {number} seat @param {boolean} acting */
  #plate(seat, acting) {
    const element = plate(this.#scene, seat, this.#players, acting);
    const { x, y } = this.#layout.plate(this.#players.place(seat));
    Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    return element;
  }

  /** @param {string | null} card @param {string} otherwise */
  #key(card, otherwise = "") {
    return `${this.#scene.deal} ${card ?? otherwise}`;
  }

  /** @param {number} seat @returns {Sprite[]} */
  #hand(seat) {
    const [scene, layout, place] = [this.#scene, this.#layout, this.#players.place(seat)];
    const { allowed, marked, open } = this.#staging;
    const held = scene.hands[seat];
    const known = held.filter((card) => card !== null);
    const isFaceUp = known.length === held.length && (open || place === 0);
    // Until he has discarded, the card that the dealer took is still seen, so that the eye can follow it.
    const cards = isFaceUp ? sortHand(known, scene.trump) : held.map((card, index) => (index === 5 ? card : null));
    const dealer = this.#players.place(scene.dealer ?? 0);
    return cards.map((card, index) => ({
      key: this.#key(card, `${seat} ${index}`),
      card,
      spot: layout.held(place, index, cards.length),
      origin: scene.trump ? undefined : { ...layout.seat(dealer), width: layout.small },
      wait: (index + ((place - dealer + 3) % 4) / 4) * 0.3,
      looks: [
        sitsOut(scene, seat) && "idle",
        card === marked && "marked",
        place === 0 && card !== null && isTrump(card, scene.trump) && "trump",
      ],
      offer: place === 0 && card && allowed ? (allowed.includes(card) ? "allowed" : "refused") : undefined,
    }));
  }

  /** @returns {Sprite[]} */
  #kitty() {
    const { upCard, upCardIs, trick, tricks, trump, hands } = this.#scene;
    const isDiscarding = hands.some((hand) => hand.length > 5);
    if (!upCard || trick.length || tricks.length || (trump && upCardIs !== "offered" && !isDiscarding)) return [];
    const pile = [...KITTY_DEPTHS, ...(upCardIs === "turned-down" ? [0] : [])];
    const backs = pile.map((depth) => ({
      key: this.#key(null, `kitty ${depth}`),
      card: null,
      spot: this.#layout.kitty(depth),
    }));
    return upCardIs === "offered"
      ? [...backs, { key: this.#key(upCard), card: upCard, spot: this.#layout.kitty() }]
      : backs;
  }

  /** @returns {Sprite[]} */
  #trick() {
    const sprites = this.#scene.trick.map(({ seat, card }) => {
      const place = this.#players.place(seat);
      const looks = [card === this.#staging.marked && "marked"];
      return { key: this.#key(card), card, spot: this.#layout.inTrick(place), origin: this.#layout.seat(place), looks };
    });
    // They overlap from left to right, as in a hand, so that no rank is covered.
    return sprites.sort((one, other) => one.spot.x - other.spot.x);
  }
}
