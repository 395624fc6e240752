/** Where a position can be taken: to the engine, to the analysis board, or to a table against the bot. */

import { once } from "../../lib/dialogs.js";
import { html } from "../../lib/dom.js";
import { identify, requestAsPlayer } from "../../lib/identity.js";
import { openTable } from "../../lib/receipts.js";
import { VARIANTS } from "./variants.js";

/** @import {Side} from "../../games/backgammon/board/position.js" */
/** @import {Analysis, Question as WholeQuestion, Stage, Stakes} from "../../lib/api-types.js" */

/** @typedef {WholeQuestion["ask"]} Topic */
/** @typedef {Pick<WholeQuestion, "variant"> & Partial<Pick<WholeQuestion, "triple" | "bar_first" | "per_man">>} Rules */
/** @typedef {Rules & {position: string, stakes: Stakes, stage?: Stage, also?: string}} Subject A position, the mover first. */
/** @typedef {"plies" | "level" | "only" | "trials" | "trial_plies" | "truncate" | "seed" | "earlier"} Effort */
/** @typedef {Subject & Pick<WholeQuestion, "ask"> & Partial<Pick<WholeQuestion, Effort>>} Question */

export const LONGEST_MATCH = 25;

/** In the match itself, or else in the shortest that has this score. @param {Stakes} stakes @param {number} matchLength */
function scoreOf({ away }, matchLength) {
  const length = away ? Math.max(...away, matchLength <= LONGEST_MATCH ? matchLength : 0) : 0;
  return { length, score: away?.map((points) => length - points) ?? [0, 0] };
}

/** It leaves out whatever is as usual. @param {Record<string, unknown>} fields */
export function analysisAddress(fields) {
  const isUsual = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    name === "doublings"
      ? value == null
      : !value || ["standard", "home", "centre", "0,0"].includes(String(value)) || (name === "cube" && value === 1);
  const given = Object.entries(fields).filter(([name, value]) => !isUsual(name, value));
  return `/analysis?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {Subject} subject @param {Side} mover @param {number} matchLength */
export function analysisLink({ stakes, stage, also, ...rest }, mover, matchLength) {
  const { away, limit: cube_limit, ...cube } = stakes;
  const dice = stage && `${stage.high}${stage.low}`;
  const later = stage && stage.kind !== "roll" && `${stage.kind},${stage.steps}`;
  return analysisAddress({
    ...rest,
    dice,
    stage: later,
    ...cube,
    cube_limit,
    ...scoreOf(stakes, matchLength),
    mover_on_top: mover === 1,
  });
}

/** The visitor plays the side on roll. @param {Subject} subject @param {number} matchLength */
async function playOn({ variant, triple, bar_first, per_man, position, stakes, stage }, matchLength) {
  const { length, score } = scoreOf(stakes, matchLength);
  const cube = { value: stakes.cube, owner: { centre: null, mover: 0, opponent: 1 }[stakes.owner] };
  const resume = {
    turn: 0,
    dice: stage && [stage.high, stage.low],
    cube,
    score,
    crawford: stakes.crawford && score.some((points) => points < length - 1),
  };
  const cubeRules = VARIANTS[variant].cube && { cube: !stakes.cubeless, jacoby: stakes.jacoby, beaver: stakes.beaver };
  const rules = { triple, bar_first, per_man, max_doublings: length ? null : stakes.doublings, ...cubeRules };
  const options = { position, resume, length, rounds: length ? 0 : 1, ...rules };
  await identify();
  await openTable("/tables", { game: variant, seats: ["me", "bot"], options });
}

/** @param {Question} question @returns {Promise<Analysis>} */
export const askEngine = (question) => requestAsPlayer("POST", "/analysis", question);

/** A table can take up a throw, but not one of its later stages. @param {Subject} subject @param {number} matchLength */
export function playOnButton(subject, matchLength) {
  const button = { class: "button", id: "play-on", title: "Against the bot" };
  const canPlayOn = !subject.stage || subject.stage.kind === "roll";
  return canPlayOn && html("button", { ...button, onclick: once(() => playOn(subject, matchLength)) }, "Play on");
}

const LARGEST_FILE = 8 * 1024 * 1024;

/** @param {string} path @param {Blob} file @param {Record<string, string>} query */
export async function sendFile(path, file, query) {
  if (file.size > LARGEST_FILE) throw new Error("A file is at most 8 MB.");
  return requestAsPlayer("POST", `${path}?${new URLSearchParams(query)}`, file);
}

/** Goes to the analysis board, set as a position's file has it. @param {Blob} file @param {Record<string, string>} query */
export async function openPosition(file, query) {
  const { variant, setting } = await sendFile("/analysis/file", file, query);
  location.assign(analysisAddress({ variant, ...setting, dice: setting.dice?.join("") }));
}
