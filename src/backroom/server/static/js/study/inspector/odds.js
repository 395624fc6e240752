/** The chances of each result, as one line. */

import { html } from "../../dom.js";
import { percent } from "../words.js";

/** @import {Chances} from "../shapes.js" */

/** @param {Chances} chances @param {number} largest What the variant's largest result counts. */
export function odds(chances, largest) {
  const side = (/** @type {string} */ word, /** @type {number[]} */ [any, ...larger]) => [
    html("span", {}, `${word} `, html("b", {}, `${percent(any)}%`)),
    ...larger.slice(0, largest - 1).map((chance, size) => {
      const name = html("abbr", { title: size ? "backgammon" : "gammon" }, size ? "bg" : "g");
      return html("span", {}, name, ` ${percent(chance)}`);
    }),
  ];
  return html(
    "span",
    { class: "odds" },
    ...side("Win", [chances.win, chances.win_gammon, chances.win_backgammon]),
    ...side("Lose", [Math.max(0, 1 - chances.win - chances.draw), chances.lose_gammon, chances.lose_backgammon]),
    chances.draw >= 0.0005 && html("span", {}, `Draw ${percent(chances.draw)}%`),
  );
}

/** @param {number | undefined} error */
export const margin = (error) =>
  error !== undefined && html("small", { title: "Standard error" }, ` ±${error.toFixed(3)}`);
