/** A reviewed game as the moments that one steps through, each with what the board and the inspector show. */

import { other } from "../../../games/backgammon/board/position.js";
import { html } from "../../../lib/dom.js";
import { capitalised, counted } from "../../../lib/words.js";
import { planOf } from "../inspector/rollout.js";
import { actionWords, depthWords, diceWords, GROWING_STAKE, signedEquity, swapSides } from "../words.js";

/** @import {Side} from "../../../games/backgammon/board/position.js" */
/** @import {Analysis, GameReview, Judgement, MatchAction, MatchGame} from "../../../lib/api-types.js" */
/** @import {Case, Finding} from "../inspector/inspector.js" */
/** @import {BoardState} from "../study-board.js" */

/** @typedef {{index: number, action: MatchAction, found: Judgement, mover: Side, findings: Case["findings"], cubeIndex: number}} Moment
 * `cubeIndex` is of the action that its cube's analysis belongs to. */

const ANSWERS = ["take", "drop", "beaver"];
const JOKER = 0.3;

/** A second look that has no error was a solved bear-off. @param {Analysis} analysis @param {Judgement} found @param {number} plies @returns {Finding} */
function findingOf(analysis, { deep, plies: searched, rollout: kept }, plies) {
  const errors = analysis.cube?.errors ?? analysis.candidates?.flatMap(({ error }) => error ?? []) ?? [];
  const exact = errors.length > 0 && errors.every((error) => error === 0);
  const rollout = kept && { analysis: kept.analysis, trials: kept.trials, goal: kept.trials, plan: planOf(kept) };
  return { analysis: { ...analysis, exact }, depth: deep ? "deep" : (searched ?? plies), rollout };
}

/** An obvious choice not to double is no moment of its own, but is shown with the play that follows. @param {GameReview} review */
export function momentsOf({ game, judgements, plies }) {
  return game.actions.flatMap((action, index) => {
    const found = judgements[index];
    if (action.kind === "hold" && !found.counts && !found.deep && !found.plies) return [];
    const followsHold = action.dice && game.actions[index - 1]?.kind === "hold";
    const cubeIndex = followsHold ? index - 1 : index;
    const cube = judgements[cubeIndex];
    /** @type {Case["findings"]} */
    const findings = {};
    if (cube.cube) findings.cube = findingOf({ cube: cube.cube }, cube, cube.cube.plies ?? 0);
    if (found.candidates)
      findings[action.kind === "name" ? "name" : "plays"] = findingOf({ candidates: found.candidates }, found, plies);
    return [
      {
        index,
        cubeIndex,
        action,
        found,
        findings,
        mover: ANSWERS.includes(action.kind) ? other(action.side) : action.side,
      },
    ];
  });
}

/** Hands on to a game's newer moments whatever the reader has asked about them. @param {Moment[]} older @param {Moment[]} newer */
export function keepAsked(older, newer) {
  for (const { findings, index } of older) {
    const asked = Object.entries(findings).filter(([, finding]) => finding.asked);
    Object.assign(newer.find((moment) => moment.index === index)?.findings ?? {}, Object.fromEntries(asked));
  }
}

/** @param {MatchGame} game @param {Moment | undefined} moment None for the end of the game. @returns {BoardState} */
export function boardStateOf({ terms, crawford, actions, start }, moment) {
  const action = moment?.action ?? actions.at(-1);
  const cube = terms.cube && !crawford ? (action?.cube ?? { value: 1, owner: null }) : null;
  const { variant } = terms;
  if (!moment) return { variant, cube, mover: null, position: action?.after ?? action?.position ?? start };
  const { kind, stage, position, side } = moment.action;
  const offered = cube && ANSWERS.includes(kind) && { ...cube, value: 2 * cube.value, offeredTo: side };
  return { variant, position, mover: moment.mover, stage: kind === "play" ? stage : null, cube: offered || cube };
}

/** @param {Moment} moment @param {string} name @param {boolean} hasLooksToCome In its game. */
export function headingOf({ action, found }, name, hasLooksToCome) {
  const dice = action.kind === "play" && action.stage ? `${diceWords(action.stage)}: ` : "";
  const luck = found.luck ?? 0;
  const luckWord = Math.abs(luck) < JOKER ? "Luck" : luck > 0 ? "Lucky throw" : "Unlucky throw";
  const looked = basisWords(found) || (found.mark && hasLooksToCome && "A deeper look is on its way.");
  const grows = Boolean(found.stakes?.doublings) && !found.stakes?.away;
  return [
    html("p.soft", name, found.luck !== undefined && ` · ${luckWord} ${signedEquity(luck)}`),
    html("h2", { id: "deed" }, dice + actionWords(action)),
    html("p", { class: `judged ${found.mark ?? ""}`, id: "judged" }, judgedWords(action, found)),
    looked && html("p.soft", { id: "looked" }, looked),
    grows && html("p.soft", { id: "growth" }, `${GROWING_STAKE} Losses are scaled back to a usual game's.`),
    found.remark && html("p.remark", { id: "remark" }, found.remark),
  ];
}

/** @param {Judgement} found */
function basisWords({ trials, deep, plies }) {
  if (trials) return `Judged by a rollout of ${counted(trials, "trial")}.`;
  return deep ? "Judged again by a short rollout." : plies && `Judged again at ${depthWords(plies)}.`;
}

/** @param {MatchAction} action @param {Judgement} found */
function judgedWords({ stage, after }, { mark, loss, counts, made, candidates, stakes }) {
  if (mark) return `${capitalised(mark)}: it gives up ${loss?.toFixed(3)}`;
  if (counts) return loss && loss >= 0.0005 ? `Close to the best: ${signedEquity(-loss)}` : "The best choice";
  if (!stakes) return "Not judged";
  if (stage && made === undefined) return after ? "An illegal play, which is not counted" : "Not counted";
  return candidates?.length === 1 ? "There was no choice" : "It makes no difference";
}

/** @param {MatchGame} game @param {Moment} moment @returns {Omit<Case, "heading" | "links"> | null} */
export function caseOf({ terms: { variant, triple, bar_first, per_man } }, { action, found, mover, findings }) {
  const topic = action.kind === "name" ? "name" : action.stage ? "plays" : "cube";
  if (!found.stakes || !findings[topic]) return null;
  const played = found.made === undefined ? undefined : found.candidates?.[found.made];
  const position = mover ? swapSides(action.position) : action.position;
  const thrown = topic === "plays" && { stage: action.stage, also: played?.after };
  const subject = { variant, triple, bar_first, per_man, position, stakes: found.stakes, ...thrown };
  return { subject, topic, findings, made: action.stage ? played?.play : action.kind };
}
