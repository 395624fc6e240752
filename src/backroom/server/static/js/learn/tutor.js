/** In a game against bots: stops a blunder before it is sent, and gives hints. Nothing is ever taken back. */

import { request } from "../api.js";
import { other } from "../board/position.js";
import { fill, html } from "../dom.js";
import { openDialog } from "../forms.js";
import { settings } from "../settings.js";
import { loadStylesheet } from "../stylesheet.js";
import { Easel, withArrows } from "./easel.js";
import { drawVerdict } from "./verdict.js";

/** @import {Prompt} from "../api.js" */
/** @import {Board} from "../board/board.js" */
/** @import {Button} from "../table/dock.js" */
/** @import {Shell} from "../table/shell.js" */
/** @import {Diagram, Verdict} from "./shapes.js" */
/** @typedef {{verdict: Verdict, diagram: Diagram}} Counsel */

const MATTERS = ["play", "name", "cube", "take"];

/** @type {Record<string, string>} */
const DEEDS = {
  roll: "Rolling without a double",
  double: "Doubling",
  take: "Taking",
  drop: "Passing",
  beaver: "A beaver",
};

export class Tutor {
  #isBusy = false;
  /** @type {Promise<unknown> | null} */
  #woken = null;

  /** @param {Shell} shell @param {Board} board The one that is played on. */
  constructor(shell, board) {
    this.shell = shell;
    this.board = board;
    loadStylesheet("verdict");
  }

  /** The room has the last word on who may be helped; this only saves asking. @param {Prompt} prompt */
  attends(prompt) {
    const { participants, my_seats } = this.shell.table;
    const onlyBots = participants.every((each) => my_seats.includes(each.seat) || each.bot || each.left);
    return settings.tutor && onlyBots && MATTERS.includes(prompt.kind);
  }

  /** @param {Prompt | null} prompt @returns {Button[]} */
  buttons(prompt) {
    if (!prompt || !this.attends(prompt)) return [];
    // The room starts its engine when first asked, which is better done while the player is still thinking.
    this.#woken ??= this.#consult(prompt).catch(() => null);
    return [{ id: "hint", label: "Hint", key: "h", press: () => this.#hint(prompt) }];
  }

  /**
   * Whether a choice should be sent. A tutor that cannot be reached holds nobody up.
   * @param {Prompt} prompt @param {string} choice @param {() => void} startAgain Puts the men back.
   */
  async allows(prompt, choice, startAgain) {
    if (prompt.kind === "play" && this.shell.table.view.board.terms.touch_move) return true;
    if (this.#isBusy) return false;
    this.#isBusy = true;
    const counsel = await this.#consult(prompt, choice).catch(() => null);
    const goesAhead = !counsel || (await this.#warn(choice, counsel));
    this.#isBusy = false;
    if (!goesAhead) startAgain();
    return goesAhead;
  }

  /** @param {Prompt} prompt @param {string} [choice] @returns {Promise<Counsel | null>} */
  #consult(prompt, choice) {
    return request("POST", `/learn/tutor/${this.shell.table.id}`, { prompt: prompt.id, choice });
  }

  /** @param {Prompt} prompt */
  async #hint(prompt) {
    try {
      const counsel = await this.#consult(prompt);
      if (!counsel || this.shell.table.prompt?.id !== prompt.id || document.querySelector("dialog")) return;
      const back = html("button", { class: "button primary", autofocus: true }, "Back to the game");
      const dialog = openDialog("Hint", ...this.#explain(counsel), back);
      back.onclick = () => dialog.close();
    } catch (error) {
      if (error instanceof Error) this.shell.dock.warn(error.message);
    }
  }

  /** The better choice stays hidden until it is asked for. @param {string} choice @param {Counsel} counsel @returns {Promise<boolean>} */
  #warn(choice, counsel) {
    const words = `${DEEDS[choice] ?? choice} would be a blunder. Nothing has been played yet: can you find better?`;
    const body = html("div", { class: "fields" }, html("p", {}, words));
    const why = html("button", { class: "button" }, "Show me why");
    const again = html("button", { class: "button primary", autofocus: true }, "Think again");
    const anyway = html("button", { class: "button quiet" }, "Go ahead anyway");
    const dialog = openDialog("Are you sure?", body, html("div", { class: "tutor-buttons" }, again, why, anyway));
    again.onclick = () => dialog.close();
    anyway.onclick = () => dialog.close("anyway");
    why.onclick = () => {
      fill(body, ...this.#explain(counsel));
      why.remove();
      again.focus();
    };
    return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "anyway")));
  }

  /** @param {Counsel} counsel */
  #explain({ verdict, diagram }) {
    if (!verdict.best.length) return [drawVerdict(verdict)];
    const { colours, near, mirrored } = this.board.look;
    const easel = new Easel({ colours: [colours[near], colours[other(near)]], mirrored, aspect: 1.45 });
    easel.show(diagram, withArrows(verdict));
    return [html("div", { class: "still tutor-board" }, easel.board.element), drawVerdict(verdict)];
  }
}
