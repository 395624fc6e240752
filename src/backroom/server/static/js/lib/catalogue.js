/** The games that the room offers, and the one way in which shared scripts reach a game's own. */

import { insist } from "./api.js";

/** @import {GameView} from "./api-types.js" */
/** @import {Field, Value} from "./forms.js" */

/** @typedef {Record<string, any>} Options */
/** @typedef {{game: GameView, options: Options, playWith: string, withPeople: boolean}} Asked A table being set up. */
/**
 * How an option is asked for, beyond its label and choices.
 * @typedef {object} Asking
 * @property {boolean} [foremost] It stands outside "More options".
 * @property {boolean} [once] It is not remembered for the next table.
 * @property {boolean} [houseRule] A tournament's director may set it.
 * @property {(options: Options, asked: Asked) => boolean} [applies]
 * @property {Value} [usual] In place of the room's default, which is meant for programs.
 * @property {(asked: Asked) => Partial<Field>} [adapt]
 * @property {(value: any) => string} [inWords] For a table's terms, where the value is none of its choices.
 */
/** @typedef {Record<string, Field & Asking>} Fields In the order in which they are asked. */
/** @typedef {{game: string, options: Options, players: number, title?: string, casual?: boolean}} QuickPairing */
/**
 * What games/FAMILY/family.js exports as its default. Every page that lists tables loads it, so it imports little.
 * @typedef {object} Family
 * @property {(room: Fields) => Fields} fields Its options, around those that every table has.
 * @property {(game: GameView, chosen: Options) => Options} defaults Null for an option that the game lacks.
 * @property {number} usualPlayers
 * @property {QuickPairing[]} quickPairings The lobby's tiles.
 * @property {number[]} matchLengths For a tournament, where the option's schema lists none.
 * @property {(options: Options) => string} formatWords What is played for, apart from chips and ratings.
 * @property {(options: Options) => string} stakeWords At a table for stakes.
 * @property {(options: Options) => string} timeOutRule
 * @property {(following: string[]) => string} timeOutEffect From the types of the two events that followed one.
 * @property {{round: string, things: string}} chance What a round is called, and what is thrown or dealt in it.
 * @property {boolean} hasReviews Whether /tables/ID/review judges a finished table.
 */

/** @type {Family} */
const PLAIN = {
  fields: (room) => room,
  defaults: (game) => game.options,
  usualPlayers: 4,
  quickPairings: [],
  matchLengths: [],
  formatWords: () => "",
  stakeWords: () => "For stakes",
  timeOutRule: () => "",
  timeOutEffect: () => "so play goes on",
  chance: { round: "Hand", things: "cards" },
  hasReviews: false,
};

/** @type {GameView[]} */
let games = [];
/** @type {Map<string | undefined, Family>} */
const families = new Map();

/** @param {string} family @param {"family" | "table" | "checker"} script */
export const importScript = (family, script) => import(`../games/${family}/${script}.js`);

/** @param {string} family */
async function loadFamily(family) {
  const own = await importScript(family, "family").catch(() => null); // a game may do without one
  families.set(family, { ...PLAIN, ...own?.default });
}

/** The functions below answer once this has settled. @type {Promise<GameView[]>} */
export const catalogue = insist("GET", "/games").then(async (offered) => {
  games = offered;
  await Promise.all([...new Set(games.map(({ family }) => family))].map(loadFamily));
  return games;
});

/** @param {string | null | undefined} key */
export const findGame = (key) => games.find((game) => game.key === key);

/** @param {string} key */
export function gameOf(key) {
  const game = findGame(key);
  if (!game) throw new Error("This room does not offer that game.");
  return game;
}

/** @param {string} key */
export const gameName = (key) => findGame(key)?.name ?? key;

/** @param {string} key A game's. */
export const familyOf = (key) => families.get(findGame(key)?.family) ?? PLAIN;
