/** How each option of a table is asked for. One that no script lists is asked for from its JSON schema. */

import { familyOf, gameOf } from "./catalogue.js";
import { named } from "./forms.js";
import { durationWords } from "./terms.js";
import { titled } from "./words.js";

/** @import {GameView} from "./api-types.js" */
/** @import {Asked, Asking, Fields, Options} from "./catalogue.js" */

/** @param {string} clock @returns {Asking["applies"]} */
const onClock =
  (clock) =>
  (options, { withPeople }) =>
    withPeople && options.clock === clock;

/** Those of every table. `clock` is the form's own, and says which of the room's clocks is asked for. @type {Fields} */
const ROOM_FIELDS = {
  clock: {
    label: "Clock",
    choices: Object.entries({ move: "Per move", days: "By days", none: "None" }),
    applies: (_, { withPeople }) => withPeople,
    usual: "move",
    foremost: true,
  },
  action_seconds: {
    label: "Time for a move",
    choices: named([15, 30, 60, 180, 600], durationWords),
    applies: onClock("move"),
    usual: 60,
    foremost: true,
  },
  bank_seconds: {
    label: "Each player's bank",
    choices: named([60, 120, 300, 600, 1200, 1800], durationWords),
    applies: onClock("bank"),
    usual: 600,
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
    usual: 3,
    foremost: true,
  },
  rated: {
    label: "Rated",
    hint: "The result moves everybody's rating.",
    applies: (_, { withPeople }) => withPeople,
    foremost: true,
  },
  stakes: {
    label: "For stakes",
    hint: "With the club's play chips, from your own account.",
    applies: (_, { playWith }) => playWith !== "me",
    foremost: true,
    once: true,
  },
  private: {
    label: "Private",
    hint: "Not listed, and nobody may watch. Only the link gives a seat.",
    applies: (_, { playWith }) => playWith !== "pair",
    adapt: ({ playWith }) => (playWith === "open" ? {} : { hint: "Not listed, and nobody may watch." }),
    once: true,
  },
  listed: {
    label: "List it in the lobby",
    hint: "Anybody may then take a seat, and not only those with the link.",
    applies: (options, { playWith }) => playWith === "open" && !options.private,
    usual: false,
    once: true,
  },
};

/** @param {GameView} game @returns {Fields} */
export const fieldsOf = ({ key }) => ({
  advice_seconds: { label: "Advice", applies: () => false },
  ...familyOf(key).fields(ROOM_FIELDS),
});

/** @param {Asked} asked @param {string} name @returns {Fields[string]} */
export function fieldFor(asked, name) {
  const schema = asked.game.option_schema[name] ?? {};
  const known = fieldsOf(asked.game)[name] ?? { label: titled(name), hint: schema.description };
  const choices =
    schema.enum && named([...new Set([schema.default, ...schema.enum])], (value) => titled(String(value)));
  return { choices, ...known, ...known.adapt?.(asked) };
}

/** @param {unknown} value */
const plainWords = (value) => (value === true ? "Yes" : value === false ? "No" : String(value));

/**
 * Every option of a table's game that bears on it, as the set-up form puts it. It is `unusual` if it differs from the
 * default, and the table's short description does not say so.
 * @param {{game: string, options: Options}} table
 */
export function optionWords({ game: key, options }) {
  const [game, { formatWords }] = [gameOf(key), familyOf(key)];
  const asked = { game, options, playWith: "open", withPeople: true };
  return Object.entries(fieldsOf(game)).flatMap(([name, { applies }]) => {
    const value = options[name];
    if (name in ROOM_FIELDS || value == null || applies?.(options, asked) === false) return [];
    const { label, choices, inWords = plainWords } = fieldFor(asked, name);
    const words = choices?.find(([choice]) => choice === value)?.[1] ?? inWords(value);
    const usual = game.options[name];
    const isUntold = formatWords({ ...options, [name]: usual }) === formatWords(options) && name !== "stake";
    return [{ label, words, unusual: value !== usual && isUntold && name !== "advice_seconds" }];
  });
}
