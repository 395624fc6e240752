/** What is asked to make a tournament's plan: only what its game, its format and its place leave open. */

import { FIELDS } from "../front/fields.js";
import { clockWords, durationWords } from "../terms.js";
import { FORMATS } from "./words.js";

/** @import {Game} from "../api.js" */
/** @import {Field, Value} from "../forms.js" */
/** @import {Plan} from "./shapes.js" */
/** @typedef {Record<string, any>} Answers */
/** @typedef {Record<string, Field | false>} Questions */

const HOUSE_RULES = ["cube", "touch_move", "scoring", "stick_the_dealer", "defend_alone", "canadian_loner"];
/** @type {Record<string, string>} */
const FORMAT_HINTS = {
  knockout: "Lose, and you are out. Up to 128 entrants.",
  league: "Everybody plays everybody. Up to 20 entrants.",
  swiss: "Everybody plays each round, against somebody on the same score.",
};
const CLOCKS = [
  { action_seconds: 180, bank_seconds: 0, days_per_move: 0 },
  { bank_seconds: 600, delay_seconds: 12, days_per_move: 0 },
  { bank_seconds: 1200, delay_seconds: 12, days_per_move: 0 },
  { bank_seconds: 0, days_per_move: 1 },
];
const MINUTES_TO_SIT_DOWN = [2, 5, 10, 30, 1440, 10080];

/** @param {Game} game */
const houseRules = (game) => HOUSE_RULES.filter((name) => (game.options[name] ?? null) !== null);

/** @param {Game} game @returns {[Value, string][]} */
function lengthChoices({ option_schema, options }) {
  /** @type {number[]} */
  const lengths = option_schema.length?.enum ?? ("target" in options ? [5, 7, 10, 11, 15] : [1, 3, 5, 7, 9, 11, 13]);
  return [[null, "Same"], ...lengths.map((length) => /** @type {[Value, string]} */ ([length, `${length}`]))];
}

/** @param {Game} game @param {Answers} answers @param {boolean} mayRate @returns {Questions[]} The first are the foremost. */
export function questions(game, { format, on_boards, consolation }, mayRate) {
  const [isKnockout, choices] = [format === "knockout", lengthChoices(game)];
  return [
    {
      format: { label: "Format", hint: FORMAT_HINTS[format], choices: Object.entries(FORMATS) },
      lengths: { label: "Matches to", hint: "One number, or one for each round, such as 3, 5, 7." },
      final_length: isKnockout && { label: "Final to", choices },
      rounds: format === "swiss" && { label: "Rounds", hint: "0 is enough to leave one player unbeaten." },
      consolation: isKnockout && {
        label: "Consolation",
        hint: "A second knockout for all who lose their first match.",
      },
      on_boards: { label: "On real boards", hint: "No tables open here, and you enter each result." },
      rated: mayRate && { label: "Rated" },
    },
    {
      consolation_length: isKnockout && consolation && { label: "Consolation matches to", choices },
      seeding: { label: "Draw", choices: Object.entries({ rating: "Seeded by rating", random: "At random" }) },
      clock: !on_boards && { label: "Clock", choices: CLOCKS.map((clock, index) => [index, clockWords(clock)]) },
      no_show_minutes: !on_boards && {
        label: "Time to sit down",
        hint: "Whoever has not come by then loses the match.",
        choices: MINUTES_TO_SIT_DOWN.map((minutes) => [minutes, durationWords(60 * minutes)]),
      },
      ...Object.fromEntries(houseRules(game).map((name) => [name, !on_boards && FIELDS[name]])),
    },
  ];
}

/** Those that start afresh with each game. @param {Game} game @returns {Answers} */
export const usualFor = ({ options }) => ({
  ...Object.fromEntries(HOUSE_RULES.map((name) => [name, options[name]])),
  lengths: `${options.length ?? options.target}`,
  final_length: null,
  consolation_length: null,
});

/** @param {Game} game @param {Plan} [plan] @returns {Answers} */
export function answersOf(game, plan) {
  const usual = { format: "knockout", rounds: 0, consolation: true, on_boards: false, rated: true, seeding: "rating" };
  if (!plan) return { ...usual, ...usualFor(game), clock: 0, no_show_minutes: 10 };
  const clock = CLOCKS.findIndex((each) => clockWords(each) === clockWords({ ...game.options, ...plan.options }));
  return { ...usualFor(game), ...plan.options, ...plan, lengths: plan.lengths.join(", "), clock };
}

/** @param {Game} game @param {Answers} answers @param {Questions} asked @param {Plan} [before] */
export function planOf(game, answers, asked, before) {
  if (!/^\s*\d+([\s,]+\d+)*[\s,]*$/.test(answers.lengths))
    throw new Error("Give each match length as a number, such as 3, 5, 7.");
  const { clock, ...given } = Object.fromEntries(Object.entries(answers).filter(([name]) => asked[name]));
  const part = (/** @type {boolean} */ ofTables) =>
    Object.fromEntries(Object.entries(given).filter(([name]) => HOUSE_RULES.includes(name) === ofTables));
  return {
    ...before,
    ...part(false),
    game: game.key,
    lengths: answers.lengths.match(/\d+/g).map(Number),
    options: { ...before?.options, ...CLOCKS[clock], ...part(true) },
  };
}
