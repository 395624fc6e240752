/** A sit-and-go's levels, as a host edits them and as others read them. The room reads the text, and judges it. */

import { CHIP, formatChips, readChips } from "../../lib/chips.js";
import { html, icon, loadStylesheet } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";

/** @import {Value} from "../../lib/forms.js" */

/** @typedef {Record<keyof typeof COLUMNS, string>} Row As typed: amounts in chips, and times in minutes. */

const COLUMNS = { small: "Small blind", big: "Big blind", ante: "Ante", minutes: "Minutes", rest: "Break after" };
const USUAL = "0.5/1 10m, 1/2 10m, 1.5/3 10m, 2/4 10m, break 5m, 3/6 10m, 5/10 10m, 10/20 10m, 20/40 10m";
const MOST_LEVELS = 60;

/** @type {Promise<unknown> | undefined} Every page that lists tables loads this script, and few draw it. */
let styled;

/** One for each level, with any break after it. @param {string} text */
const partsOf = (text) => text.split(/, (?!break)/);

/** @param {string} part As `textOf` writes it. @returns {Row} */
function rowOf(part) {
  const [, small = "", big = "", ante = "", minutes = "", rest = ""] =
    part.match(/^([^/]*)\/([^/ ]*)(?:\/(\S*))? (\S*)m(?:, break (\S*)m)?$/) ?? [];
  return { small, big, ante, minutes, rest };
}

/** A line for each level and break. What a program has written in another way stays as it is. @param {string} text */
export function scheduleWords(text) {
  const chips = (/** @type {string} */ amount) => formatChips(readChips(amount) ?? 0);
  const lines = partsOf(text).flatMap((part, place, { length }) => {
    const { small, big, ante, minutes, rest } = rowOf(part);
    if (!readChips(small) || !readChips(big)) return part;
    const time = place === length - 1 ? "to the end" : `for ${minutes} min`;
    const level = `${chips(small)}/${chips(big)}${ante && `, ante ${chips(ante)},`} ${time}`;
    return rest ? [level, `A break of ${rest} min`] : level;
  });
  return lines.join("\n");
}

/** @param {Row[]} rows */
function textOf(rows) {
  const parts = rows.map(({ small, big, ante, minutes, rest }, place) => {
    const pause = Number(rest) !== 0 && place < rows.length - 1 ? `, break ${rest}m` : "";
    return `${small}/${big}${Number(ante) !== 0 ? `/${ante}` : ""} ${minutes}m${pause}`;
  });
  return parts.join(", ");
}

/** What is no figure stays to be mended, less anything that would part it from its box. @param {string} typed */
function figureIn(typed) {
  const hundredths = readChips(typed);
  return hundredths === null ? typed.trim().replace(/[\s/,;]/g, "?") : String(hundredths / CHIP);
}

/** @param {string} typed @param {keyof Row} name */
const isNoFigure = (typed, name) => (typed ? readChips(typed) === null : name !== "ante" && name !== "rest");

/** Where to look if the room refuses the schedule. @param {Row} row @param {Row} [before] */
const isSuspect = ({ small, big, minutes }, before) =>
  !Number(small) || !Number(minutes) || Number(big) < Math.max(Number(small), Number(before?.big ?? 0));

/** @param {Row} row @returns {Row} */
function doubled({ small, big, ante, minutes }) {
  const twice = (/** @type {string} */ amount) => amount && String(2 * Number(amount));
  return { small: twice(small), big: twice(big), ante: twice(ante), minutes, rest: "" };
}

/** @param {Row[]} rows @param {(rows: Row[]) => void} change */
function sheetOf(rows, change) {
  const names = /** @type {(keyof Row)[]} */ (Object.keys(COLUMNS));
  /** @param {number} place @param {keyof Row} name */
  const box = (place, name) =>
    html("input", {
      ...{ type: "text", inputmode: "decimal", maxlength: 10, autocomplete: "off", id: `level-${place + 1}-${name}` },
      ...{ value: rows[place][name], "aria-label": `Level ${place + 1}: ${COLUMNS[name].toLowerCase()}` },
      "aria-invalid": isNoFigure(rows[place][name], name) && "true",
      "data-suspect": isSuspect(rows[place], rows[place - 1]),
      onchange: ({ target }) => change(rows.with(place, { ...rows[place], [name]: figureIn(target.value) })),
    });
  /** @param {number} place */
  const remover = (place) =>
    html(
      "button.button.quiet.square",
      {
        ...{ id: `level-${place + 1}-remove`, "aria-label": `Remove level ${place + 1}`, disabled: rows.length < 2 },
        onclick: () => change(rows.filter((_, other) => other !== place)),
      },
      icon("close"),
    );
  const lines = rows.flatMap((_, place) => {
    const isLast = place === rows.length - 1;
    const boxes = (isLast ? names.slice(0, 3) : names).map((name) => box(place, name));
    return [html("b", place + 1), ...boxes, isLast && html("small.to-the-end", "To the end"), remover(place)];
  });
  const heads = ["", ...Object.values(COLUMNS), ""].map((head) => html("small", { "aria-hidden": "true" }, head));
  return html("div.schedule-sheet", { id: "schedule-sheet" }, ...heads, ...lines);
}

/** @param {Value} value @param {(value: Value) => void} change */
export function scheduleEditor(value, change) {
  styled ??= loadStylesheet("games/poker/schedule");
  /** @type {[Value, string][]} */
  const ways = [
    [false, "Every few hands"],
    [true, "By the clock"],
  ];
  const way = control("by-the-clock", { label: "The blinds rise", choices: ways }, Boolean(value), (timed) =>
    change(timed ? USUAL : ""),
  );
  if (!value) return html("div.fields", way);
  const rows = partsOf(String(value)).map(rowOf);
  const changeRows = (/** @type {Row[]} */ changed) => change(textOf(changed));
  const lengths = [3, 5, 10, 15, 20, 30].map((each) => /** @type {[Value, string]} */ ([`${each}`, `${each}`]));
  const common = rows.slice(0, -1).every(({ minutes }) => minutes === rows[0].minutes) ? rows[0].minutes : null;
  const add = () => changeRows([...rows, doubled(rows[rows.length - 1])]);
  return html(
    "div.fields",
    way,
    control("level-minutes", { label: "Minutes in every level", choices: lengths }, common, (minutes) =>
      changeRows(rows.map((row) => ({ ...row, minutes: String(minutes) }))),
    ),
    sheetOf(rows, changeRows),
    html("button.button", { id: "add-level", disabled: rows.length >= MOST_LEVELS, onclick: add }, "Add a level"),
  );
}
