/** The dialog that opens a tournament. It asks only what the game, the format and the place leave open. */

import { request } from "../api.js";
import { fill, html } from "../dom.js";
import { control, openDialog } from "../forms.js";
import { FIELDS } from "../front/fields.js";
import { form } from "../submitting.js";
import { durationWords } from "../terms.js";
import { FORMATS } from "./words.js";

/** @import {Game} from "../api.js" */
/** @import {Field} from "../forms.js" */
/** @typedef {Record<string, any>} Answers */

const HOUSE_RULES = ["cube", "touch_move", "scoring", "stick_the_dealer", "defend_alone", "canadian_loner"];
const FORMAT_HINTS = {
  knockout: "Lose, and you are out. Up to 128 entrants.",
  league: "Everybody plays everybody. Up to 20 entrants.",
  swiss: "Everybody plays each round, against somebody on the same score.",
};
/** @type {Record<string, object>} */
const CLOCKS = {
  "3 min a move": { action_seconds: 180 },
  "10 min + 12 s": { bank_seconds: 600, delay_seconds: 12 },
  "20 min + 12 s": { bank_seconds: 1200, delay_seconds: 12 },
  "1 day a move": { days_per_move: 1 },
};

/** @param {Game} game @param {Answers} answers @param {boolean} isOperator @returns {Record<string, Field | false>[]} */
function questions(game, { format, on_boards, consolation }, isOperator) {
  const isKnockout = format === "knockout";
  /** @type {number[]} */
  const lengths =
    game.option_schema.length?.enum ?? ("target" in game.options ? [5, 7, 10, 11, 15] : [1, 3, 5, 7, 9, 11, 13]);
  /** @type {Field["choices"]} */
  const lengthChoices = [
    [null, "Same"],
    ...lengths.map((length) => /** @type {[number, string]} */ ([length, `${length}`])),
  ];
  const foremost = {
    format: { label: "Format", hint: FORMAT_HINTS[/** @type {"swiss"} */ (format)], choices: Object.entries(FORMATS) },
    lengths: { label: "Matches to", hint: "One number, or one for each round, such as 3, 5, 7." },
    final_length: isKnockout && { label: "Final to", choices: lengthChoices },
    rounds: format === "swiss" && { label: "Rounds", hint: "0 is enough to leave one player unbeaten." },
    consolation: isKnockout && { label: "Consolation", hint: "A second knockout for all who lose their first match." },
    on_boards: { label: "On real boards", hint: "No tables open here, and you enter each result." },
    rated: (isOperator || !on_boards) && { label: "Rated" },
  };
  /** @type {Record<string, Field | false>} */
  const further = {
    consolation_length: isKnockout && consolation && { label: "Consolation matches to", choices: lengthChoices },
    seeding: { label: "Draw", choices: Object.entries({ rating: "Seeded by rating", random: "At random" }) },
    clock: !on_boards && { label: "Clock", choices: Object.keys(CLOCKS).map((words) => [words, words]) },
    no_show_minutes: !on_boards && {
      label: "Time to sit down",
      hint: "Whoever has not come by then loses the match.",
      choices: [2, 5, 10, 30, 1440, 10080].map((minutes) => [minutes, durationWords(60 * minutes)]),
    },
  };
  for (const name of houseRules(game, on_boards)) further[name] = FIELDS[name];
  return [foremost, further];
}

/** @param {Game} game @param {boolean} onBoards */
const houseRules = (game, onBoards) => HOUSE_RULES.filter((name) => !onBoards && (game.options[name] ?? null) !== null);

/** @param {Game} game @param {Answers} answers @param {Record<string, Field | false>} asked */
function planFrom(game, answers, asked) {
  const { clock, lengths, ...given } = answers;
  if (!/^\s*\d+([\s,]+\d+)*[\s,]*$/.test(lengths))
    throw new Error("Give each match length as a number, such as 3, 5, 7.");
  const rules = houseRules(game, answers.on_boards);
  const pick = (/** @type {string[]} */ names) => Object.fromEntries(names.map((name) => [name, given[name]]));
  return {
    ...pick(Object.keys(given).filter((name) => asked[name] && !rules.includes(name))),
    game: game.key,
    lengths: lengths.match(/\d+/g).map(Number),
    options: { ...(asked.clock && CLOCKS[clock]), ...pick(rules) },
  };
}

/** @param {Game[]} games @param {boolean} isOperator */
export function openPlanForm(games, isOperator) {
  let game = games[0];
  /** @type {Answers} */
  const answers = { format: "knockout", rounds: 0, consolation: true, on_boards: false, rated: true };
  Object.assign(answers, { seeding: "rating", clock: Object.keys(CLOCKS)[0], no_show_minutes: 10 });
  const title = html("input", { type: "text", id: "title", maxlength: 80, placeholder: "Friday night knockout" });
  const start = html("input", { type: "datetime-local", id: "start" });
  const sections = [html("div", { class: "plan-fields" }), html("div", {})];

  function draw() {
    const focused = document.activeElement?.id;
    questions(game, answers, isOperator).forEach((fields, index) => {
      const controls = Object.entries(fields).map(([name, field]) => {
        const change = (/** @type {unknown} */ value) => {
          answers[name] = value;
          if (["format", "on_boards", "consolation"].includes(name)) draw();
        };
        return field && control(name, field, answers[name], change);
      });
      fill(sections[index], ...controls);
    });
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {unknown} key */
  function chooseGame(key) {
    game = games.find((each) => each.key === key) ?? game;
    for (const name of HOUSE_RULES) answers[name] = game.options[name];
    const lengths = `${game.options.length ?? game.options.target}`;
    Object.assign(answers, { lengths, final_length: null, consolation_length: null });
    draw();
  }

  async function send() {
    const plan = planFrom(game, answers, Object.assign({}, ...questions(game, answers, isOperator)));
    if (start.validity.badInput) throw new Error("Give both a day and a time to start, or neither.");
    const starts_at = start.value ? Math.floor(new Date(start.value).getTime() / 1000) : null;
    const { id } = await request("POST", "/tournaments", { ...plan, title: title.value, starts_at });
    location.assign(`/tournaments/${id}`);
  }

  const labelled = (/** @type {HTMLElement} */ input, /** @type {string} */ name, hint = "") =>
    html("label", { class: "field" }, html("span", { class: "field-name" }, name, html("small", {}, hint)), input);
  chooseGame(game.key);
  const fields = html(
    "div",
    { class: "plan-fields" },
    labelled(title, "Title"),
    control("game", { label: "Game", choices: games.map(({ key, name }) => [key, name]) }, game.key, chooseGame),
    sections[0],
    labelled(start, "Starts", "Leave it empty to start it yourself."),
    html("details", {}, html("summary", {}, "More options"), sections[1]),
  );
  openDialog("New tournament", form(send, fields, html("button", { class: "button primary" }, "Open for entries")));
}
