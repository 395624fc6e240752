/** Beside a machine: the holds of the latest hand, the hands before it, and the player's return. */

import { fill, html } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { percent } from "../../lib/words.js";
import { heldRow, holdList } from "./hold-list.js";
import { costText, figure, lineOf } from "./machines.js";

/** @import {HoldValue, MachineView, WrongHold} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

const HANDS_LISTED = 200;

export class Panel {
  #holds = html("div.panel-page", { id: "holds", tabindex: 0, role: "group", "aria-label": "Holds" });
  #list = html("ol.hand-list.plain-list");
  #hands = html("div.panel-page", { id: "hands", tabindex: 0, role: "group", "aria-label": "Hands" }, this.#list);
  /** @type {Map<number, {item: Element, dealt: string[]}>} By number, oldest first. */
  #listed = new Map();

  /** @param {MachineView} machine @param {Child[]} links */
  constructor(machine, ...links) {
    this.machine = machine;
    const turnTo = (/** @type {unknown} */ page) =>
      [this.#holds, this.#hands].forEach((element) => (element.hidden = element.id !== page));
    /** @type {[string, string][]} */
    const choices = [
      ["holds", "All 32 holds"],
      ["hands", "Hands played"],
    ];
    const tabs = control("panel", { label: "Show", choices }, "holds", turnTo);
    tabs.querySelector("legend")?.classList.add("unseen");
    // The focus stays off the tabs after a click, so that the machine's keys go on working.
    tabs.onclick = ({ target, detail }) => void (detail && target instanceof HTMLElement && target.blur());
    this.#holds.addEventListener("mousedown", (event) => event.preventDefault());
    this.parts = [html("div.panel-tabs", tabs), this.#holds, this.#hands, html("p.panel-links", ...links)];
    turnTo("holds");
    this.coverHolds();
  }

  coverHolds() {
    const words = "The exact value of every hold is shown here after the draw, or when you ask for a hint.";
    fill(this.#holds, html("p.panel-note.soft", words));
  }

  /** @param {string[]} hand @param {HoldValue[]} holds @param {number} coins @param {string[] | null} chosen */
  showHolds(hand, holds, coins, chosen) {
    const note = html("p.panel-note.soft", `Coins won on average, for a bet of ${coins}`);
    fill(this.#holds, note, holdList(this.machine, hand, holds, coins, chosen));
  }

  /** @param {{number: number, dealt: string[], hand: string[], line: string | null, won: number}} drawn */
  addHand({ number, dealt, hand, line, won }) {
    const item = html(
      "li",
      html("span.soft", number),
      heldRow(hand, hand),
      html("strong", { title: lineOf(this.machine, line)?.name }, won ? figure(won) : "–"),
    );
    this.#list.prepend(item);
    this.#listed.set(number, { item, dealt });
    this.#listed.get(number - HANDS_LISTED)?.item.remove();
    this.#listed.delete(number - HANDS_LISTED);
  }

  /** @param {WrongHold} mistake */
  markMistake({ number, held, best, cost }) {
    const { item, dealt } = this.#listed.get(number) ?? {};
    if (!item || !dealt) return;
    item.classList.add("mistake");
    item.append(
      ...[html("span", "Held"), heldRow(dealt, held), html("span")],
      ...[html("span", "Best"), heldRow(dealt, best), html("span.hold-cost", costText(cost))],
    );
  }
}

/**
 * Sums over hands, in coins.
 * @typedef {{bet: number, perfect: number, cost: number}} Worth
 */

/** @param {number} part @param {number} whole */
export const returnOf = (part, whole) => (whole ? percent(part / whole, 2) : "–");

/**
 * @param {Worth} worth @param {number | null} bestReturn In per cent, shown until a hand has been played.
 * @param {[string, string]} third A name and a figure. @param {boolean} isOwn Or else he only watches.
 */
export function scorecard({ bet, perfect, cost }, bestReturn, third, isOwn = true) {
  const figures = [
    // Over a few hands, one rich hand thrown away can cost more than all the bets.
    [isOwn ? "Your play" : "Their play", returnOf(Math.max(0, perfect - cost), bet), "own-return"],
    ["Perfect play", bet || !bestReturn ? returnOf(perfect, bet) : returnOf(bestReturn, 100), "perfect-return"],
    [...third, "third-figure"],
  ];
  return html(
    "dl.scorecard.card",
    { title: "The share of each bet that comes back in the long run" },
    ...figures.map(([name, value, id]) => html("div", html("dt", name), html("dd", { id }, value))),
  );
}
