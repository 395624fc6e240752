/** The 36 ways in which two dice fall, with some of them lit. */

import { dieIcon } from "../board/dice.js";
import { classes, html } from "../dom.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {number[][]} throws Each with its higher die first. */
export function diceGrid(throws) {
  const names = throws.map((dice) => dice.join("-"));
  const cells = FACES.flatMap((one) =>
    FACES.map((other) => {
      const isLit = names.includes(`${Math.max(one, other)}-${Math.min(one, other)}`);
      return html("span", { class: classes("roll", isLit && "lit") }, dieIcon(one), dieIcon(other, "dark"));
    }),
  );
  return html("div", { class: "dice-grid", role: "img", "aria-label": `The throws ${names.join(", ")}` }, ...cells);
}
