/** What the rounds prove to this browser, given the receipts that it kept. */

import { demand } from "./witness.js";

/** @import {TableEvent} from "../api.js" */
/** @import {Draw, Round} from "./audit.js" */
/** @typedef {"yours" | "others" | "untouched"} Standing Whose nonce a draw is known to depend on. */
/** @typedef {Record<string, string[]>} Receipts Nonces, by the commitment that was known when they were sent. */

/** @param {Draw} draw @param {Round} round @param {Receipts} receipts @returns {Standing} */
export function standingOf({ nonces }, { commitment }, receipts) {
  if (nonces.some((nonce) => receipts[commitment]?.includes(nonce))) return "yours";
  return nonces.length ? "others" : "untouched";
}

/** A resumed game's throw of no dice is left out. @param {Round} round */
export const realDraws = ({ draws }) => draws.filter(({ dice }) => dice?.length !== 0);

/** Throws a `Mismatch` if the room has changed its word. @param {Round[]} rounds @param {TableEvent[]} events @param {Receipts} receipts */
export function weigh(rounds, events, receipts) {
  const logged = new Set(events.flatMap(({ commitment, nonce }) => [commitment, nonce]));
  for (const commitment of Object.keys(receipts))
    demand(logged.has(commitment), `This browser was shown the commitment ${commitment}, which the record lacks.`);
  const draws = rounds.flatMap(realDraws);
  const standings = rounds.flatMap((round) => realDraws(round).map((draw) => standingOf(draw, round, receipts)));
  const count = (/** @type {Standing} */ standing) => standings.filter((each) => each === standing).length;
  const sent = rounds.flatMap(({ commitment }) => receipts[commitment] ?? []);
  return {
    throws: draws.filter(({ dice }) => dice).length,
    deals: draws.filter(({ cards }) => cards).length,
    yours: count("yours"),
    others: count("others"),
    untouched: count("untouched"),
    receipts: sent.length,
    missingNonces: sent.filter((nonce) => !logged.has(nonce)).length,
    unopenedCards: draws.flatMap(({ cards = [] }) => cards).filter((card) => !card).length,
    setByHand: events.some(({ set_up }) => set_up),
  };
}

/** @typedef {ReturnType<typeof weigh>} Findings */
