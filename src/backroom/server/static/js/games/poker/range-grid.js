/** The dialog in which a hold'em range is picked from the 169 classes of hand. Only the room reads a range's text. */

import { request } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { fill, html } from "../../lib/dom.js";
import { labelled } from "../../lib/forms.js";
import { counted, percent } from "../../lib/words.js";
import { ALL_HANDS, CLASSES, handsIn, RANKS } from "./hand-classes.js";

/** @import {RangeCell} from "../../lib/api-types.js" */

export const TYPING = { maxlength: 20000, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

const PATIENCE_MS = 150;
/** Those that can be written as a run, each with its best first. */
const RUNS = [
  RANKS.map((rank) => rank + rank),
  ...[..."so"].flatMap((suited) => RANKS.map((top, place) => RANKS.slice(place + 1).map((low) => top + low + suited))),
];

/** As short as players write it. A class that is only partly in keeps its own spelling. @param {Record<string, RangeCell>} cells */
function textOf(cells) {
  const parts = RUNS.flatMap((run) =>
    run.flatMap((name, place) => {
      const isWhole = (/** @type {number} */ at) => cells[run[at]]?.share === 1;
      if (!isWhole(place)) return cells[name]?.text ?? [];
      if (isWhole(place + 1)) return [];
      const first = run.findLastIndex((_, at) => at < place && !isWhole(at)) + 1;
      return first === place ? name : first === 0 ? `${name}+` : `${run[first]}-${name}`;
    }),
  );
  return parts.join(", ");
}

class RangeGrid {
  /** @type {Record<string, RangeCell> | null} None while the text has not been read. */
  #cells = null;
  #buttons = CLASSES.map((name) => html("button", { "data-class": name, tabindex: -1 }, name));
  #grid = html("div.range-grid", { role: "group", "aria-label": "Starting hands" }, ...this.#buttons);
  #size = html("p", { id: "range-size", role: "status" });
  #slider = html("input", { type: "range", id: "range-best", min: 0, max: 100, step: 1, value: 0 });
  #box = html("input", { type: "text", id: "range-text", placeholder: "QQ+, AKs, A5s-A2s, 15%", ...TYPING });
  /** @type {boolean | null} Whether the finger that is down adds hands or takes them out. */
  #adding = null;
  #timer = 0;
  #changed;

  /** @param {string} text @param {(text: string) => void} changed */
  constructor(text, changed) {
    this.#changed = changed;
    this.#box.value = text;
    this.#box.oninput = () => this.#type(this.#box.value);
    this.#slider.oninput = () => this.#type(this.#slider.valueAsNumber ? `${this.#slider.value}%` : "");
    this.#grid.onpointerdown = (event) => {
      const name = this.#nameAt(event);
      this.#adding = name ? this.#cells?.[name]?.share !== 1 : null;
      this.#grid.setPointerCapture(event.pointerId);
      this.#paint(name, this.#adding);
    };
    this.#grid.onpointermove = (event) => this.#paint(this.#nameAt(event), this.#adding);
    this.#grid.onlostpointercapture = () => (this.#adding = null);
    // A screen reader's press comes with no pointer.
    for (const [place, button] of this.#buttons.entries())
      button.onclick = ({ detail }) => detail || this.#paint(CLASSES[place], button.ariaPressed !== "true");
    this.#read();
  }

  /** @param {string} title */
  open(title) {
    const clear = html("button.button.quiet", { onclick: () => this.#type("") }, "Clear");
    const done = html("button.button.primary", { onclick: () => dialog.close() }, "Done");
    const dialog = openDialog(
      title,
      this.#grid,
      labelled(this.#slider, "The best", undefined, "range-best"),
      labelled(this.#box, "As text", undefined, "range-best"),
      html("div.range-foot", this.#size, clear, done),
    );
    dialog.classList.add("range-dialog");
  }

  /** @param {PointerEvent} event */
  #nameAt({ clientX, clientY }) {
    return document.elementFromPoint(clientX, clientY)?.getAttribute("data-class");
  }

  /** @param {string | null | undefined} name @param {boolean | null} adding */
  #paint(name, adding) {
    const cells = this.#cells;
    if (!name || !cells || adding === null || (cells[name]?.share ?? 0) === Number(adding)) return;
    if (adding) cells[name] = { share: 1, text: name };
    else delete cells[name];
    this.#changed((this.#box.value = textOf(cells)));
    this.#draw(cells);
  }

  /** @param {string} text */
  #type(text) {
    if (this.#box.value !== text) this.#box.value = text;
    this.#changed(text);
    this.#cells = null; // or a press would write over what was typed
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(), text ? PATIENCE_MS : 0);
  }

  async #read() {
    const range = this.#box.value;
    const answer = range.trim() ? await request("POST", "/poker/range", { range }).catch((error) => error) : null;
    if (range !== this.#box.value) return;
    if (answer instanceof Error) return this.#say(answer.message, true);
    this.#draw((this.#cells = answer?.cells ?? {}));
  }

  /** @param {Record<string, RangeCell>} cells */
  #draw(cells) {
    this.#buttons.forEach((button, place) => {
      const share = cells[CLASSES[place]]?.share ?? 0;
      button.ariaPressed = share === 1 ? "true" : share ? "mixed" : "false";
      button.style.setProperty("--share", percent(share));
    });
    const hands = CLASSES.reduce((total, name) => total + (cells[name]?.share ?? 0) * handsIn(name), 0);
    if (!this.#slider.matches(":active, :focus")) this.#slider.valueAsNumber = (100 * hands) / ALL_HANDS;
    const size = `${counted(Math.round(hands * 10) / 10, "hand")}, ${percent(hands / ALL_HANDS)}`;
    this.#say(hands ? size : "Tap or drag. With none, it is any hand.");
  }

  /** @param {string} words */
  #say(words, isProblem = false) {
    fill(this.#size, words);
    this.#size.className = isProblem ? "problem" : "soft";
    this.#grid.classList.toggle("unread", isProblem);
  }
}

/** @param {string} title @param {string} text @param {(text: string) => void} changed Told of every change at once. */
export const openRangeGrid = (title, text, changed) => new RangeGrid(text, changed).open(title);
