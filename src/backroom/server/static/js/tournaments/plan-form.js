/** The dialog that opens a tournament, or changes its plan. */

import { fill, html } from "../dom.js";
import { control, openDialog } from "../forms.js";
import { form } from "../submitting.js";
import { labelled } from "./asking.js";
import { answersOf, planOf, questions, usualFor } from "./questions.js";

/** @import {Game} from "../api.js" */
/** @import {Plan} from "./shapes.js" */

const SHAPING = ["format", "on_boards", "consolation"]; // answers that decide what else is asked

/** As a box for a date and time wants it. @param {number} seconds Unix. */
function localTime(seconds) {
  const offset = 60 * new Date(1000 * seconds).getTimezoneOffset();
  return new Date(1000 * (seconds - offset)).toISOString().slice(0, 16);
}

/**
 * @param {Game[]} games To choose from.
 * @param {(plan: object) => Promise<unknown>} send
 * @param {{isOperator?: boolean, before?: Plan}} circumstances
 */
export function openPlanForm(games, send, { isOperator = false, before }) {
  let game = games[0];
  const answers = answersOf(game, before);
  const asked = () => questions(game, answers, !before && (isOperator || !answers.on_boards));
  const title = html("input", { type: "text", maxlength: 80, value: before?.title, placeholder: "Friday night" });
  const start = html("input", { type: "datetime-local", value: before?.starts_at && localTime(before.starts_at) });
  const sections = [html("div", { class: "plan-fields" }), html("div", {})];

  function draw() {
    const focused = document.activeElement?.id;
    asked().forEach((fields, index) => {
      const controls = Object.entries(fields).map(([name, field]) => {
        const change = (/** @type {unknown} */ value) => {
          answers[name] = value;
          if (SHAPING.includes(name)) draw();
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
    Object.assign(answers, usualFor(game));
    draw();
  }

  async function submit() {
    const plan = planOf(game, answers, Object.assign({}, ...asked()), before);
    if (start.validity.badInput) throw new Error("Give both a day and a time to start, or neither.");
    const starts_at = start.value ? Math.floor(new Date(start.value).getTime() / 1000) : null;
    await send({ ...plan, title: title.value, starts_at });
  }

  draw();
  const fields = html(
    "div",
    { class: "plan-fields" },
    labelled(title, "Title"),
    !before &&
      control("game", { label: "Game", choices: games.map(({ key, name }) => [key, name]) }, game.key, chooseGame),
    sections[0],
    labelled(start, "Starts", "Leave it empty to start it yourself."),
    html("details", {}, html("summary", {}, "More options"), sections[1]),
  );
  const button = html("button", { class: "button primary" }, before ? "Save" : "Open for entries");
  const element = form(submit, fields, button);
  // What went wrong stays in view with the button, however far the form is scrolled.
  element.append(html("div", { class: "plan-foot" }, ...[...element.children].slice(1)));
  openDialog(before ? "Change the plan" : "New tournament", element);
}
