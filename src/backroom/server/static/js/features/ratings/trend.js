/** A figure game by game, as a line. Pointing at it reads off a game. */

import { fill, svg } from "../../lib/dom.js";
import { drawScale, scaleFor } from "../../lib/graph-scale.js";
import { dayWords } from "../../lib/words.js";

/** @typedef {{at: number, value: number}} Point */

const MARGIN = { left: 38, right: 8, top: 24, bottom: 22 };
const MOST_DOTS = 40;

export class Trend {
  /** @type {Point[]} */
  #points = [];

  /** @param {HTMLElement} holder @param {{name: string, digits: number, leastRange: number}} kind */
  constructor(holder, kind) {
    this.holder = holder;
    this.kind = kind;
    new ResizeObserver(() => this.show(this.#points)).observe(holder);
  }

  /** @param {Point[]} points */
  show(points) {
    this.#points = points;
    const { clientWidth: width, clientHeight: height } = this.holder;
    if (!points.length || !width) return fill(this.holder);
    const { name, digits, leastRange } = this.kind;
    const values = points.map(({ value }) => value);
    const [ticks, last] = [scaleFor(values, leastRange), points.length - 1];
    const [left, right, top, foot] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
    const xOf = (/** @type {number} */ index) => left + (right - left) * (last ? index / last : 0.5);
    const yOf = (/** @type {number} */ value) =>
      foot - ((foot - top) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
    const spots = values.map((value, index) => [xOf(index), yOf(value)]);

    const cursor = svg("circle", { r: 5 });
    const reading = svg("text.reading", { x: right, y: 10, "text-anchor": "end" });
    const read = (/** @type {number} */ index) => {
      cursor.setAttribute("transform", `translate(${spots[index]})`);
      fill(reading, `${values[index].toFixed(digits)} on ${dayWords(points[index].at)}`);
    };
    const point = (/** @type {PointerEvent} */ { clientX }) => {
      const share = (clientX - this.holder.getBoundingClientRect().left - left) / (right - left);
      read(Math.round(Math.min(1, Math.max(0, share)) * last));
    };
    read(last);

    const [from, to, best, least] = [values[0], values[last], Math.max(...values), Math.min(...values)];
    const label = `${name} from ${from} to ${to}. The highest was ${best}, and the lowest ${least}.`;
    const drawing = svg(
      "svg",
      { width, height, role: "img", "aria-label": label, onpointermove: point, onpointerleave: () => read(last) },
      ...drawScale(ticks, left, right, yOf),
      svg("text", { x: left, y: height - 2 }, dayWords(points[0].at)),
      svg("text", { x: right, y: height - 2, "text-anchor": "end" }, dayWords(points[last].at)),
      svg("polygon", { points: [[xOf(0), foot], ...spots, [xOf(last), foot]].join(" ") }),
      svg("polyline", { points: spots.join(" ") }),
      ...(points.length <= MOST_DOTS ? spots.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })) : []),
      cursor,
      reading,
    );
    fill(this.holder, drawing);
  }
}
