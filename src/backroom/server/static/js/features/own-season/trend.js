/** PR over time, as a line in a band that shows how sure each figure is. Each point is a link. */

import { fill, html, svg } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { drawScale, scaleFor } from "../../lib/graph-scale.js";
import { rating } from "../reviews/words.js";
import { marginWords } from "./words.js";

/** @import {MatchFigures} from "../../lib/api-types.js" */
/** @import {Link} from "./report.js" */

/** @typedef {{figures: MatchFigures, label: string, tick: string}} Point */

const MARGIN = { left: 30, right: 8, top: 10, bottom: 24 };
const TICK_WIDTH = 76;

export class PrTrend {
  /** @type {Point[]} */
  #points = [];
  #holder = html("div.pr-plot");
  #reading = html("p.pr-reading");
  element = html("div", this.#reading, this.#holder);

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(this.#holder);
  }

  /** @param {Point[]} points @param {Link} link */
  show(points, link) {
    this.#points = points.filter(({ figures }) => figures.pr !== null);
    this.link = link;
    this.#draw();
  }

  #draw() {
    const [points, { clientWidth: width, clientHeight: height }] = [this.#points, this.#holder];
    if (!points.length || !width) return [this.#holder, this.#reading].forEach((part) => fill(part));
    const bounds = points.map(({ figures: { pr, margin } }) => {
      const [middle, spread] = [pr ?? 0, margin ?? 0];
      return { middle, low: Math.max(0, middle - spread), high: middle + spread };
    });
    // One short match has a band so wide that it would flatten all the rest.
    const highest = Math.max(...bounds.map(({ middle }) => middle));
    const ticks = scaleFor([0, Math.min(Math.max(...bounds.map(({ high }) => high)), 1.6 * highest)], 2);
    const [left, right, top, foot] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
    const step = (right - left) / points.length;
    const xOf = (/** @type {number} */ index) => left + step * (index + 0.5);
    const yOf = (/** @type {number} */ pr) => foot - (foot - top) * Math.min(pr / ticks[ticks.length - 1], 1);
    const trace = (/** @type {"low" | "middle" | "high"} */ edge) =>
      bounds.map((each, index) => `${xOf(index)},${yOf(each[edge])}`);
    const every = Math.ceil(TICK_WIDTH / step);
    const isLabelled = (/** @type {number} */ index) =>
      index % every === Math.floor(every / 2) && xOf(index) < width - TICK_WIDTH / 3;
    const drawing = [
      ...drawScale(ticks, left, right, yOf, (tick) => +tick.toFixed(1)),
      svg("polygon", { points: [...trace("high"), ...trace("low").reverse()].join(" ") }),
      svg("polyline", { points: trace("middle").join(" ") }),
      ...points.map(
        ({ tick }, index) =>
          isLabelled(index) && svg("text", { x: xOf(index), y: height - 5, "text-anchor": "middle" }, tick),
      ),
    ];
    const links = points.map((point, index) => {
      const [x, { low, middle, high }] = [xOf(index), bounds[index]];
      const read = () => fill(this.#reading, readingOf(point));
      return svg(
        "a",
        { ...this.link?.(point.figures), "aria-label": readingOf(point), onpointerenter: read, onfocus: read },
        svg("rect", { x: x - step / 2, y: top, width: step, height: foot - top }),
        svg("line.whisker", { x1: x, x2: x, y1: yOf(low), y2: yOf(high) }),
        svg("circle", { cx: x, cy: yOf(middle), r: step < 14 ? 2.5 : 4.5 }),
      );
    });
    fill(this.#reading, readingOf(points[points.length - 1]));
    fill(this.#holder, svg("svg", { width, height }, svg("g", { "aria-hidden": "true" }, ...drawing), ...links));
  }
}

/** @param {Point} point */
const readingOf = ({ label, figures: { pr, margin, decisions, won, lost } }) =>
  `${label}: PR ${rating(pr)} ${marginWords(margin)} in ${counted(decisions, "decision")}, won ${won} and lost ${lost}`;
