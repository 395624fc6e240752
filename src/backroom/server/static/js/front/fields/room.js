/** The options that every table has. `clock` is the form's own, and says which of the room's clocks is asked for. */

import { CHIP, formatChips } from "../../chips.js";
import { durationWords } from "../../terms.js";
import { named } from "./choices.js";

/** @import {Plan} from "../plan.js" */
/** @import {OptionField, Options} from "./choices.js" */

const CLOCKS = { move: "Per move", bank: "Match clock", days: "By days", none: "None" };

/** @param {string} clock @returns {(options: Options, plan: Plan) => boolean} */
const onClock = (clock) => (options, plan) => plan.withPeople && options.clock === clock;

/** @type {Record<string, OptionField>} */
export const ROOM_FIELDS = {
  clock: {
    label: "Clock",
    applies: (_, plan) => plan.withPeople,
    usual: () => "move",
    adapt: ({ hasBoard }) => ({ choices: named(hasBoard ? Object.keys(CLOCKS) : ["move", "days", "none"], CLOCKS) }),
    foremost: true,
  },
  action_seconds: {
    label: "Time for a move",
    choices: named([15, 30, 60, 180, 600], durationWords),
    applies: onClock("move"),
    usual: ({ hasBoard }) => (hasBoard ? 600 : 60),
    foremost: true,
  },
  bank_seconds: {
    label: "Each player's bank",
    choices: named([60, 120, 300, 600, 1200, 1800], durationWords),
    applies: onClock("bank"),
    usual: () => 600,
    foremost: true,
  },
  delay_seconds: {
    label: "Delay",
    hint: "Free time in every turn, before the bank runs.",
    choices: named([5, 8, 12, 15, 20, 30], durationWords),
    applies: onClock("bank"),
    foremost: true,
  },
  days_per_move: {
    label: "Days for a move",
    choices: named([1, 2, 3, 5, 7, 14]),
    applies: onClock("days"),
    usual: () => 3,
    foremost: true,
  },
  rated: {
    label: "Rated",
    hint: "The result moves everybody's rating.",
    applies: (options, plan) => plan.withPeople && options.length !== 0 && options.format !== "ring",
    foremost: true,
  },
  stakes: {
    label: "For stakes",
    hint: "With the club's play chips, from your own account.",
    applies: (_, { game, company }) =>
      company !== "me" && ["stake", "big_blind", "coin"].some((name) => name in game.options),
    foremost: true,
  },
  stake: {
    label: "Chips a point",
    choices: named([10, 50, 100, 500, 1000, 2500, 10000], formatChips),
    applies: (options, { company }) => company !== "me" && Boolean(options.stakes),
    usual: () => CHIP,
    adapt: ({ options }) => (options.length ? { label: "Chips for the match" } : {}),
    foremost: true,
  },
  private: {
    label: "Private",
    hint: "Not listed, and nobody may watch. Only the link gives a seat.",
    applies: (_, { company }) => company !== "pair",
  },
};
