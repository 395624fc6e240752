/** Which witness reads the game of each page, and what that game calls a round. */

import { DiceWitness } from "./dice.js";
import { EuchreWitness } from "./euchre.js";
import { PokerWitness } from "./poker.js";
import { VideoPokerWitness } from "./video-poker.js";

/** @import {Table} from "../api.js" */
/** @import {Witness} from "./witness.js" */

/** @param {Pick<Table, "game" | "page" | "options">} table @returns {{witness: Witness, round: string, things: string}} */
export function familyOf({ game, page, options }) {
  if (page === "euchre") return { witness: new EuchreWitness(), round: "Deal", things: "cards" };
  if (page === "poker") return { witness: new PokerWitness(game), round: "Hand", things: "cards" };
  if (page === "video-poker") return { witness: new VideoPokerWitness(options), round: "Hand", things: "cards" };
  return { witness: new DiceWitness(options), round: "Game", things: "dice" };
}
