/** The scale of a graph. */

import { svg } from "./dom.js";

/** Round figures that take in all the values. @param {number[]} values @param {number} leastRange */
export function scaleFor(values, leastRange) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(high - low, leastRange) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first) + 1 }, (_, index) => (first + index) * step);
}

/**
 * A line across the graph for each figure of its scale, with the figure at its left.
 * @param {number[]} ticks @param {number} left @param {number} right
 * @param {(value: number) => number} yOf @param {(value: number) => string | number} words
 */
export const drawScale = (ticks, left, right, yOf, words = String) =>
  ticks.flatMap((tick) => [
    svg("line.rule", { class: !tick && "level", x1: left, x2: right, y1: yOf(tick), y2: yOf(tick) }),
    svg("text", { x: left - 6, y: yOf(tick) + 4, "text-anchor": "end" }, words(tick)),
  ]);
