/** A long rollout is many short ones with different dice, so it shows its progress, can be stopped, and hogs nothing. */

import { sleep } from "../../../lib/api.js";

/** @import {Analysis, KeptRollout, Rolled} from "../../../lib/api-types.js" */
/** @import {Question} from "../links.js" */

/** @typedef {{trials: number, trial_plies: number, truncate: number | null, only?: string[]}} Plan */
/** @typedef {(question: Question) => Promise<Analysis & {trials?: number}>} Ask A review that keeps a rollout counts its trials itself. */

/** @type {Plan} */
export const USUAL_PLAN = { trials: 1296, trial_plies: 0, truncate: null };

export const TRIAL_COUNTS = [144, 360, 1296, 5184];

/** A review keeps a rollout's terms, but not how many trials were asked for at a time. @param {KeptRollout} kept @returns {Plan} */
export function planOf({ trials, trial_plies, truncate }) {
  return { trials: TRIAL_COUNTS.findLast((count) => count <= trials) ?? TRIAL_COUNTS[0], trial_plies, truncate };
}

/** The most trials that the room allows in one question, by the plies of their plays. */
const BATCHES = [72, 18, 2];
/** After so many questions, the rest are spaced out to keep within the room's rate. */
const [UNPACED, PACE_MS] = [18, 300];

/**
 * Yields the result so far after each batch, with the trials that it will have at the end.
 * @param {Ask} ask @param {Question} question @param {Plan} plan @param {Rolled} [earlier] To go on from.
 * @returns {AsyncGenerator<Rolled & {goal: number}>}
 */
export async function* rollOut(ask, question, plan, earlier) {
  const size = BATCHES[plan.trial_plies];
  for (let batch = 1; (batch - 1) * size < plan.trials; batch++) {
    const paced = batch > UNPACED && sleep(PACE_MS);
    const done = earlier?.trials ?? 0;
    const asked = { ...question, ...plan, ...(plan.only && { also: undefined }), trials: size, seed: done, earlier };
    const { trials = done + size, ...analysis } = await ask(asked);
    earlier = { analysis, trials };
    yield { ...earlier, goal: trials + plan.trials - batch * size };
    if (analysis.exact) return;
    await paced;
  }
}
