/** How each option of a table is asked for. One that is not listed here is asked for from its JSON schema. */

/** @import {Game} from "../api.js" */
/** @import {Field, Value} from "../forms.js" */
/** @typedef {Record<string, Value>} Options */
/** @typedef {Field & {applies?: (options: Options) => boolean}} OptionField */

const forMoney = (/** @type {Options} */ options) => !options.length;
const withMoneyCube = (/** @type {Options} */ options) => forMoney(options) && Boolean(options.cube);
/** @param {Value[]} values @param {Record<string, string>} words @returns {[Value, string][]} */
const named = (values, words = {}) => values.map((value) => [value, words[String(value)] ?? String(value)]);

/** Those that stand outside "More options". */
export const FOREMOST = ["variant", "length", "cubes", "preset", "scoring", "target"];

/** @type {Record<string, OptionField>} */
export const FIELDS = {
  variant: { label: "Played with" },
  length: { label: "Match to", choices: named([1, 3, 5, 7, 11, 15, 25, 0], { 0: "Money" }) },
  cubes: {
    label: "Cubes",
    choices: named(["single", "individual"], { single: "One for the team", individual: "One each" }),
  },
  preset: {
    label: "Money rules",
    choices: named(["plain", "classic", "online"], { plain: "Plain", classic: "Classic", online: "Online" }),
    applies: withMoneyCube,
  },
  rounds: { label: "Games", choices: named([1, 3, 5, 10, 20, 0], { 0: "No end" }), applies: forMoney },
  cube: { label: "Doubling cube" },
  jacoby: { label: "Jacoby rule", hint: "Gammons count only after a double.", applies: withMoneyCube },
  beaver: { label: "Beavers", hint: "A taker may redouble at once and keep the cube.", applies: withMoneyCube },
  automatic_doubles: {
    label: "Automatic doubles",
    hint: "For a tied opening throw.",
    choices: named([0, 1, 2, "unlimited"], { 0: "None", unlimited: "No cap" }),
    applies: withMoneyCube,
  },
  triple: {
    label: "A backgammon needs a man",
    choices: named(["home", "bar", "off"], { home: "On the bar or 19–24", bar: "On the bar", off: "Never counts" }),
  },
  bar_first: { label: "Hit men enter first" },
  per_man: { label: "A point for each man", hint: "The winner scores every man that the loser has left." },
  max_doublings: {
    label: "Doublings by 2-1",
    choices: named([0, 1, 2, 3, 4, "unlimited"], { 0: "None", unlimited: "No cap" }),
    applies: forMoney,
  },
  touch_move: { label: "Touch-move", hint: "A man touched must move, and nothing can be undone." },
  scoring: {
    label: "Scoring",
    hint: "House pays more for going alone, and to defenders who take all five.",
    choices: named(["house", "standard"], { house: "House", standard: "Standard" }),
  },
  target: { label: "Game to", choices: named([5, 7, 10, 11, 15, 21]) },
  stick_the_dealer: { label: "Stick the dealer", hint: "If all others pass twice, he must name trump." },
  defend_alone: { label: "Defend alone", hint: "One defender may take on a lone maker, for 4 points." },
  canadian_loner: { label: "Canadian loner", hint: "The dealer's partner may order it up only alone." },
  farmers_hand: { label: "Farmer's hand", hint: "Only nines and tens may ask for a new deal." },
  private: { label: "Private", hint: "Not listed, and nobody may watch." },
  action_seconds: {
    label: "Time for a move",
    hint: "Only while another person waits.",
    choices: named([60, 180, 600, 86400, 0], {
      60: "1 min",
      180: "3 min",
      600: "10 min",
      86400: "A day",
      0: "No limit",
    }),
  },
  advice_seconds: {
    label: "Seconds that a bot captain waits for advice",
    choices: named([0, 5, 10, 20, 60]),
    applies: (options) => "cubes" in options,
  },
  position: { label: "Start from a position", hint: "Such as 6x2 5x3 | 4x5, with your men first." },
};

/** What each preset means, so that the form can show it. The room applies the same. @type {Record<string, Options>} */
export const PRESETS = {
  plain: { automatic_doubles: 0, beaver: false, jacoby: false, triple: "home", touch_move: false },
  classic: { automatic_doubles: 1, beaver: false, jacoby: false, triple: "home", touch_move: true },
  online: { automatic_doubles: "unlimited", beaver: true, jacoby: false, triple: "bar", touch_move: false },
};

/** @param {Game} game @param {string} name @param {Game[]} games @returns {OptionField} */
export function fieldFor(game, name, games) {
  const schema = game.option_schema[name];
  const field = FIELDS[name] ?? { label: name.replaceAll("_", " "), hint: schema.description };
  if (!schema.enum || (field.choices && name !== "length")) return field;
  const keys =
    name === "variant" ? games.map(({ key }) => key).filter((key) => schema.enum.includes(key)) : schema.enum;
  return { ...field, choices: named(keys, Object.fromEntries(games.map((each) => [each.key, each.name]))) };
}
