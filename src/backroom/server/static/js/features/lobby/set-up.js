/** The dialog that sets up a table. */

import { failedWith, request } from "../../lib/api.js";
import { buyInField } from "../../lib/chips.js";
import { openDialog } from "../../lib/dialogs.js";
import { fill, html } from "../../lib/dom.js";
import { ignoreSecondTap } from "../../lib/double-tap.js";
import { control, named } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { draftOf, keepDraft } from "../../lib/storage.js";
import { titled } from "../../lib/words.js";
import { fieldFor } from "../../lib/option-fields.js";

/** @import {GameView} from "../../lib/api-types.js" */
/** @import {Options} from "../../lib/catalogue.js" */
/** @import {Value} from "../../lib/forms.js" */
/** @import {Draft, Plan} from "./plan.js" */

class BuyInBox {
  element = html("div.set-up-buy-in", { id: "set-up-buy-in", hidden: true });
  /** @type {ReturnType<typeof buyInField> | null} */
  #field = null;
  #shown = "";
  #quoted = Promise.resolve();
  #questions = 0;

  /** Only chips of his own are worth a question. @param {Plan} plan */
  follow({ game, terms }) {
    const question = ++this.#questions;
    const ask = async () => {
      const quote = terms.stakes ? await request("POST", "/lobby/quote", { game: game.key, options: terms }) : null;
      const key = JSON.stringify(quote?.buy_in ?? null);
      if (question !== this.#questions || key === this.#shown) return;
      [this.#shown, this.#field] = [key, quote?.buy_in ? buyInField(quote.buy_in, true) : null];
      fill(this.element, this.#field?.element);
      this.element.hidden = !this.#field;
      this.element.scrollIntoView({ block: "nearest" });
    };
    this.#quoted = ask().catch(() => {}); // opening the table will say what is wrong with the terms
  }

  async amount() {
    await this.#quoted;
    return this.#field?.amount();
  }
}

const FOR_TWO = { bot: "The bot", open: "A friend", pair: "Anybody", me: "Both sides" };
const FOR_MORE = { bot: "Bots", open: "Friends, by link", pair: "Anybody" };

/** @param {Plan} plan @param {() => void} redraw */
function opponentControls(plan, redraw) {
  const { two_sides, bots, seats } = plan.game;
  const [least, most] = seats;
  if (plan.opponent || most === 1) return [];
  const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more).filter(
    (count) => !two_sides || count % 2 === 0,
  );
  /** @param {"playWith" | "players" | "level"} name @param {string} label @param {[Value, string][]} choices */
  const ask = (name, label, choices) =>
    control(name, { label, choices }, plan[name], (value) => {
      Object.assign(plan, { [name]: value });
      redraw();
    });
  return [
    ask("playWith", "Play with", Object.entries(most > 2 ? FOR_MORE : FOR_TWO)),
    counts.length > 1 && ask("players", "Players", named(counts)),
    plan.playWith === "bot" && ask("level", "Level", named(bots, titled)),
  ];
}

const CALLS = { bot: "Start", me: "Start", open: "Get the link", pair: "Find a game", challenge: "Send the challenge" };

/**
 * Until its table is opened, each form opens again as he left it.
 * @param {Plan} plan @param {{title?: string, pitch?: string, among?: GameView[], wished?: Options}} how
 *   `among` lets him change the game. What a link has `wished` comes before what he left.
 */
export function openSetUp(plan, { title = plan.game.name, pitch = "", among = [], wished = {} }) {
  const draftName = `set-up.${plan.game.key}.${title}`;
  const draft = draftOf(draftName, /** @type {Draft | null} */ (null));
  if (draft && [plan.game, ...among].some(({ key }) => key === draft.game)) plan = plan.withDraft(draft);
  for (const [name, value] of Object.entries(wished)) plan.choose(name, value);

  const [foremost, more] = [html("div.fields"), html("div.fields")];
  const changedOptions = html("small.changed-options", { id: "changed-options" });
  const problem = html("p.problem", { role: "alert" });
  const start = html("button.button.primary.large", { id: "start", onclick: open });
  const rules = html("a", { target: "_blank" }, "Read the rules");
  const buyIn = new BuyInBox();

  /** @param {string} name */
  function optionControl(name) {
    const field = fieldFor(plan, name);
    return control(name, field, plan.options[name], (value) => {
      plan.choose(name, value);
      changed();
    });
  }

  function gameControl() {
    /** @type {[Value, string][]} */
    const choices = among.map(({ key, name }) => [key, name]);
    return control("game", { label: "Game", choices }, plan.game.key, (key) => {
      plan = plan.withGame(among.find((game) => game.key === key) ?? plan.game);
      changed();
    });
  }

  function changed() {
    keepDraft(draftName, plan.draft);
    redraw();
  }

  /** A box tells of its change only when he leaves it, which a reload does not wait for. */
  function takeTyping() {
    const box = dialog.querySelector("input[type=text]:focus, input[type=number]:focus");
    if (!start.disabled) box?.dispatchEvent(new Event("change"));
  }

  function redraw() {
    ignoreSecondTap(); // a choice may move the fields
    const { options } = plan;
    const names = [...new Set([...Object.keys(plan.fields), ...Object.keys(options)])].filter(
      (name) => name in options,
    );
    const isForemost = (/** @type {string} */ name) => plan.fields[name]?.foremost;
    const privacy = ["private", "listed"].filter((name) => name in options && plan.withPeople);
    patch(
      foremost,
      among.length > 0 && gameControl(),
      ...opponentControls(plan, changed),
      ...names.filter(isForemost).map(optionControl),
      buyIn.element,
      ...privacy.map(optionControl),
    );
    const folded = names.filter((name) => !isForemost(name) && !privacy.includes(name));
    patch(more, ...folded.map(optionControl));
    // They are remembered from his last table, and would otherwise be out of sight.
    const unusual = folded.filter((name) => plan.isChanged(name)).map((name) => fieldFor(plan, name).label);
    fill(changedOptions, unusual.length > 0 && `Changed: ${unusual.join(" · ")}`);
    fill(start, CALLS[plan.playWith]);
    fill(problem);
    rules.href = `/rules/${plan.game.key}`;
    buyIn.follow(plan);
  }

  async function open() {
    const wrong = foremost.querySelector("[aria-invalid=true]");
    wrong?.scrollIntoView({ block: "center" });
    if (wrong) return fill(problem, `${wrong.ariaLabel} needs a figure.`);
    start.disabled = true;
    plan.remember();
    keepDraft(draftName, null); // now, since the page is left as soon as the table opens
    await buyIn
      .amount()
      .then((amount) => plan.open(amount))
      .catch((error) => {
        keepDraft(draftName, plan.draft);
        fill(problem, error.message);
        if (failedWith(error, "bad-input")) dialog.querySelector("[data-suspect]")?.scrollIntoView({ block: "center" });
      });
    start.disabled = false;
  }

  redraw();
  const dialog = openDialog(
    title,
    html("p.set-up-pitch", `${pitch} `, rules),
    foremost,
    html("details", html("summary", "More options", changedOptions), more),
    html("div.set-up-foot", problem, start),
  );
  addEventListener("pagehide", takeTyping);
  dialog.addEventListener("close", () => removeEventListener("pagehide", takeTyping));
}
