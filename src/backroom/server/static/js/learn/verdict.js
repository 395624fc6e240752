/** A verdict in words and figures. */

import { classes, html } from "../dom.js";
import { diceGrid } from "./dice-grid.js";

/** @import {Verdict} from "./shapes.js" */

/** @param {Verdict["lines"][number]} line @param {boolean} hasArrows */
function drawLine({ label, figure, best, chosen }, hasArrows) {
  return html(
    "li",
    { class: classes(best && "best", chosen && "chosen", hasArrows && "keyed") },
    html("span", {}, label),
    chosen && html("span", { class: "badge" }, "yours"),
    html("span", { class: "figure" }, figure.replace("-", "−")),
  );
}

/** @param {Verdict} verdict */
export function drawVerdict({ right, headline, why, best, lines, throws }) {
  return html(
    "div",
    { class: classes("verdict", right ? "right" : "wrong") },
    html("p", { class: "verdict-headline" }, headline),
    why !== "" && html("p", { class: "verdict-why" }, why),
    lines.length > 0 &&
      html("ul", { class: "verdict-lines plain-list" }, ...lines.map((line) => drawLine(line, best.length > 0))),
    throws.length > 0 && diceGrid(throws),
  );
}
