/** Unpacks the graph of steps that comes with a prompt. `kernel/step_graph.py` says how it is packed. */

import { afterStep, OFF, WAIT } from "./board/position.js";

/** @import {Edge, RefusedStep, Route} from "./api-types.js" */
/** @import {Place, Position, Side} from "./board/position.js" */

/**
 * @typedef {object} PackedGuide
 * @property {number[]} pairings
 * @property {number[]} ends
 * @property {(string | null)[]} choices
 * @property {Record<string, string>} reasons
 * @property {Place | null} hit_goes_to
 */

const [REFUSED, HITS, MAY_HIT_AFTER, VALUE_SHIFT] = [1 << 8, 1 << 9, 1 << 10, 11];

/** It has the shape of the API's guide, but for the nodes' positions. */
export class StepGraph {
  /** @type {Set<number>} The nodes at which the mover has earned the right to hit. */
  #mayHit = new Set();
  #hitGoesTo;

  /** @param {PackedGuide} packed */
  constructor({ pairings, ends, choices, reasons, hit_goes_to }) {
    this.reasons = reasons;
    this.#hitGoesTo = hit_goes_to ?? undefined;
    this.nodes = ends.map((end, node) => {
      const [steps, refused] = [/** @type {Edge[]} */ ([]), /** @type {RefusedStep[]} */ ([])];
      for (const pairing of pairings.slice(ends[node - 1] ?? 0, end)) {
        const [source, die, value] = [pairing & 31, (pairing >> 5) & 7, pairing >> VALUE_SHIFT];
        if (pairing & REFUSED) refused.push([source, die, String(value)]);
        else steps.push([source, Math.max(Math.min(source, WAIT) - die, OFF), die, Boolean(pairing & HITS), value]);
        if (pairing & MAY_HIT_AFTER) this.#mayHit.add(value);
      }
      return { steps, refused, choice: choices[node] };
    });
  }

  /** @param {Position} start @param {Route} route @param {Side} side @param {Edge[]} trail At least one step. */
  positionAfter(start, route, side, trail) {
    const after = trail.reduce((now, [from, to]) => afterStep(now, route, side, { from, to }, this.#hitGoesTo), start);
    const hasMen = after[side].men.some((count, place) => count > 0 && place !== OFF);
    after[side].hits = hasMen && this.#mayHit.has(trail[trail.length - 1][4]);
    for (const { pinned } of after) pinned.sort((one, other) => other - one);
    return after;
  }
}
