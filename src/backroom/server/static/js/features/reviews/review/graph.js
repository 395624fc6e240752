/** One side's chances through a game, with the mistakes marked: of the game as an area of its colour, and of the match as a line. */

import { fill, svg } from "../../../lib/dom.js";

/** @import {Side} from "../../../games/backgammon/board/position.js" */
/** @import {Moment} from "./moments.js" */

const INSET = 7;

export class Graph {
  /** @type {Moment[]} */
  #moments = [];
  #at = 0;
  /** @type {Side} */
  #side = 0;

  /** @param {HTMLElement} holder @param {(at: number) => void} goTo */
  constructor(holder, goTo) {
    this.holder = holder;
    new ResizeObserver(() => this.show(this.#moments, this.#at, this.#side)).observe(holder);
    holder.addEventListener("click", ({ clientX }) => {
      const { left, width } = holder.getBoundingClientRect();
      goTo(Math.round(((clientX - left - INSET) / (width - 2 * INSET)) * (this.#moments.length - 1)));
    });
  }

  /** @param {Moment[]} moments @param {number} at @param {Side} side */
  show(moments, at, side) {
    [this.#moments, this.#at, this.#side] = [moments, at, side];
    this.holder.classList.toggle("of-black", side === 1);
    const { clientWidth: width, clientHeight: height } = this.holder;
    if (!moments.length || !width) return fill(this.holder);
    const chances = chancesAfter(moments, side);
    const xOf = (/** @type {number} */ order) =>
      INSET + ((width - 2 * INSET) * order) / Math.max(1, moments.length - 1);
    const yOf = (/** @type {number} */ chance) => 1 + (height - 2) * (1 - chance);
    const trace = (/** @type {number[]} */ figures) => {
      const spots = figures.map((chance, order) => [xOf(order), yOf(chance)]);
      return [[0, spots[0][1]], ...spots, [width, spots[spots.length - 1][1]]].join(" ");
    };
    const ofMatch = chances.flatMap(({ match }) => match ?? []);
    const cursor = xOf(Math.min(at, moments.length - 1));
    const marks = moments.map(({ found: { mark } }, order) => {
      const spot = { cx: xOf(order), cy: yOf(chances[order].game) };
      return mark && svg("circle", { class: mark, ...spot, r: mark === "doubtful" ? 3.5 : 5 });
    });
    const drawing = [
      svg("polygon.share", { points: `0,${height} ${trace(chances.map(({ game }) => game))} ${width},${height}` }),
      svg("line.even", { x2: width, y1: height / 2, y2: height / 2 }),
      ofMatch.length > 0 && svg("polyline.match", { points: trace(ofMatch) }),
      svg("line.cursor", { x1: cursor, x2: cursor, y2: height }),
    ];
    fill(this.holder, svg("svg", { width, height, "aria-hidden": "true" }, ...drawing, ...marks));
  }
}

/** A moment that tells nothing new keeps the chances before it. @param {Moment[]} moments @param {Side} side */
export function chancesAfter(moments, side) {
  const own = (/** @type {number} */ whites) => (side ? 1 - whites : whites);
  let game = 0.5;
  let match = moments.find(({ found }) => found.stakes?.away && found.standing !== undefined)?.found.standing;
  return moments.map(({ found: { candidates, made, cube, standing }, mover }) => {
    const chances = (made === undefined ? cube : candidates?.[made])?.chances;
    if (chances) game = Math.abs(mover - chances.win - chances.draw / 2);
    if (match !== undefined) match = standing ?? match;
    return { game: own(game), match: match === undefined ? match : own(match) };
  });
}
