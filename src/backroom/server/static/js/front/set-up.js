/** The dialog that sets up a table. */

import { fill, html } from "../dom.js";
import { control, openDialog } from "../forms.js";
import { BuyInBox } from "./buy-in.js";
import { companyControls } from "./company.js";
import { FIELDS, fieldFor } from "./fields.js";

/** @import {Game} from "../api.js" */
/** @import {Value} from "../forms.js" */
/** @import {Plan} from "./plan.js" */

const CALLS = { bot: "Start", me: "Start", open: "Get the link", pair: "Find a game", challenge: "Send the challenge" };

/** @param {Plan} plan @param {{title?: string, pitch?: string, among?: Game[]}} how `among` lets him change the game. */
export function openSetUp(plan, { title = plan.game.name, pitch = "", among = [] }) {
  const [foremost, more] = [html("div", { class: "fields" }), html("div", { class: "fields" })];
  const problem = html("p", { class: "problem", role: "alert" });
  const start = html("button", { class: "button primary large", id: "start", onclick: open });
  const rules = html("a", {}, "Read the rules");
  const buyIn = new BuyInBox();

  /** @param {string} name */
  function optionControl(name) {
    return control(name, fieldFor(plan, name), plan.options[name], (value) => {
      plan.choose(name, value);
      if (name !== "position") redraw();
    });
  }

  function gameControl() {
    /** @type {[Value, string][]} */
    const choices = among.map(({ key, name }) => [key, name]);
    return control("game", { label: "Game", choices }, plan.game.key, (key) => {
      plan = plan.withGame(among.find((game) => game.key === key) ?? plan.game);
      redraw();
    });
  }

  function redraw() {
    const focused = document.activeElement?.id;
    const { options } = plan;
    const names = [...new Set([...Object.keys(FIELDS), ...Object.keys(options)])].filter((name) => name in options);
    const isForemost = (/** @type {string} */ name) =>
      FIELDS[name]?.foremost || (name === "private" && plan.withPeople);
    const controls = names.filter(isForemost).flatMap((name) => {
      const endsStakes = name === ("stake" in options ? "stake" : "stakes");
      return endsStakes ? [optionControl(name), buyIn.element] : [optionControl(name)];
    });
    fill(foremost, among.length > 0 && gameControl(), ...companyControls(plan, redraw), ...controls);
    fill(more, ...names.filter((name) => !isForemost(name)).map(optionControl));
    fill(start, CALLS[plan.company]);
    fill(problem);
    rules.href = `/rules/${plan.game.key}`;
    buyIn.follow(plan);
    if (focused) document.getElementById(focused)?.focus();
  }

  async function open() {
    start.disabled = true;
    await buyIn
      .amount()
      .then((amount) => plan.open(amount))
      .catch((error) => fill(problem, error.message));
    start.disabled = false;
  }

  redraw();
  openDialog(
    title,
    html("p", { class: "set-up-pitch" }, `${pitch} `, rules),
    foremost,
    html("details", {}, html("summary", {}, "More options"), more),
    html("div", { class: "set-up-foot" }, problem, start),
  );
}
