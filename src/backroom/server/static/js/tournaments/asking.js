/** The short dialogs that stand before a step that is hard to take back, or that needs a name. */

import { html } from "../dom.js";
import { openDialog } from "../forms.js";
import { form } from "../submitting.js";

/** @import {Child} from "../dom.js" */

/** @param {string} title @param {Child} content @param {string} call @param {() => Promise<unknown>} send */
export function confirm(title, content, call, send) {
  const button = html("button", { class: "button primary" }, call);
  const body = typeof content === "string" ? html("p", {}, content) : content;
  const dialog = openDialog(
    title,
    form(() => send().then(() => dialog.close()), body, button),
  );
}

/** @param {HTMLElement} input @param {string} label */
export const labelled = (input, label, hint = "") =>
  html("label", { class: "field" }, html("span", { class: "field-name" }, label, html("small", {}, hint)), input);

/** @param {string} label @param {string} hint @param {import("../dom.js").Attributes} [attributes] */
export function nameField(label, hint, attributes = {}) {
  const input = html("input", { type: "text", maxlength: 40, autocomplete: "off", ...attributes });
  return { input, field: labelled(input, label, hint) };
}
