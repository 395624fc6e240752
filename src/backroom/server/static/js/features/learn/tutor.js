/** In a game against bots: stops a blunder before it is sent, and gives hints. Nothing is ever taken back. */

import { other } from "../../games/backgammon/board/position.js";
import { messageOf, request } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { fill, html, loadStylesheet } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { DiagramBoard, withArrows } from "./diagram-board.js";
import { drawVerdict } from "./verdict.js";

/** @import {Board} from "../../games/backgammon/board/board.js" */
/** @import {PromptView, TutorAdvice} from "../../lib/api-types.js" */
/** @import {Button} from "../../table/action-bar.js" */
/** @import {Shell} from "../../table/shell.js" */

const MATTERS = ["play", "name", "cube", "take"];

/** @type {Record<string, string>} */
const CHOICE_WORDS = {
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
    loadStylesheet("features/learn/verdict");
  }

  /** The room has the last word on who may be helped; this only saves asking. @param {PromptView} prompt */
  attends(prompt) {
    const { participants, my_seats, options } = this.shell.table;
    const onlyBots = participants.every((each) => my_seats.includes(each.seat) || each.bot || each.left);
    return settings.tutor && onlyBots && !options.stakes && MATTERS.includes(prompt.kind);
  }

  /** @param {PromptView | null} prompt @returns {Button[]} */
  buttons(prompt) {
    if (!prompt || !this.attends(prompt)) return [];
    // The room starts its engine when first asked, which is better done while the player is still thinking.
    this.#woken ??= this.#consult(prompt).catch(() => null);
    return [{ id: "hint", label: "Hint", key: "h", press: () => this.#hint(prompt) }];
  }

  /**
   * Whether a choice should be sent. A tutor that cannot be reached holds nobody up.
   * @param {PromptView} prompt @param {string} choice @param {() => void} startAgain Puts the men back.
   */
  async allows(prompt, choice, startAgain) {
    if (prompt.kind === "play" && this.shell.table.view.board.terms.touch_move) return true;
    if (this.#isBusy) return false;
    this.#isBusy = true;
    const advice = await this.#consult(prompt, choice).catch(() => null);
    const goesAhead = !advice || (await this.#warn(choice, advice));
    this.#isBusy = false;
    if (!goesAhead) startAgain();
    return goesAhead;
  }

  /** @param {PromptView} prompt @param {string} [choice] @returns {Promise<TutorAdvice | null>} */
  #consult(prompt, choice) {
    return request("POST", `/learn/tutor/${this.shell.table.id}`, { prompt: prompt.id, choice });
  }

  /** @param {PromptView} prompt */
  async #hint(prompt) {
    try {
      const advice = await this.#consult(prompt);
      if (!advice || this.shell.table.prompt?.id !== prompt.id || document.querySelector("dialog")) return;
      const back = html("button.button.primary", { autofocus: true }, "Back to the game");
      const dialog = openDialog("Hint", ...this.#explain(advice), back);
      back.onclick = () => dialog.close();
    } catch (error) {
      this.shell.actionBar.warn(messageOf(error));
    }
  }

  /** The better choice stays hidden until it is asked for. @param {string} choice @param {TutorAdvice} advice @returns {Promise<boolean>} */
  #warn(choice, advice) {
    const words = `${CHOICE_WORDS[choice] ?? choice} would be a blunder. Nothing has been played yet: can you find better?`;
    const body = html("div.fields", html("p", words));
    const why = html("button.button", "Show me why");
    const again = html("button.button.primary", { autofocus: true }, "Think again");
    const anyway = html("button.button.quiet", "Go ahead anyway");
    const dialog = openDialog("Are you sure?", body, html("div.tutor-buttons", again, why, anyway));
    again.onclick = () => dialog.close();
    anyway.onclick = () => dialog.close("anyway");
    why.onclick = () => {
      fill(body, ...this.#explain(advice));
      why.remove();
      again.focus({ preventScroll: true });
    };
    return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "anyway")));
  }

  /** @param {TutorAdvice} advice */
  #explain({ verdict, diagram }) {
    if (!verdict.best.length) return [drawVerdict(verdict)];
    const { colours, near, mirrored } = this.board.look;
    const diagramBoard = new DiagramBoard({ colours: [colours[near], colours[other(near)]], mirrored, aspect: 1.45 });
    diagramBoard.show(diagram, withArrows(verdict));
    return [html("div.still.tutor-board", diagramBoard.board.element), drawVerdict(verdict)];
  }
}
