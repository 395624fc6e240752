/** The dialog for a choice that needs an amount of chips, such as a top-up. */

import { chipsField, sourceOfChips } from "../chips.js";
import { html } from "../dom.js";
import { openDialog } from "../forms.js";
import { form } from "../submitting.js";

/** @import {Choice, Prompt} from "../api.js" */
/** @import {Shell} from "./shell.js" */

/** Asks, and then acts. @param {Shell} shell @param {Prompt} prompt @param {Choice} choice */
export async function askAmount(shell, prompt, { id, label, min = 0, max = min }) {
  const usual = Math.max(min, Math.min(max, shell.table.buy_in?.usual ?? max));
  const remark = await sourceOfChips(shell.table.options.stakes);
  const field = chipsField("amount", "Amount", { least: min, usual, most: max }, remark);
  const send = async () => {
    const amount = field.amount();
    dialog.close();
    // A hand may have ended while he typed, and the same choice then stands in a new prompt.
    const present = [shell.table.prompt, shell.table.extras].find((each) => each?.choices.some((one) => one.id === id));
    await shell.act(present ?? prompt, { choice: id, amount });
  };
  const dialog = openDialog(label, form(send, field.element, html("button", { class: "button primary" }, label)));
}
