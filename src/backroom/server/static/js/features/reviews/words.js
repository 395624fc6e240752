/** Figures and actions in words. */

import { disc } from "../../games/backgammon/board/men.js";
import { html } from "../../lib/dom.js";
import { signed } from "../../lib/words.js";

/** @import {Side} from "../../games/backgammon/board/position.js" */
/** @import {CubeAdvice, MatchAction, ReviewView, Stage, Stakes} from "../../lib/api-types.js" */

/** @typedef {"played_as" | "second_looks"} Kept */
/** @typedef {Omit<ReviewView, "id" | "table" | "created" | Kept> & Partial<Pick<ReviewView, Kept>>} Summary Also of a review in a file. */

/** @type {Record<string, string>} */
const CUBE_WORDS = {
  hold: "No double",
  double: "Doubles",
  take: "Takes",
  drop: "Passes",
  beaver: "Beavers",
  "take-beaver": "Takes the beaver",
  "drop-beaver": "Passes the beaver",
};

export const MARK_SIGNS = { doubtful: "?!", error: "?", blunder: "??" };

/** @param {number | null} pr */
export const rating = (pr) => pr?.toFixed(1) ?? "–";

/** @param {{high: number, low: number}} stage */
export const diceWords = ({ high, low }) => `${high}-${low}`;

/** @param {Side} side */
export const sideDisc = (side) => disc(side ? "dark" : "light");

/** @param {MatchAction} action */
export function actionWords({ kind, stage, play, after }) {
  if (!stage) return CUBE_WORDS[kind];
  if (kind === "name") return `Names ${diceWords(stage)}`;
  return play || (after ? "No move" : "No play recorded");
}

/** @param {Summary} summary */
export const matchTitle = ({ players }) => players.map(({ name }) => name).join(players.length > 2 ? ", " : " v ");

/** @param {number} length */
export const lengthWords = (length) => (length ? `Match to ${length}` : "Money play");

/** A table counts money play as gains and losses, which are told by who is ahead. @param {{name: string, score: number}[]} players */
export function scoreWords(players) {
  const scores = players.map(({ score }) => score);
  const best = Math.max(...scores);
  if (scores.length === 2 && Math.min(...scores) >= 0) return scores.join("–");
  const leaders = players.filter(({ score }) => score === best).map(({ name }) => name);
  return leaders.length === players.length ? "Level" : `${leaders.join(" and ")} ${signed(best)}`;
}

/** @param {number[]} dice @returns {Stage} */
export function stageOf(dice) {
  return {
    high: Math.max(...dice),
    low: Math.min(...dice),
    steps: dice[0] === dice[1] ? 4 : 2,
    kind: "roll",
    first_throw: false,
  };
}

/** The same men with the other side first. @param {string} position */
export const swapSides = (position) => position.split(" | ").reverse().join(" | ");

/** @param {number} equity */
export const signedEquity = (equity) => signed(equity, 3);

/** As in the engine's answers.py. */
const [CLOSE, TOO_GOOD_BY] = [1e-6, 0.005];

/** What a cube's equities call for. A beaver is right just where the taker is the favourite. @param {CubeAdvice} cube @param {Stakes} stakes */
export function cubeDecision({ no_double, take, take_point, errors }, { beaver, away, cube, limit }) {
  const passes = take >= 1;
  const margin = passes ? Math.max(TOO_GOOD_BY, 2 * (errors?.[0] ?? 0)) : CLOSE;
  const doubles = Boolean(take_point) && Math.min(take, 1) >= no_double - margin;
  const beavers = Boolean(take_point) && beaver && !away && take < 0 && 4 * cube <= (limit ?? Infinity);
  return { doubles, tooGood: !doubles && no_double > 1, beavers, passes };
}

/** A player's own note, if it has anything in it. @param {{text: string, tags: string[]}} note */
export const noteShown = ({ text, tags }) =>
  (text !== "" || tags.length > 0) &&
  html("p.own-note", text !== "" && html("span", text), ...tags.map((tag) => html("span.badge", tag)));

/** @param {number | "deep"} depth */
export const depthWords = (depth) => (depth === "deep" ? "Deep" : `${depth}-ply`);

export const GROWING_STAKE = "Each later 2-1 doubles the stake, so equities run large.";
