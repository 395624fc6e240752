/** A table's log, cut into hands, and each hand into the moments that the replayer stops at. */

import { narrate } from "../narration.js";
import { advance, EMPTY_SCENE } from "../scene.js";

/** @import {TableEvent} from "../../api.js" */
/** @import {Company, Line} from "../narration.js" */
/** @import {Scene} from "../scene.js" */
/** @typedef {{number: number, events: TableEvent[], end: Scene}} Hand */
/** @typedef {{scene: Scene, lines: Line[], seat?: number}} Moment `seat` has just acted. */

const STOPS = ["acted", "bet_returned", "board_dealt", "cards_shown", "mucked", "equities_figured", "pot_awarded"];
const BESIDE_THE_HAND = ["joined", "left", "topped_up", "sat_out", "sat_in"];

/** Those that are finished. @param {TableEvent[]} log @returns {Hand[]} */
export function handsOf(log) {
  const hands = [];
  let events = [];
  for (const event of log) {
    if (event.type === "hand_started") events = [];
    if (!BESIDE_THE_HAND.includes(event.type)) events.push(event);
    if (event.type === "hand_ended")
      hands.push({ number: event.number, events: [...events], end: events.reduce(advance, EMPTY_SCENE) });
  }
  return hands;
}

/** The first is the deal. @param {Hand} hand @param {Company} company @returns {Moment[]} */
export function momentsOf({ events, end }, company) {
  /** @type {Moment[]} */
  const moments = [{ scene: EMPTY_SCENE, lines: [] }];
  let scene = EMPTY_SCENE;
  /** @type {Line[]} */
  let lines = [];
  for (const event of events) {
    if (moments.length === 1 && (STOPS.includes(event.type) || event.type === "hand_ended"))
      moments[0] = { scene, lines: lines.splice(0) };
    scene = advance(scene, event);
    const line = narrate(event, scene, company);
    if (line) lines.push(line);
    if (STOPS.includes(event.type) || (event.void && lines.length))
      moments.push({ scene, lines: lines.splice(0), seat: event.type === "acted" ? event.seat : undefined });
  }
  moments[moments.length - 1].scene = end;
  return moments;
}
