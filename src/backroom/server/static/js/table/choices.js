/** Making a choice that is no ordinary move: it may need an amount, or cost something and so need confirming. */

import { failedWith, request } from "../lib/api.js";
import { buyInField } from "../lib/chips.js";
import { confirm, once, openDialog, toast } from "../lib/dialogs.js";
import { fill, html } from "../lib/dom.js";
import { form } from "../lib/forms.js";

/** @import {Choice} from "../lib/api-types.js" */
/** @import {Table} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

const GONE = "That is no longer on offer.";
const TIME_TO_READ_MS = 3000;

/** How each dialog that shows a cost takes in a new one. @type {WeakMap<Element, (choice: Choice) => void>} */
const costFollowers = new WeakMap();

/** A game or hand may end while he thinks, and the same choice then stands in a new prompt. @param {Table} table @param {string} id */
export function findChoice({ prompt, extras, seating }, id) {
  for (const each of [prompt, extras, seating]) {
    const choice = each?.choices.find((one) => one.id === id);
    if (each && choice) return { prompt: each, choice };
  }
  return null;
}

/**
 * Makes the choice of that id, on its present terms. It first asks for any amount, and has a cost or leaving confirmed.
 * Use it for every button that resigns, leaves, or picks from the table's extras.
 * @param {Shell} shell @param {string} id
 */
export async function choose(shell, id) {
  const found = findChoice(shell.table, id);
  if (!found) return shell.actionBar.warn(GONE);
  const { prompt, choice } = found;
  if (choice.min != null) askAmount(shell, choice);
  else if (choice.cost || (id === "leave" && shell.started && shell.table.seats.length > 1)) confirmCost(shell, choice);
  else await shell.act(prompt, { choice: id, cost: "" });
}

/** A button for a choice, if it is on offer. @param {Shell} shell @param {string} id @param {string} [words] In place of its label. */
export function choiceButton(shell, id, words, style = "button") {
  const label = findChoice(shell.table, id)?.choice.label;
  const attributes = { class: style, type: "button", "data-choice": id, onclick: once(() => choose(shell, id)) };
  return label === undefined ? null : html("button", attributes, words ?? label);
}

/** With one empty seat, the list of seats has the button that fills it. @param {Table} table @param {string} id */
const isInSeatList = ({ seats, seating }, id) =>
  id.startsWith("fill") &&
  seats.filter(({ participant }) => participant === null).length === 1 &&
  seating?.choices.some((choice) => choice.id.startsWith("add-bot"));

/** A button for each of these extras that is on offer. @param {Shell} shell @param {(id: string) => boolean} wanted */
export function extrasButtons(shell, wanted, style = "button") {
  const ids = (shell.table.extras?.choices ?? []).map(({ id }) => id);
  return ids
    .filter((id) => wanted(id) && !isInSeatList(shell.table, id))
    .flatMap((id) => choiceButton(shell, id, undefined, style) ?? []);
}

/** Has a dialog close once its choice is no longer on offer. @param {string} id @param {HTMLDialogElement} dialog */
export function tieToChoice(id, dialog) {
  dialog.dataset.about = id;
}

/** Keeps each true, or closes it. One whose answer is on its way is left to say how that went. @param {Table} table */
export function updateChoiceDialogs(table) {
  for (const dialog of document.querySelectorAll("dialog")) {
    const { about } = dialog.dataset;
    if (!about || !dialog.open || dialog.querySelector("[aria-busy=true]")) continue;
    const found = findChoice(table, about);
    if (found) {
      costFollowers.get(dialog)?.(found.choice);
    } else {
      dialog.close();
      toast(GONE);
    }
  }
}

/** The room refuses a cost other than the one shown, and this refuses one that he has had no time to read. @param {Shell} shell @param {Choice} shown */
function confirmCost(shell, shown) {
  const costOf = (/** @type {Choice} */ { cost }) => cost ?? "You give up your seat, and it costs nothing.";
  const words = html("p", { id: "cost" }, costOf(shown));
  let isReadAt = 0;

  /** @param {Choice} choice */
  function follow(choice) {
    if (choice.cost === shown.cost) return;
    [shown, isReadAt] = [choice, performance.now() + TIME_TO_READ_MS];
    fill(words, costOf(choice));
    for (const part of dialog.querySelectorAll("h2, .danger")) fill(part, choice.label);
    dialog.querySelector(".problem")?.replaceChildren("The cost has changed.");
  }

  /** @param {Table} table @returns {Promise<void>} */
  async function send(table) {
    const { prompt, choice } = findChoice(table, shown.id) ?? {};
    if (!prompt || !choice) throw new Error(GONE);
    follow(choice);
    if (performance.now() < isReadAt) {
      isReadAt = 0;
      throw new Error("The cost has changed, so nothing was done. Read it again.");
    }
    try {
      await shell.send(prompt, { choice: choice.id, cost: choice.cost ?? "" });
    } catch (error) {
      if (!failedWith(error, "terms-changed", "prompt-closed")) throw error;
      const newest = await request("GET", `/tables/${table.id}`);
      if (newest.seq === table.seq) throw error;
      await send(newest);
    }
  }
  const dialog = confirm(shown.label, words, shown.label, () => send(shell.table), "danger");
  tieToChoice(shown.id, dialog);
  costFollowers.set(dialog, follow);
}

/** @param {Shell} shell @param {Choice} choice */
function askAmount(shell, { id, label, min = 0, max = min }) {
  const usual = Math.max(min, Math.min(max, shell.table.buy_in?.usual ?? max));
  const { stakes } = shell.table.options;
  const caption = stakes ? "Amount, from your own chips" : "Amount";
  const field = buyInField({ least: min, usual, most: max }, stakes, "amount", caption);
  async function send() {
    const amount = await field.amount();
    const found = findChoice(shell.table, id);
    if (!found) throw new Error(GONE);
    await shell.send(found.prompt, { choice: id, amount });
    dialog.close();
  }
  const dialog = openDialog(label, form(send, field.element, html("button.button.primary", label)));
  tieToChoice(id, dialog);
}
