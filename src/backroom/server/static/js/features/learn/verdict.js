/** A verdict in words and figures. */

import { dieIcon, unbrokenThrows } from "../../lib/dice.js";
import { classes, dataTable, html } from "../../lib/dom.js";

/** @import {Verdict} from "../../lib/api-types.js" */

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
  return html("div.dice-grid", { role: "img", "aria-label": `The throws ${names.join(", ")}` }, ...cells);
}

/** @param {Verdict} verdict */
function drawLines({ lines, columns, best: arrows }) {
  const rows = lines.map(({ label, figure, loss, best, chosen }) =>
    html(
      "tr",
      html(
        "th",
        { scope: "row" },
        html(
          "div",
          { class: classes(best && "best", chosen && "chosen", arrows.length > 0 && "keyed") },
          html("span", label),
          chosen && html("span.badge", "yours"),
        ),
      ),
      ...[figure.replace("-", "−"), loss].slice(0, columns.length - 1).map((text) => html("td", text)),
    ),
  );
  return dataTable({ class: "verdict-lines" }, columns, rows);
}

/** @param {Verdict} verdict */
export function drawVerdict(verdict) {
  const { right, headline, why, lines, throws } = verdict;
  return html(
    "div",
    { class: classes("verdict", right ? "right" : "wrong") },
    html("p.verdict-headline", html("span", ...unbrokenThrows(headline))),
    why !== "" && html("p.verdict-why", ...unbrokenThrows(why)),
    lines.length > 0 && drawLines(verdict),
    throws.length > 0 && diceGrid(throws),
  );
}
