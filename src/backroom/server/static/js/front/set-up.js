/** The dialog that sets up a table. */

import { fill, html } from "../dom.js";
import { control, openDialog } from "../forms.js";
import { FIELDS, FOREMOST, fieldFor } from "./fields.js";

/** @import {Value} from "../forms.js" */
/** @import {Plan} from "./plan.js" */

/** @param {Plan} plan @param {() => void} redraw */
function companyControls(plan, redraw) {
  const {
    key,
    bots,
    seats: [least, most],
  } = plan.game;
  const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more).filter(
    (count) => key !== "partnership" || count % 2 === 0,
  );
  /** @type {[Value, string][]} */
  const companies =
    most > 2
      ? [
          ["bot", "Bots"],
          ["open", "Friends, by link"],
        ]
      : [
          ["bot", "The bot"],
          ["open", "A friend"],
          ["me", "Both sides"],
        ];
  const set = (/** @type {string} */ name) => (/** @type {Value} */ value) => {
    Object.assign(plan, { [name]: value });
    redraw();
  };
  return [
    control("company", { label: "Play with", choices: companies }, plan.company, set("company")),
    counts.length > 1 &&
      control(
        "players",
        { label: "Players", choices: counts.map((count) => [count, String(count)]) },
        plan.players,
        set("players"),
      ),
    plan.company === "bot" &&
      control(
        "level",
        { label: "Level", choices: bots.map((level) => [level, level[0].toUpperCase() + level.slice(1)]) },
        plan.level,
        set("level"),
      ),
  ];
}

/** @param {Plan} plan @param {string} pitch */
export function openSetUp(plan, pitch) {
  const { game, games } = plan;
  const [foremost, more] = [html("div", { class: "fields" }), html("div", { class: "fields" })];
  const problem = html("p", { class: "problem", role: "alert" });
  const start = html("button", { class: "button primary large", id: "start", onclick: open });

  /** @param {string} name */
  function optionControl(name) {
    return control(name, fieldFor(game, name, games), plan.options[name], (value) => {
      plan.choose(name, value);
      if (name !== "position") redraw();
    });
  }

  function redraw() {
    const focused = document.activeElement?.id;
    const { options } = plan;
    const names = [...new Set([...Object.keys(FIELDS), ...Object.keys(options)])].filter((name) => name in options);
    fill(
      foremost,
      ...companyControls(plan, redraw),
      ...names.filter((name) => FOREMOST.includes(name)).map(optionControl),
    );
    fill(more, ...names.filter((name) => !FOREMOST.includes(name)).map(optionControl));
    fill(start, plan.company === "open" ? "Get the link" : "Start");
    if (focused) document.getElementById(focused)?.focus();
  }

  async function open() {
    start.disabled = true;
    await plan.open().catch((error) => fill(problem, error.message));
    start.disabled = false;
  }

  redraw();
  openDialog(
    game.name,
    html("p", { class: "set-up-pitch" }, `${pitch} `, html("a", { href: `/rules/${game.key}` }, "Read the rules")),
    foremost,
    html("details", {}, html("summary", {}, "More options"), more),
    html("div", { class: "set-up-foot" }, problem, start),
  );
}
