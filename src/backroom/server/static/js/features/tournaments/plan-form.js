/** The dialog that opens a tournament, or changes its plan. */

import { familyOf } from "../../lib/catalogue.js";
import { openDialog } from "../../lib/dialogs.js";
import { html } from "../../lib/dom.js";
import { control, form, labelled, named } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { clockWords, durationWords } from "../../lib/terms.js";
import { fateWords } from "../../lib/tournament-seat.js";
import { fieldsOf } from "../../lib/option-fields.js";
import { FORMATS, hasBrackets, isDrawnByRound } from "./words.js";

/** @import {GameView, TournamentPlan} from "../../lib/api-types.js" */
/** @import {Field, Value} from "../../lib/forms.js" */

/** @typedef {Record<string, any>} Answers */
/** @typedef {Record<string, Field | false>} Questions */

/** @type {Record<string, string>} */
const FORMAT_HINTS = {
  knockout: "Lose, and you are out. Up to 128 entrants.",
  "double-elimination": "Lose twice, and you are out. Up to 128 entrants.",
  league: "Everybody plays everybody. Up to 20 entrants.",
  swiss: "Everybody plays each round, against somebody on the same score.",
  social: "Partners change each round, and everybody keeps his own score. For four or more.",
};
const CLOCKS = [
  { action_seconds: 180, bank_seconds: 0, days_per_move: 0 },
  { bank_seconds: 600, delay_seconds: 12, days_per_move: 0 },
  { bank_seconds: 1200, delay_seconds: 12, days_per_move: 0 },
  { bank_seconds: 0, days_per_move: 1 },
];
const MINUTES_TO_SIT_DOWN = [2, 5, 10, 30, 1440, 10080];
export const MOST_ROUNDS = 15;
export const LONGEST_TITLE = 80;
const USUAL_DEALS = 8;

/** @param {GameView} game */
const houseRules = (game) =>
  Object.keys(game.options).filter((name) => game.options[name] !== null && fieldsOf(game)[name]?.houseRule);

/** @param {GameView} game @returns {[Value, string][]} */
function lengthChoices({ key, option_schema, length_option }) {
  /** @type {number[]} */
  const lengths = option_schema[length_option ?? ""].enum ?? familyOf(key).matchLengths;
  return [[null, "Same"], ...lengths.map((length) => /** @type {[Value, string]} */ ([length, `${length}`]))];
}

/** @param {GameView} game @param {Answers} answers @param {boolean} mayRate @returns {Questions[]} The first are the foremost. */
function questions(game, { format, on_boards, consolation, last_chance }, mayRate) {
  const [isKnockout, isSocial, choices] = [format === "knockout", format === "social", lengthChoices(game)];
  const formats = Object.entries(FORMATS).filter(([name]) => name !== "social" || game.deals_option);
  const rounds = named([...Array(MOST_ROUNDS + 1).keys()], { 0: "To suit the entry" });
  return [
    {
      format: { label: "Format", hint: FORMAT_HINTS[format], choices: formats },
      deals: isSocial && { label: "Deals in a round", hint: "With 8, everybody deals twice." },
      lengths: !isSocial && { label: "Matches to", hint: "One number, or one for each round, such as 3, 5, 7." },
      final_length: hasBrackets({ format }) && { label: "Final to", choices },
      rounds: isDrawnByRound({ format }) && {
        label: "Rounds",
        hint: "You can change this after the start.",
        choices: rounds,
      },
      consolation: isKnockout && {
        label: "Consolation",
        hint: "A second knockout for all who lose their first match.",
      },
      last_chance: isKnockout &&
        consolation && {
          label: "Last chance",
          hint: "A third, for all who lose their first match in the consolation. It needs eight entrants.",
        },
      on_boards: { label: "On real boards", hint: "No tables open here, and you enter each result." },
      rated: mayRate && { label: "Rated" },
    },
    {
      consolation_length: isKnockout
        ? consolation && { label: "Consolation matches to", choices }
        : format === "double-elimination" && { label: "Losers' bracket matches to", choices },
      last_chance_length: isKnockout && consolation && last_chance && { label: "Last-chance matches to", choices },
      seeding: !isSocial && {
        label: "Draw",
        choices: Object.entries({ rating: "Seeded by rating", random: "At random" }),
      },
      clock: !on_boards && { label: "Clock", choices: CLOCKS.map((clock, index) => [index, clockWords(clock)]) },
      no_show_minutes: !on_boards && {
        label: "Time to sit down",
        hint: `Whoever has not come by then ${fateWords({ format })}.`,
        choices: MINUTES_TO_SIT_DOWN.map((minutes) => [minutes, durationWords(60 * minutes)]),
      },
      ...Object.fromEntries(houseRules(game).map((name) => [name, !on_boards && fieldsOf(game)[name]])),
    },
  ];
}

/** Those that depend on the game. @param {GameView} game @returns {Answers} */
const usualFor = (game) => ({
  ...Object.fromEntries(houseRules(game).map((name) => [name, game.options[name]])),
  lengths: `${game.options[game.length_option ?? ""]}`,
  final_length: null,
  consolation_length: null,
  last_chance_length: null,
  deals: `${USUAL_DEALS}`,
});

/** @param {GameView} game @param {TournamentPlan} [plan] @returns {Answers} */
function answersOf(game, plan) {
  const usual = {
    format: "knockout",
    rounds: 0,
    consolation: true,
    last_chance: false,
    on_boards: false,
    rated: true,
    seeding: "rating",
  };
  if (!plan) return { ...usual, ...usualFor(game), clock: 0, no_show_minutes: 10 };
  const clock = CLOCKS.findIndex((each) => clockWords(each) === clockWords({ ...game.options, ...plan.options }));
  const { lengths, ...rest } = plan;
  const extent = { [plan.format === "social" ? "deals" : "lengths"]: lengths.join(", ") };
  return { ...usualFor(game), ...plan.options, ...rest, ...extent, clock };
}

/** @param {GameView} game @param {Answers} answers @param {Questions} asked @param {TournamentPlan} [before] */
function planOf(game, answers, asked, before) {
  const { clock, deals, ...given } = Object.fromEntries(Object.entries(answers).filter(([name]) => asked[name]));
  const lengths = deals ?? answers.lengths;
  if (!/^\s*[1-9]\d*([\s,]+[1-9]\d*)*[\s,]*$/.test(lengths))
    throw new Error(
      asked.deals ? "Give the deals as a number, such as 8." : "Give each match length as a number, such as 3, 5, 7.",
    );
  const part = (/** @type {boolean} */ ofTables) =>
    Object.fromEntries(Object.entries(given).filter(([name]) => houseRules(game).includes(name) === ofTables));
  return {
    ...before,
    last_chance: false,
    // Or the same people would sit out first, and meet in the same order, on every night.
    ...(asked.deals && { seeding: "random" }),
    ...part(false),
    game: game.key,
    lengths: lengths.match(/\d+/g).map(Number),
    options: { ...before?.options, ...CLOCKS[clock], ...part(true) },
  };
}

const SHAPING = ["format", "on_boards", "consolation", "last_chance"]; // answers that decide what else is asked

/** As a box for a date and time wants it. @param {number} seconds Unix. */
function localTime(seconds) {
  const offset = 60 * new Date(1000 * seconds).getTimezoneOffset();
  return new Date(1000 * (seconds - offset)).toISOString().slice(0, 16);
}

/**
 * @param {GameView[]} games To choose from.
 * @param {(plan: object) => Promise<unknown>} send
 * @param {{isOperator?: boolean, before?: TournamentPlan}} circumstances
 */
export function openPlanForm(games, send, { isOperator = false, before }) {
  let game = games[0];
  const answers = answersOf(game, before);
  const asked = () => questions(game, answers, !before && (isOperator || !answers.on_boards));
  const title = html("input", {
    type: "text",
    maxlength: LONGEST_TITLE,
    value: before?.title,
    placeholder: "Friday night",
  });
  const start = html("input", { type: "datetime-local", value: before?.starts_at && localTime(before.starts_at) });
  const sections = [html("div.plan-fields"), html("div")];
  /** What he has answered himself, by family of games: a match to 7 means nothing at cards. @type {Record<string, Answers>} */
  const given = {};

  function draw() {
    asked().forEach((fields, index) => {
      const controls = Object.entries(fields).map(([name, field]) => {
        const change = (/** @type {unknown} */ value) => {
          answers[name] = value;
          (given[game.family] ??= {})[name] = value;
          if (SHAPING.includes(name)) draw();
        };
        return field && control(name, field, answers[name], change);
      });
      patch(sections[index], ...controls);
    });
  }

  /** @param {unknown} key */
  function chooseGame(key) {
    game = games.find((each) => each.key === key) ?? game;
    const offered = Object.assign({}, ...asked());
    for (const [name, usual] of Object.entries(usualFor(game))) {
      const own = given[game.family]?.[name];
      /** @type {Field["choices"]} */
      const choices = name.endsWith("_length") ? lengthChoices(game) : offered[name]?.choices;
      answers[name] = own !== undefined && (choices?.some(([choice]) => choice === own) ?? true) ? own : usual;
    }
    if (answers.format === "social" && !game.deals_option) answers.format = "knockout";
    draw();
  }

  async function submit() {
    const plan = planOf(game, answers, Object.assign({}, ...asked()), before);
    if (start.validity.badInput) throw new Error("Give both a day and a time to start, or neither.");
    const starts_at = start.value ? Math.floor(new Date(start.value).getTime() / 1000) : null;
    await send({ ...plan, title: title.value, starts_at });
    if (before) dialog.close();
  }

  draw();
  const fields = html(
    "div.plan-fields",
    labelled(title, "Title"),
    before
      ? html(
          "p.soft",
          `It stays ${before.rated ? "rated" : "unrated"} ${game.name}, since that is what entrants sign up for.`,
        )
      : control("game", { label: "Game", choices: games.map(({ key, name }) => [key, name]) }, game.key, chooseGame),
    sections[0],
    labelled(start, "Starts", "Leave it empty to start it yourself."),
    html("details", html("summary", "More options"), sections[1]),
  );
  const button = html("button.button.primary", before ? "Save" : "Open for entries");
  const element = form(submit, fields, button);
  // What went wrong stays in view with the button, however far the form is scrolled.
  element.append(html("div.plan-foot", ...[...element.children].slice(1)));
  const dialog = openDialog(before ? "Change the plan" : "New tournament", element);
}
