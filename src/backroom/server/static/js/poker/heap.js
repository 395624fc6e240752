/** An amount, drawn as chips in a card room's colours. */

import { formatChips } from "../chips.js";
import { html, svg } from "../dom.js";

/** In hundredths, highest first. The stylesheet colours each by its place here. */
const DENOMINATIONS = [10_000_000, 2_500_000, 500_000, 100_000, 50_000, 10_000, 2500, 500, 100, 25, 5, 1];
const [MOST_COLUMNS, MOST_IN_A_COLUMN] = [2, 5];
const [WIDTH, HEIGHT, THICKNESS] = [22, 30, 3.4];

/** @param {number} level @param {number} colour */
function chip(level, colour) {
  return svg(
    "g",
    { class: `chip-${colour % 8}`, transform: `translate(${WIDTH / 2} ${HEIGHT - 10 - level * THICKNESS})` },
    svg("path", { class: "edge", d: "M-10 0v3.4a10 5.5 0 0 0 20 0V0" }),
    svg("path", { class: "spots", d: "M-10 1.7a10 5.5 0 0 0 20 0" }),
    svg("ellipse", { class: "face", rx: 10, ry: 5.5 }),
    svg("ellipse", { class: "ring", rx: 6.5, ry: 3.3 }),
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
export function heap(amount, words = formatChips(amount)) {
  const columns = columnsOf(amount).map(({ colour, count }) => {
    const chips = Array.from({ length: count }, (_, level) => chip(level, colour));
    return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...chips);
  });
  return html("span", { class: "heap" }, ...columns, html("b", {}, words));
}
