/** A form's fields as a request's body. `data-as` says how one is read, and a dot in its name nests it. */

import { CHIP } from "../chips.js";

/** As people write an amount: 12, 12.5 or 1,200.50. @param {string} text */
function hundredths(text) {
  if (!/^(\d{1,3}(,\d{3})+|\d+)(\.\d\d?)?$/.test(text.trim()))
    throw new Error(`An amount of chips looks like 200 or 12.50, not “${text.trim()}”.`);
  return Math.round(Number(text.replaceAll(",", "")) * CHIP);
}

/** @type {Record<string, (text: string) => unknown>} */
const READERS = {
  text: (text) => text,
  optional: (text) => text || null,
  json: JSON.parse,
  number: Number,
  percent: (text) => Math.round(Number(text) * 100),
  chips: hundredths,
  caps: (text) => text.split("/").map(hundredths),
};

/** @param {HTMLFormElement} form */
export function readFields(form) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const input of form.querySelectorAll("input")) {
    if (!input.name || (input.type === "radio" && !input.checked)) continue;
    const [name, inner] = input.name.split(".");
    const value = READERS[input.dataset.as ?? "text"](input.value);
    body[name] = inner ? { ...body[name], [inner]: value } : value;
  }
  return body;
}
