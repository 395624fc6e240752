/** Lists of plays. Choosing a line shows its play on the board. */

import { classes, html } from "../../dom.js";
import { diceWords, signed } from "../words.js";
import { margin, odds } from "./odds.js";

/** @import {Child} from "../../dom.js" */
/** @import {Candidate, Stage} from "../shapes.js" */
/** @typedef {(chosen?: Candidate, made?: Candidate) => void} Point */

/** @param {{attributes: Record<string, string>, content: Child[], choose: () => void}[]} lines @param {number} first */
function choosable(lines, first) {
  const choose = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) => (button.ariaPressed = String(index === chosen)));
    lines[chosen]?.choose();
  };
  const buttons = lines.map(({ attributes, content }, index) =>
    html("button", { ...attributes, onclick: () => choose(index) }, ...content),
  );
  choose(first);
  return html("ol", { class: "plain-list" }, ...buttons.map((button) => html("li", {}, button)));
}

/** @param {Candidate[]} candidates @param {string | undefined} made @param {number} largest @param {Point} point */
export function candidatesPanel(candidates, made, largest, point) {
  const [best] = candidates;
  const played = candidates.find(({ play }) => play === made);
  const lines = candidates.map((candidate) => ({
    attributes: { class: classes("candidate", candidate === played && "made") },
    content: [
      html(
        "span",
        { class: "play" },
        candidate.play || "No move",
        candidate === played && html("span", { class: "badge" }, "played"),
        candidate.plies < best.plies && html("small", {}, `${candidate.plies}-ply`),
      ),
      html("span", { class: "behind" }, candidate !== best && signed(candidate.equity - best.equity)),
      html("span", { class: "equity" }, signed(candidate.equity), margin(candidate.error)),
      odds(candidate.chances, largest),
    ],
    choose: () => point(candidate, candidate === played ? undefined : played),
  }));
  return choosable(lines, 0);
}

/** Each throw beside the average one, best first. @param {{dice: number[], best: Candidate}[]} rolls @param {Stage | undefined} thrown @param {Point} point */
export function rollsPanel(rolls, thrown, point) {
  const average = rolls.reduce((sum, { dice, best }) => sum + best.equity * (dice[0] === dice[1] ? 1 : 2), 0) / 36;
  const widest = Math.max(0.001, ...rolls.map(({ best }) => Math.abs(best.equity - average)));
  const sorted = [...rolls].sort((one, other) => other.best.equity - one.best.equity);
  const lines = sorted.map(({ dice: [high, low], best }) => {
    const luck = best.equity - average;
    const bar = html("span", {
      class: classes("luck", luck < 0 && "bad"),
      title: `${signed(luck)} against the average`,
    });
    bar.style.setProperty("--share", String(Math.abs(luck) / widest));
    const content = [
      html("b", {}, diceWords({ high, low })),
      html("span", { class: "play" }, best.play || "No move"),
      bar,
      html("span", { class: "equity" }, signed(best.equity)),
    ];
    return { attributes: { class: "roll" }, content, choose: () => point(best) };
  });
  const first = sorted.findIndex(({ dice }) => dice[0] === thrown?.high && dice[1] === thrown?.low);
  return choosable(lines, first);
}
