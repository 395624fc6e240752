/** What every kind of table says about how a side stands. */

import { pips } from "../../board/position.js";
import { settings } from "../../settings.js";
import { earnsHits } from "./variants.js";

/** @import {Table} from "../../api.js" */
/** @import {Position, Side} from "../../board/position.js" */
/** @import {GameEnded, TablesView} from "./shapes.js" */

/** The pip count, and the right to hit where it must be earned. @param {TablesView} view @param {Position} position @param {Side} side */
export function sideDetails({ board }, position, side) {
  return [
    settings.pips && `${pips(position[side])} pips`,
    earnsHits(board.terms.variant) && (position[side].hits ? "may hit" : "no hits yet"),
  ];
}

/** The game that has just ended, until the next one starts. @param {Table<TablesView>} table @returns {GameEnded | null} */
export function gameJustEnded({ view: { last_game, game } }) {
  return last_game?.number === game ? last_game : null;
}
