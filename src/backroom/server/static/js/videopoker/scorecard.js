/** A player's own return beside that of perfect play. */

import { html } from "../dom.js";
import { figure } from "./shapes.js";

/**
 * Sums over hands, in coins.
 * @typedef {{bet: number, perfect: number, cost: number}} Worth
 */

/** @param {number} part @param {number} whole */
export const percent = (part, whole) => (whole ? `${figure((100 * part) / whole, 2)}%` : "–");

/**
 * @param {Worth} worth @param {number | null} bestReturn In per cent, shown until a hand has been played.
 * @param {[string, string]} third A name and a figure.
 */
export function scorecard({ bet, perfect, cost }, bestReturn, third) {
  const figures = [
    // Over a few hands, one rich hand thrown away can cost more than all the bets.
    ["Your play", percent(Math.max(0, perfect - cost), bet), "own-return"],
    ["Perfect play", bet || !bestReturn ? percent(perfect, bet) : percent(bestReturn, 100), "perfect-return"],
    [...third, "third-figure"],
  ];
  return html(
    "dl",
    { class: "scorecard card", title: "The share of each bet that comes back in the long run" },
    ...figures.map(([name, value, id]) => html("div", {}, html("dt", {}, name), html("dd", { id }, value))),
  );
}
