/**
 * The words and buttons under the stage. The primary button, which Space presses too, is only ever for getting on
 * with the game. Whatever could cost something is a choice, and stands elsewhere.
 */

import { byId, classes, fill, html, isForThePage } from "../lib/dom.js";
import { ignoreSecondTap } from "../lib/double-tap.js";
import { readingTime } from "../lib/words.js";

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {(() => unknown) | null} [press] None while it cannot be pressed.
 * @property {string} [id]
 * @property {string} [key]
 * @property {Element} [picture] Shown in place of the label.
 * @property {boolean} [isOn] For one of several, of which one is picked.
 * @property {boolean} [repeats] A double click is two presses.
 */

const LINES_SPOKEN = 12;

export class ActionBar {
  /** @type {Button | null} */
  #primary = null;
  /** @type {Button[]} */
  #choices = [];
  #drawn = "";
  #warningTimer = 0;

  constructor() {
    byId("primary").addEventListener("click", (event) => this.#click(event, this.#primary));
    // A click leaves the focus where it was, so that Space never presses the last button clicked.
    byId("table").addEventListener("mousedown", (event) => {
      if (event.target instanceof Element && event.target.closest(".action-bar .button, .table-tools .button"))
        event.preventDefault();
    });
    document.addEventListener("keydown", (event) => {
      if (!isForThePage(event)) return;
      const button =
        event.key === " " ? this.#primary : this.#choices.find(({ key }) => key === event.key.toLowerCase());
      if (!button) return;
      event.preventDefault();
      if (!event.repeat) button.press?.();
    });
  }

  /** The second click of a double click must not land on a button that the first brought up. @param {MouseEvent} event @param {Button | null} button */
  #click(event, button) {
    if (!button?.repeats) ignoreSecondTap();
    if (event.detail < 2 || button?.repeats) button?.press?.();
  }

  /** @param {string} now Whose turn it is, and what to do. @param {string} before What just happened. */
  say(now, before) {
    fill(byId("now"), now);
    fill(byId("before"), before);
  }

  /** @param {Button | null} primary @param {Button[]} choices */
  offer(primary, choices = []) {
    [this.#primary, this.#choices] = [primary, choices];
    fill(byId("primary"), primary?.label ?? "Wait");
    byId("primary").classList.toggle("idle", !primary);
    byId("primary").classList.toggle("vacant", !primary && choices.length > 0);
    byId("primary").ariaDisabled = String(!primary?.press);
    const wanted = choices.map(({ label }) => label).join("\n");
    if (wanted !== this.#drawn) fill(byId("choices"), ...choices.map((choice, index) => this.#draw(choice, index)));
    this.#drawn = wanted;
    for (const [index, { press, isOn }] of choices.entries()) {
      const element = byId("choices").children[index];
      element.ariaDisabled = String(!press);
      element.ariaPressed = isOn === undefined ? null : String(isOn);
    }
  }

  /** @param {Button} button @param {number} index */
  #draw({ id, label, key, picture }, index) {
    const attributes = {
      class: classes("button", picture && "picture"),
      "data-choice": id,
      "aria-label": picture && label,
      "aria-keyshortcuts": key,
      title: key && `${label} (${key.toUpperCase()})`,
      onclick: (/** @type {MouseEvent} */ event) => this.#click(event, this.#choices[index]),
    };
    return html("button", attributes, picture ?? label);
  }

  /** Says why something was refused. With no words, takes the last warning away. */
  warn(words = "") {
    clearTimeout(this.#warningTimer);
    fill(byId("warning"), words || null);
    if (words) this.#warningTimer = setTimeout(() => this.warn(), readingTime(words));
  }

  /** For a screen reader. @param {string} words */
  announce(words) {
    const log = byId("spoken");
    log.append(html("p", words));
    if (log.childElementCount > LINES_SPOKEN) log.firstElementChild?.remove();
  }
}
