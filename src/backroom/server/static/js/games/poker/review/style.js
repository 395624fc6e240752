/** The usual figures of a player's style. */

import { html } from "../../../lib/dom.js";
import { counted, percent } from "../../../lib/words.js";

/** @import {PokerStyle, StyleCount} from "../../../lib/api-types.js" */

/** @param {string} name @param {string} figure @param {string} meaning */
const tile = (name, figure, meaning) => html("div", html("dt", name), html("dd", html("strong", figure), meaning));

/** @param {string} name @param {StyleCount} tally @param {string} did @param {string} chance */
const shareTile = (name, { times, chances }, did, chance) =>
  tile(name, chances ? percent(times / chances, 0) : "–", `${did} ${times} of ${counted(chances, chance)}`);

/** @param {PokerStyle} style */
export function styleTiles({ vpip, pfr, three_bet, aggression: { times, chances }, showdowns, showdowns_won }) {
  const moves = `${counted(times, "bet or raise", "bets or raises")} and ${counted(chances, "call")} after the flop`;
  return [
    shareTile("VPIP", vpip, "Put in chips by choice in", "hand"),
    shareTile("PFR", pfr, "Raised before the flop in", "hand"),
    shareTile("Three-bet", three_bet, "Re-raised", "opening raise"),
    tile("Aggression", chances ? (times / chances).toFixed(1) : "–", moves),
    shareTile("Showdowns", showdowns, "Reached one from", "flop"),
    shareTile("Won there", showdowns_won, "Won at", "showdown"),
  ];
}
