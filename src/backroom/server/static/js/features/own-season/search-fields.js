/** The fields of the search. Each is known by the name that it has in the query. */

import { html } from "../../lib/dom.js";
import { group, labelled } from "../../lib/forms.js";
import { NAMES } from "./words.js";

/** @import {Query} from "./words.js" */

const FACES = [6, 5, 4, 3, 2, 1];
const THROWS = FACES.flatMap((high) =>
  FACES.filter((low) => low <= high).map((low) => [`${high}${low}`, `${high}-${low}`]),
);

/** @param {Query} query @param {string[]} tags @param {(name: string, value: string) => void} change */
export function searchFields(query, tags, change) {
  const onchange = (/** @type {any} */ { target }) => change(target.id, target.value.trim());
  /** @param {string} id @param {string} label @param {string[][]} [choices] */
  const list = (id, label, choices = Object.entries(NAMES[id]), any = "Any") => {
    const chosen = String(query[id] ?? "");
    const others = chosen && !choices.some(([value]) => value === chosen) ? [[chosen, chosen]] : [];
    const options = [["", any], ...choices, ...others].map(([value, words]) =>
      html("option", { value, selected: value === chosen }, words),
    );
    return labelled(html("select", { id, onchange }, ...options), label);
  };
  /** @param {string} id @param {string} type @param {import("../../lib/dom.js").Attributes} [more] */
  const box = (id, type, more) => html("input", { id, type, value: query[id] ?? "", onchange, ...more });
  /** @param {string} name @param {string} label */
  const range = (name, label, step = "1") => {
    const ends = ["from", "to"].map((end) =>
      box(`${name}_${end}`, "number", { step, placeholder: end, "aria-label": `${label}, ${end}` }),
    );
    return group(label, pair(...ends));
  };
  const cubes = [1, 2, 4, 8, 16].map((value) => [String(value), String(value)]);
  return [
    list("kind", "Kind of position"),
    pair(list("task", "Decision"), list("dice", "Dice", [["doublet", "Doublets"], ...THROWS])),
    range("loss", "Equity lost", "any"),
    list("cube_error", "Cube error"),
    list("idea", "The coach's idea"),
    pair(list("cube", "Cube", cubes), list("holder", "Owner")),
    list("score", "Score"),
    range("needs", "Points that you need"),
    range("opponent_needs", "Points that he needs"),
    range("pips", "Your pips"),
    range("lead", "Your lead in pips"),
    list(
      "tag",
      "Tag",
      tags.map((tag) => [tag, tag]),
    ),
    labelled(box("since", "date"), "Since"),
    labelled(box("until", "date"), "Up to"),
    list("variant", "Game"),
    labelled(box("text", "search", { maxlength: 200 }), "Name, event or note"),
    labelled(
      box("like", "text", { spellcheck: "false", autocapitalize: "off" }),
      "Like this position",
      "Its text or ID. The analysis board has a button for this.",
    ),
    list("order", "Order", [["date", "The latest first"]], "The worst first"),
  ];
}

/** @param {Element[]} parts */
const pair = (...parts) => html("div.pair", ...parts);
