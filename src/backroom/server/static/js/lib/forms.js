/** Forms and their fields. */

import { fill, html } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { changeSettings, settings } from "./settings.js";

/** @import {Child} from "./dom.js" */
/** @import {Settings} from "./settings.js" */

/** @typedef {string | number | boolean | null} Value */
/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} [hint]
 * @property {[Value, string][]} [choices]
 * @property {boolean} [asList]
 * @property {(value: Value, change: (value: Value) => void) => HTMLElement} [editor] For a value that no plain control suits.
 */

const MOST_SEGMENTS = 8;
const MOST_LETTERS_IN_SEGMENTS = 60;

/** @param {Field} field */
const caption = ({ label, hint }) => html("span.field-name", label, Boolean(hint) && html("small", hint));

/** @param {string} name @param {Field} field @param {Value} value @param {(value: Value) => void} change */
function segments(name, field, value, change) {
  const options = (field.choices ?? []).map(([choice, words]) =>
    html(
      "label",
      html("input", {
        type: "radio",
        name,
        id: `${name}-${choice}`,
        checked: choice === value,
        onchange: () => change(choice),
      }),
      html("span", words),
    ),
  );
  return html("fieldset.field", html("legend", caption(field)), html("div.segments", ...options));
}

/**
 * The control that suits a value: segments or a list for choices, a switch for yes or no, or else a box to type in.
 * @param {string} name @param {Field} field @param {Value} value @param {(value: Value) => void} change
 */
export function control(name, field, value, change) {
  const { label, hint, choices, editor } = field;
  if (editor) return editor(value, change);
  const letters = (choices ?? []).map(([, words]) => words).join("").length;
  if (choices && !field.asList && choices.length <= MOST_SEGMENTS && letters <= MOST_LETTERS_IN_SEGMENTS)
    return segments(name, field, value, change);
  if (choices) {
    const options = choices.map(([choice, words]) => html("option", { selected: choice === value }, words));
    // Without it a list would show its first choice as made.
    if (!choices.some(([choice]) => choice === value))
      options.push(html("option", { selected: true, disabled: true, hidden: true }, "Choose"));
    const onchange = (/** @type {any} */ { target }) => change(choices[target.selectedIndex][0]);
    return labelled(html("select", { id: name, onchange }, ...options), label, hint);
  }
  if (typeof value === "boolean") {
    const box = html("input", {
      type: "checkbox",
      role: "switch",
      id: name,
      checked: value,
      onchange: ({ target }) => change(target.checked),
    });
    return labelled(box, label, hint, "field switch");
  }
  const type = typeof value === "number" ? "number" : "text";
  const box = html("input", {
    type,
    id: name,
    value,
    onchange: ({ target }) => change(type === "number" ? Number(target.value) : target.value),
  });
  return labelled(box, label, hint);
}

/**
 * @param {Value[]} values @param {Record<string, string> | ((value: any) => string)} words
 * @returns {[Value, string][]}
 */
export const named = (values, words = {}) =>
  values.map((value) => [value, typeof words === "function" ? words(value) : (words[String(value)] ?? String(value))]);

/** The forms that have been filled in, and are neither sent nor being sent. @type {WeakSet<Element>} */
const unsent = new WeakSet();

/** Leaving the page, as by a reload, would lose what is in a dialog's form, so the browser asks first. @param {Event} event */
function askBeforeLeaving(event) {
  if ([...document.querySelectorAll("dialog[open] form")].some((each) => unsent.has(each))) event.preventDefault();
}

/** It is sent once at a time, and shows in itself what went wrong. The last child submits it. @param {() => Promise<unknown>} send @param {Child[]} children */
export function form(send, ...children) {
  const problem = html("p.problem", { role: "alert" });
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    ignoreSecondTap();
    element.ariaBusy = "true";
    fill(problem);
    const wasFilledIn = unsent.delete(element); // sending may itself leave the page
    await send().catch((error) => {
      fill(problem, error.message);
      if (wasFilledIn) unsent.add(element);
    });
    element.ariaBusy = "false";
  }
  function noteInput() {
    unsent.add(element);
    addEventListener("beforeunload", askBeforeLeaving); // no sooner, since some browsers cache no page that listens
  }
  const attributes = { class: "fields", novalidate: true, onsubmit: submit, oninput: noteInput };
  const element = html("form", attributes, ...children.slice(0, -1), problem, children.at(-1));
  return element;
}

/** @param {HTMLElement} input @param {string} label @param {string} [hint] */
export const labelled = (input, label, hint, style = "field") =>
  html("label", { class: style }, caption({ label, hint }), input);

/** A heading over things that are no input, such as links. @param {string} label @param {Child[]} content */
export const group = (label, ...content) =>
  html("div.field", { role: "group", "aria-label": label }, caption({ label }), ...content);

/** @param {Partial<Record<keyof Settings, Field>>} fields */
export const settingControls = (fields) =>
  Object.entries(fields).map(([name, field]) =>
    control(name, field, settings[/** @type {keyof Settings} */ (name)], (value) => changeSettings({ [name]: value })),
  );

/** @param {[string, string][]} keys Each with what it does. */
export function keyList(keys) {
  const rows = keys.flatMap(([key, meaning]) => [html("dt", html("kbd", key)), html("dd", meaning)]);
  return html("details", html("summary", "Keys and clicks"), html("dl.keys", ...rows));
}
