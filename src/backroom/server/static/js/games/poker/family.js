/** What the shared pages need to know of poker. */

import { formatChips } from "../../lib/chips.js";
import { named } from "../../lib/forms.js";
import { capitalised, titled } from "../../lib/words.js";
import { scheduleEditor, scheduleWords } from "./schedule-editor.js";

/** @import {Family, Options} from "../../lib/catalogue.js" */

const inRing = (/** @type {Options} */ options) => options.format === "ring";
const inSitAndGo = (/** @type {Options} */ options) => options.format === "sit-and-go";
const byTheClock = (/** @type {Options} */ options) => inSitAndGo(options) && Boolean(options.schedule);

/** By the type of the event that follows one. @type {Record<string, string>} */
const AFTER_A_TIME_OUT = {
  sat_out: "so that seat sits out",
  went_on: "so play goes on",
  runs_chosen: "so it is run once",
  game_chosen: "so the game stays the same",
  rebuy_declined: "so there is no rebuy",
};

/** @param {number} big @param {number} [small] */
const blindsWords = (big, small) => `${formatChips(small || Math.floor(big / 2))}/${formatChips(big)}`;

/** @type {Partial<Family>} */
export default {
  fields: (room) => ({
    format: {
      label: "Format",
      choices: named(["ring", "sit-and-go"], { ring: "Ring game", "sit-and-go": "Sit-and-go" }),
      foremost: true,
    },
    betting: {
      label: "Betting",
      choices: named(["no-limit", "pot-limit", "limit"], capitalised),
      foremost: true,
    },
    big_blind: {
      label: "Blinds",
      choices: named([10, 50, 100, 200, 400, 1000], (big) => blindsWords(big)),
      applies: inRing,
      foremost: true,
    },
    small_blind: { label: "Small blind", applies: () => false }, // the room makes it half the big one
    entry: {
      label: "Entry",
      choices: named([100, 500, 1000, 2500, 10000], formatChips),
      applies: inSitAndGo,
      foremost: true,
    },
    schedule: {
      label: "Levels",
      choices: [["", "By hands"]],
      editor: scheduleEditor,
      inWords: scheduleWords,
      applies: inSitAndGo,
      foremost: true,
    },
    dealers_choice: {
      label: "Dealer's choice",
      hint: "From the second hand on, players take turns to name hold'em, Omaha or Omaha hi-lo.",
    },
    straddle: { label: "Straddles", hint: "The player left of the big blind may post twice as much.", applies: inRing },
    run_twice: { label: "Run it twice", hint: "Players who are all in may agree on two boards.", applies: inRing },
    rebuys: { label: "Rebuys for each player", choices: named([0, 1, 2, 3, 10], { 0: "None" }), applies: inSitAndGo },
    late_entry: {
      label: "Late entry",
      hint: "Start with empty seats, and others may take them.",
      applies: (options, { withPeople }) => withPeople && inSitAndGo(options) && !options.rated,
    },
    open_levels: {
      label: "Levels of rebuys and late entry",
      choices: named([1, 2, 3, 4, 6, 8]),
      applies: (options) => inSitAndGo(options) && Boolean(options.rebuys || options.late_entry),
    },
    ante: {
      label: "Ante",
      choices: named([0, 5, 10, 25, 100], (ante) => (ante ? formatChips(ante) : "None")),
      applies: (options) => !byTheClock(options),
    },
    big_blind_ante: {
      label: "Only the big blind antes",
      applies: (options) => Boolean(options.ante) || byTheClock(options),
    },
    least_buy_in: { label: "Least buy-in, in big blinds", choices: named([10, 20, 40, 100]), applies: inRing },
    most_buy_in: { label: "Most buy-in, in big blinds", choices: named([100, 200, 500, 1000]), applies: inRing },
    starting_stack: { label: "Stacks, in big blinds", choices: named([25, 50, 75, 150]), applies: inSitAndGo },
    level_hands: {
      label: "Hands before the blinds rise",
      choices: named([5, 10, 15, 25]),
      applies: (options) => inSitAndGo(options) && !options.schedule,
    },
    prizes: {
      label: "Prizes",
      hint: "Usually one is paid, two from five players, and three from seven. The last is never paid.",
      choices: named(["usual", "winner-takes-all", "top-two", "top-three"], titled),
      applies: inSitAndGo,
    },

    rounds: { label: "Hands", choices: named([10, 25, 100, 0], { 0: "No end" }), applies: inRing },
    ...room,
    rated: { ...room.rated, applies: (options, { withPeople }) => withPeople && inSitAndGo(options) },
  }),
  usualPlayers: 6,
  quickPairings: [
    { game: "holdem", options: { action_seconds: 30 }, players: 6, casual: true },
    { game: "holdem", options: { action_seconds: 30, format: "sit-and-go" }, players: 2, title: "Heads-up" },
  ],
  formatWords: ({ betting, format, big_blind, small_blind, schedule, dealers_choice }) =>
    `${capitalised(betting)} ${format === "ring" ? blindsWords(big_blind, small_blind) : format}` +
    (schedule ? " by the clock" : "") +
    (dealers_choice ? ", dealer's choice" : ""),
  timeOutRule: () => "When time runs out, the room checks if it can, or else folds.",
  timeOutEffect: ([next]) => AFTER_A_TIME_OUT[next] ?? "so the room checked or folded",
};
