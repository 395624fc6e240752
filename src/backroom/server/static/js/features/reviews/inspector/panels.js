/** The inspector's panels: lists of plays, and a cube decision at its own score and at others. */

import { classes, html, svg } from "../../../lib/dom.js";
import { capitalised, percent } from "../../../lib/words.js";
import { cubeDecision, diceWords, signedEquity } from "../words.js";

/** @import {Candidate, Chances, CubeAdvice, CubeAtScore, RollValue, Stage, Stakes, TakePoint} from "../../../lib/api-types.js" */
/** @import {Child} from "../../../lib/dom.js" */

/** @param {Chances} chances @param {number} largest What the variant's largest result counts. */
function odds(chances, largest) {
  const side = (/** @type {string} */ word, /** @type {number[]} */ [any, ...larger]) => [
    html("span", `${word} `, html("b", `${percent(any)}`)),
    ...larger.slice(0, largest - 1).map((chance, size) => {
      const name = html("abbr", { title: size ? "backgammon" : "gammon" }, size ? "bg" : "g");
      return html("span", name, ` ${(100 * chance).toFixed(1)}`);
    }),
  ];
  return html(
    "span.odds",
    ...side("Win", [chances.win, chances.win_gammon, chances.win_backgammon]),
    ...side("Lose", [Math.max(0, 1 - chances.win - chances.draw), chances.lose_gammon, chances.lose_backgammon]),
    chances.draw >= 0.0005 && html("span", `Draw ${percent(chances.draw)}`),
  );
}

/** @param {number | undefined} error */
const margin = (error) => (error ? ` ±${error.toFixed(3)}` : "");

/** @param {string} what */
const columnHeads = (what) =>
  html("div.candidate.heads", html("span", what), html("span.behind", "Difference"), html("span.equity", "Equity"));

/**
 * @typedef {object} Picker
 * @property {string | undefined} picked The name of the line that the reader has picked.
 * @property {(name: string) => void} pick
 * @property {(chosen?: Candidate, made?: Candidate) => void} point
 */

/** @param {{name: string, style: string, content: Child[], point: () => void}[]} lines @param {Picker} picker @param {number} usual */
function choosable(lines, { picked, pick }, usual) {
  const chosen = lines.find(({ name }) => name === picked) ?? lines[usual];
  chosen?.point();
  const items = lines.map((line) => {
    const attributes = { class: line.style, "aria-pressed": String(line === chosen), onclick: () => pick(line.name) };
    return html("li", html("button", attributes, ...line.content));
  });
  return html("ol.plain-list", ...items);
}

/**
 * The plays that only an earlier search has judged come last. They are not measured against those of the rollout.
 * @param {{candidates: Candidate[], earlier: Candidate[]}} lists
 * @param {string | undefined} made @param {number} largest @param {Picker} picker
 */
export function candidatesPanel({ candidates, earlier }, made, largest, picker) {
  const [best] = candidates;
  const rest = earlier.filter((each) => !candidates.some(({ play }) => play === each.play));
  const all = [...candidates, ...rest];
  const played = all.find(({ play }) => play === made);
  const isMixed = all.some(({ error }) => error !== undefined);
  /** @param {Candidate} candidate */
  const how = (candidate) => {
    const { error, plies } = candidate;
    if (error === undefined) return (isMixed || plies < best.plies) && `${isMixed ? "searched, " : ""}${plies}-ply`;
    return `${rest.includes(candidate) ? "deep" : "rolled out"}${margin(error)}`;
  };
  const lines = all.map((candidate) => ({
    name: candidate.play,
    style: classes("candidate", candidate === played && "made"),
    content: [
      html(
        "span.choice",
        html("span.play", candidate.play || "No move"),
        candidate === played && html("span.badge", "played"),
        how(candidate) && html("small", how(candidate)),
      ),
      html(
        "span.behind",
        candidate !== best && !rest.includes(candidate) && signedEquity(candidate.equity - best.equity),
      ),
      html("span.equity", signedEquity(candidate.equity)),
      odds(candidate.chances, largest),
    ],
    point: () => picker.point(candidate, candidate === played ? undefined : played),
  }));
  return [columnHeads("Play"), choosable(lines, picker, 0)];
}

/** Each throw beside the average one, best first. @param {RollValue[]} rolls @param {Stage | undefined} thrown @param {Picker} picker */
export function rollsPanel(rolls, thrown, picker) {
  const average = rolls.reduce((sum, { dice, best }) => sum + best.equity * (dice[0] === dice[1] ? 1 : 2), 0) / 36;
  const widest = Math.max(0.001, ...rolls.map(({ best }) => Math.abs(best.equity - average)));
  const sorted = [...rolls].sort((one, other) => other.best.equity - one.best.equity);
  const lines = sorted.map(({ dice: [high, low], best }) => {
    const luck = best.equity - average;
    const width = 1 + (35 * Math.abs(luck)) / widest;
    const bar = svg(
      "svg.luck",
      { viewBox: "-36 0 72 10", class: luck < 0 && "bad" },
      svg("title", `${signedEquity(luck)} against the average`),
      svg("rect", { x: luck < 0 ? -width : 0, width, height: 10, rx: 2 }),
    );
    const content = [
      html("b", diceWords({ high, low })),
      html("span.play", best.play || "No move"),
      bar,
      html("span.equity", signedEquity(best.equity)),
    ];
    return { name: diceWords({ high, low }), style: "roll", content, point: () => picker.point(best) };
  });
  const first = sorted.findIndex(({ dice }) => dice[0] === thrown?.high && dice[1] === thrown?.low);
  return choosable(lines, picker, first);
}

/** @param {CubeAdvice} cube @param {string | undefined} made @param {number} largest @param {Stakes} stakes */
export function cubePanel(cube, made, largest, stakes) {
  const { no_double, take, verdict, chances, take_point, errors } = cube;
  const { doubles, beavers, passes } = cubeDecision(cube, stakes);
  const answer = beavers ? "beaver" : "take";
  const options = [
    { label: "No double", equity: no_double, error: errors?.[0], kinds: ["hold"] },
    { label: `Double, ${answer}`, equity: take, error: errors?.[1], kinds: [answer] },
    { label: "Double, pass", equity: 1, kinds: ["drop"] },
  ];
  const ifDoubled = options[passes ? 2 : 1];
  ifDoubled.kinds.push("double");
  const right = doubles ? ifDoubled : options[0];
  const lines = (take_point ? options : [right]).map((option) =>
    html(
      "li",
      { class: classes("candidate", option === right && "right") },
      html(
        "span.choice",
        html("span.play", option.label),
        option.kinds.includes(made ?? "") && html("span.badge", "played"),
        html("small", margin(option.error)),
      ),
      html("span.behind", option !== right && signedEquity(option.equity - right.equity)),
      html("span.equity", signedEquity(option.equity)),
    ),
  );
  return [
    html("h3.cube-verdict", { id: "verdict" }, capitalised(verdict)),
    columnHeads("Action"),
    html("ul.plain-list", ...lines),
    html("p.note", odds(chances, largest)),
    take_point && html("p.note", { id: "take-point" }, takePointWords(take_point, 1 - chances.win - chances.draw)),
  ];
}

/** @param {TakePoint} point @param {number} chance The taker's. */
function takePointWords({ live, dead }, chance) {
  const without = dead - live > 0.002 ? `, or ${percent(dead)} if he could never redouble` : "";
  return `The take point is ${percent(live)}${without}, gammons included. The taker wins ${percent(Math.max(chance, 0))}.`;
}

/** @param {CubeAdvice} cube @param {Stakes} stakes */
function shortVerdict(cube, stakes) {
  const { doubles, tooGood, passes } = cubeDecision(cube, stakes);
  if (!cube.take_point) return ["barred", "–"];
  if (!doubles) return tooGood ? ["too-good", "Too good"] : ["hold", "No"];
  return passes ? ["pass", "Pass"] : ["take", "Take"];
}

/** @param {CubeAtScore[]} scores @param {Stakes} stakes */
export function scoresPanel([money, ...scores], stakes) {
  const needs = (/** @type {number} */ side) => [...new Set(scores.map(({ away }) => away?.[side]))];
  const cell = (/** @type {CubeAtScore} */ { away, cube }) => {
    const [tone, word] = shortVerdict(cube, stakes);
    const title = `${capitalised(cube.verdict)}: no double ${signedEquity(cube.no_double)}, taken ${signedEquity(cube.take)}`;
    return html("td", { class: classes(tone, String(away) === String(stakes.away) && "here"), title }, word);
  };
  const row = (/** @type {number | undefined} */ mine) =>
    html("tr", html("th", { scope: "row" }, mine), ...scores.filter(({ away }) => away?.[0] === mine).map(cell));
  return [
    html("h3.cube-verdict", `For money: ${money.cube.verdict}`),
    html(
      "table.scores",
      html("caption", "Points needed: the doubler's down the side, the opponent's across"),
      html("tr", html("td"), ...needs(1).map((theirs) => html("th", { scope: "col" }, theirs))),
      ...needs(0).map(row),
    ),
    html("p.note", "Take and Pass are both doubles. An opponent who needs 1 is past the Crawford game."),
  ];
}
