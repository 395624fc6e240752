/** A cube decision, at its own score and at others. */

import { classes, html } from "../../dom.js";
import { capitalised, percent, signed } from "../words.js";
import { margin, odds } from "./odds.js";

/** @import {CubeAdvice, Stakes} from "../shapes.js" */

/** @param {CubeAdvice} cube @param {string | undefined} made @param {number} largest */
export function cubePanel({ no_double, take, verdict, chances, take_point, errors }, made, largest) {
  const answer = verdict.endsWith("beaver") ? "beaver" : "take";
  const options = [
    { label: "No double", equity: no_double, error: errors?.[0], kinds: ["hold"] },
    { label: `Double, ${answer}`, equity: take, error: errors?.[1], kinds: [answer] },
    { label: "Double, pass", equity: 1, kinds: ["drop"] },
  ];
  const ifDoubled = options[take < 1 ? 1 : 2];
  ifDoubled.kinds.push("double");
  const right = verdict.startsWith("double") ? ifDoubled : options[0];
  const lines = (take_point ? options : [right]).map((option) =>
    html(
      "li",
      { class: classes("candidate", option === right && "right") },
      html(
        "span",
        { class: "play" },
        option.label,
        option.kinds.includes(made ?? "") && html("span", { class: "badge" }, "played"),
      ),
      html("span", { class: "behind" }, option !== right && signed(option.equity - right.equity)),
      html("span", { class: "equity" }, signed(option.equity), margin(option.error)),
    ),
  );
  return [
    html("h3", { class: "cube-verdict", id: "verdict" }, capitalised(verdict)),
    html("ul", { class: "plain-list" }, ...lines),
    html("p", { class: "note" }, odds(chances, largest)),
    take_point &&
      html("p", { class: "note", id: "take-point" }, takePointWords(take_point, 1 - chances.win - chances.draw)),
  ];
}

/** @param {{live: number, dead: number}} point @param {number} chance The taker's. */
function takePointWords({ live, dead }, chance) {
  const without = dead - live > 0.002 ? `, or ${percent(dead)}% if he could never redouble` : "";
  return `The take point is ${percent(live)}%${without}, gammons included. The taker wins ${percent(Math.max(chance, 0))}%.`;
}

/** @param {CubeAdvice} cube */
function shortVerdict({ verdict, take_point }) {
  if (!take_point) return ["barred", "–"];
  if (verdict.startsWith("too good")) return ["too-good", "Too good"];
  if (verdict.startsWith("no double")) return ["hold", "No"];
  return verdict.endsWith("pass") ? ["pass", "Pass"] : ["take", "Take"];
}

/** @param {{away: number[] | null, cube: CubeAdvice}[]} scores @param {Stakes} stakes */
export function scoresPanel([money, ...scores], stakes) {
  const needs = (/** @type {number} */ side) => [...new Set(scores.map(({ away }) => away?.[side]))];
  const cell = (/** @type {(typeof scores)[0]} */ { away, cube }) => {
    const [tone, word] = shortVerdict(cube);
    const title = `${capitalised(cube.verdict)}: no double ${signed(cube.no_double)}, taken ${signed(cube.take)}`;
    return html("td", { class: classes(tone, String(away) === String(stakes.away) && "here"), title }, word);
  };
  const row = (/** @type {number | undefined} */ mine) =>
    html("tr", {}, html("th", { scope: "row" }, mine), ...scores.filter(({ away }) => away?.[0] === mine).map(cell));
  return [
    html("h3", { class: "cube-verdict" }, `For money: ${money.cube.verdict}`),
    html(
      "table",
      { class: "scores" },
      html("caption", {}, "Points needed: the doubler's down the side, the opponent's across"),
      html("tr", {}, html("td"), ...needs(1).map((theirs) => html("th", { scope: "col" }, theirs))),
      ...needs(0).map(row),
    ),
    html("p", { class: "note" }, "Take and Pass are both doubles. An opponent who needs 1 is past the Crawford game."),
  ];
}
