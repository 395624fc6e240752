/** What the shared pages need to know of the backgammon family. */

import { findGame, gameName } from "../../lib/catalogue.js";
import { CHIP, chipsWords, formatChips } from "../../lib/chips.js";
import { named } from "../../lib/forms.js";
import { counted } from "../../lib/words.js";

/** @import {Family, Options} from "../../lib/catalogue.js" */

const forMoney = (/** @type {Options} */ options) => !options.length;
const withMoneyCube = (/** @type {Options} */ options) => forMoney(options) && Boolean(options.cube);

/** @param {Options} options */
export const stakeWords = ({ stake, length }) => `${chipsWords(stake)} ${length ? "for the match" : "a point"}`;

/** @type {Partial<Family>} */
export default {
  fields: (room) => ({
    variant: {
      label: "Played with",
      foremost: true,
      adapt: ({ game }) => ({
        choices: named([...new Set([game.options.variant, ...game.option_schema.variant.enum])], gameName),
      }),
    },
    length: {
      label: "Match to",
      choices: named([1, 3, 5, 7, 11, 15, 25, 0], { 0: "Money" }),
      foremost: true,
      adapt: ({ game }) => game.option_schema.length.enum && { choices: named(game.option_schema.length.enum) },
    },
    cubes: {
      label: "Cubes",
      choices: named(["single", "individual"], { single: "One for the team", individual: "One each" }),
      applies: (options) => Boolean(options.cube),
      foremost: true,
    },
    preset: {
      label: "Money rules",
      choices: named(["plain", "classic", "online"], { plain: "Plain", classic: "Classic", online: "Online" }),
      applies: withMoneyCube,
      foremost: true,
    },
    rounds: {
      label: "Games",
      choices: named([1, 3, 5, 10, 20, 0], { 0: "No end" }),
      applies: forMoney,
      adapt: ({ options }) => ("length" in options ? {} : { hint: "Only a set number can be rated." }),
    },
    cube: { label: "Doubling cube", houseRule: true },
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
    touch_move: { label: "Touch-move", hint: "A man touched must move, and nothing can be undone.", houseRule: true },
    advice_seconds: {
      label: "Seconds that a bot captain waits for advice",
      choices: named([0, 5, 10, 20, 60]),
      applies: (_, { game }) => "cubes" in game.options,
      usual: 20, // a person needs longer than a program to show a play on the board
    },
    position: {
      label: "Start from a position",
      hint: "Such as 6x2 5x3 | 4x5, with your men first.",
      applies: (options, { playWith }) => !options.stakes && playWith !== "pair",
      usual: "",
      once: true,
    },
    ...room,
    clock: { ...room.clock, choices: room.clock.choices?.toSpliced(1, 0, ["bank", "Match clock"]) },
    action_seconds: { ...room.action_seconds, usual: 600 },
    rated: { ...room.rated, applies: ({ length, rounds }, { withPeople }) => withPeople && Boolean(length ?? rounds) },
    stake: {
      label: "Chips a point",
      choices: named([10, 50, 100, 500, 1000, 2500, 10000], formatChips),
      applies: ({ stakes }, { playWith }) => playWith !== "me" && Boolean(stakes),
      usual: CHIP,
      adapt: ({ options }) => (options.length ? { label: "Chips for the match" } : {}),
      foremost: true,
    },
  }),
  /** A chouette lacks what its variant lacks, and beavers. */
  defaults({ options }, chosen) {
    const { beaver, ...ofVariant } = findGame(chosen.variant ?? options.variant)?.options ?? {};
    return { ...options, ...Object.fromEntries(Object.entries(ofVariant).filter(([name]) => name in options)) };
  },
  quickPairings: [
    { game: "standard", options: { length: 1, bank_seconds: 120 }, players: 2 },
    { game: "standard", options: { length: 3, bank_seconds: 300 }, players: 2 },
    { game: "standard", options: { length: 5, bank_seconds: 600 }, players: 2 },
    { game: "standard", options: { length: 7, days_per_move: 3 }, players: 2 },
    { game: "tavli", options: { length: 5, bank_seconds: 600 }, players: 2 },
  ],
  matchLengths: [1, 3, 5, 7, 9, 11, 13],
  formatWords: ({ length, rounds }) =>
    length ? `Match to ${length}` : rounds ? counted(rounds, "game") : "Money play",
  stakeWords,
  timeOutRule({ length, cubes }) {
    const loss = length ? "the match" : cubes ? "his part in the game, and his seat" : "the game, and the table ends";
    const doubling = cubes === "individual" ? " A team member who is silent about his cube just does not double." : "";
    return `Whoever runs out of time in play loses ${loss}.${doubling} Between games, silence means playing on.`;
  },
  timeOutEffect: ([next]) => (next === "walked_out" ? "and forfeited" : "so play goes on"),
  chance: { round: "Game", things: "dice" },
  hasReviews: true,
};
