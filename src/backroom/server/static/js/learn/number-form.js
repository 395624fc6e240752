/** The box in which a count is typed. */

import { html } from "../dom.js";
import { control } from "../forms.js";

/** @type {import("../forms.js").Field} */
const LEADER = {
  label: "Who leads",
  choices: [
    [1, "White"],
    [-1, "Black"],
  ],
};

/** @param {"count" | "lead"} kind @param {(answer: string) => void} submit */
export function numberForm(kind, submit) {
  let sign = 1;
  const most = kind === "count" ? 36 : 375;
  const box = html("input", { type: "number", id: "count", inputmode: "numeric", min: 0, max: most, required: true });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(String(sign * box.valueAsNumber));
  };
  return html(
    "form",
    { class: "number-form", onsubmit },
    kind === "lead" && control("leader", LEADER, sign, (value) => (sign = Number(value))),
    html(
      "label",
      { class: "field" },
      html("span", { class: "field-name" }, kind === "lead" ? "By pips" : "Rolls"),
      box,
    ),
  );
}
