/** What the shared pages need to know of euchre. */

import { named } from "../../lib/forms.js";
import { counted, titled } from "../../lib/words.js";

/** @import {Family, Options} from "../../lib/catalogue.js" */

/** @param {Options} options */
const hasTarget = ({ deals }) => !deals;

/** @type {Partial<Family>} */
export default {
  fields: (room) => ({
    scoring: {
      label: "Scoring",
      hint: "House pays more for going alone, and to defenders who take all five.",
      choices: named(["house", "standard"], titled),
      houseRule: true,
      foremost: true,
    },
    target: { label: "Game to", choices: named([5, 7, 10, 11, 15, 21]), foremost: true, applies: hasTarget },
    deals: {
      label: "Fixed deals",
      hint: "The game is so many deals, whatever the score, and can be drawn.",
      choices: named([0, 4, 8, 12, 16], { 0: "No" }),
    },
    stick_the_dealer: {
      label: "Stick the dealer",
      hint: "If all others pass twice, he must name trump.",
      houseRule: true,
    },
    defend_alone: {
      label: "Defend alone",
      hint: "One defender may take on a lone maker, for 4 points.",
      houseRule: true,
    },
    canadian_loner: {
      label: "Canadian loner",
      hint: "The dealer's partner may order it up only alone.",
      houseRule: true,
    },
    farmers_hand: { label: "Farmer's hand", hint: "Only nines and tens may ask for a new deal." },

    ...room,
    stakes: { ...room.stakes, applies: () => false },
  }),
  quickPairings: [{ game: "euchre", options: { action_seconds: 60 }, players: 4 }],
  matchLengths: [5, 7, 10, 11, 15],
  formatWords: ({ target, deals }) => (deals ? counted(deals, "deal") : `Game to ${target}`),
  timeOutRule: () =>
    "When time runs out, the room passes or plays a card. The third time concedes the game. Between deals, the next one starts when the countdown ends.",
  timeOutEffect([next, then]) {
    if (next !== "turn_missed") return "so play goes on";
    return then === "conceded" ? "for the third time" : "so the room took that turn";
  },
  chance: { round: "Deal", things: "cards" },
};
