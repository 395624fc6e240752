/** The page on which any exercise is worked: it puts a question, takes the answer, and shows the verdict. */

import { readPosition } from "../../games/backgammon/board/position.js";
import { Draft } from "../../games/backgammon/draft.js";
import { takeInput } from "../../games/backgammon/input.js";
import { Mover } from "../../games/backgammon/mover.js";
import { motion } from "../../lib/animation.js";
import { messageOf } from "../../lib/api.js";
import { byId, fill, html } from "../../lib/dom.js";
import { control, labelled } from "../../lib/forms.js";
import { requestAsPlayer } from "../../lib/identity.js";
import { moreBelow } from "../../lib/more-below.js";
import { randomHex } from "../../lib/receipts.js";
import { ActionBar } from "../../table/action-bar.js";
import { DiagramBoard, withArrows } from "./diagram-board.js";
import { playWithTutor } from "./progress.js";
import { drawVerdict } from "./verdict.js";

/** @import {Guide} from "../../games/backgammon/api-types.js" */
/** @import {Puzzle, Verdict} from "../../lib/api-types.js" */
/** @import {Button} from "../../table/action-bar.js" */

/** @type {import("../../lib/forms.js").Field} */
const LEADER = {
  label: "Who leads",
  choices: [
    [1, "White"],
    [-1, "Black"],
  ],
};

/** @param {"count" | "lead"} kind @param {(answer: string) => void} submit */
function numberForm(kind, submit) {
  let sign = 1;
  const most = kind === "count" ? 36 : 375;
  const box = html("input", { type: "number", id: "count", inputmode: "numeric", min: 0, max: most, required: true });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(String(sign * box.valueAsNumber));
  };
  return html(
    "form.number-form",
    { onsubmit },
    kind === "lead" && control("leader", LEADER, sign, (value) => (sign = Number(value))),
    labelled(box, kind === "lead" ? "By pips" : "Rolls"),
  );
}

const hasKeyboard = matchMedia("(hover: hover)");

export class ExercisePage {
  actionBar = new ActionBar();
  diagramBoard = new DiagramBoard();
  /** @type {Mover | null} */
  mover = null;
  /** @type {(() => void) | null} */
  pressDice = null;
  pressCube = null;
  #redraw = () => {};

  constructor() {
    const { board } = this.diagramBoard;
    fill(byId("felt"), board.element);
    new ResizeObserver(() => {
      board.fit(byId("felt"), false);
      this.#redraw();
    }).observe(byId("felt"));
    byId("warning").before(moreBelow(byId("explanation")));
    takeInput(board, this, () => this.actionBar.announce(board.element.ariaLabel ?? ""));
  }

  /** Fetches something, and after a failure offers to try again. @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async fetch(method, path, body) {
    for (;;) {
      this.#enter("waiting");
      this.actionBar.offer(null);
      try {
        return await requestAsPlayer(method, path, body);
      } catch (error) {
        this.actionBar.warn(messageOf(error));
        this.#enter("failed");
        await this.choose("Try again");
        this.actionBar.warn();
      }
    }
  }

  /** Puts a question whose answer goes to `path`, and shows the verdict. @param {Puzzle} question @param {string} path @returns {Promise<Verdict>} */
  async work(question, path) {
    const answer = await this.#ask(question);
    fill(byId("answer"));
    this.mover = this.pressDice = null;
    this.diagramBoard.board.light({ side: 0 });
    this.#redraw();
    /** @type {Verdict} */
    const verdict = await this.fetch("POST", path, { answer });
    // With no men to a side, those that the position leaves out are not drawn as borne off.
    const diagram = verdict.position ? { position: verdict.position, men: 0 } : question.diagram;
    if (verdict.best.length || verdict.position) {
      this.#redraw = () => this.diagramBoard.show(diagram, withArrows(verdict));
      this.diagramBoard.show(diagram, withArrows(verdict), motion(200));
    }
    fill(byId("work"), drawVerdict(verdict));
    this.actionBar.announce(`${verdict.headline}. ${verdict.why}`);
    this.#enter("marked");
    return verdict;
  }

  /** Waits for the one button to be pressed. @param {string} label @returns {Promise<void>} */
  choose(label) {
    return new Promise((press) => this.actionBar.offer({ label, press }));
  }

  /** Shows that there is nothing more to ask. @param {string} title @param {string} words @param {string} link The words that lead elsewhere. */
  rest(title, words, link, href = "/learn#trainers") {
    this.#redraw = () => this.diagramBoard.show({ position: byId("table").dataset.start ?? "" });
    this.#redraw();
    this.actionBar.say(title, words);
    this.actionBar.offer(null);
    const play = html("button.button.primary", { onclick: playWithTutor }, "Play with the tutor");
    fill(byId("work"), html("div.ways-on", play, html("a.button", { href }, link)));
    this.#enter("resting");
  }

  /** @param {"waiting" | "failed" | "asking" | "marked" | "resting"} state */
  #enter(state) {
    byId("table").dataset.state = state;
  }

  /** @param {Puzzle} question @returns {Promise<string>} */
  #ask(question) {
    const { ask, setting, diagram, form, choices, guide } = question;
    this.actionBar.say(ask, setting);
    this.actionBar.announce(`${ask.replace(/[^.?]$/, "$&.")} ${setting}`);
    fill(byId("work"));
    this.#redraw = () => this.diagramBoard.show(diagram);
    this.#redraw();
    this.#enter("asking");
    return new Promise((submit) => {
      if (guide) this.#askForPlay(question, guide, submit);
      else if (form === "count" || form === "lead") this.#askForNumber(form, submit);
      else {
        /** @type {Button[]} */
        const buttons = choices.map(({ id, label }, at) => ({ id, label, key: `${at + 1}`, press: () => submit(id) }));
        this.actionBar.offer(null, buttons);
      }
    });
  }

  /** @param {"count" | "lead"} kind @param {(answer: string) => void} submit */
  #askForNumber(kind, submit) {
    const form = numberForm(kind, submit);
    fill(byId("answer"), form);
    this.actionBar.offer({ label: "Check", press: () => form.requestSubmit() });
    if (hasKeyboard.matches) byId("count").focus();
  }

  /** @param {Puzzle} question @param {Guide} guide @param {(answer: string) => void} submit */
  #askForPlay({ diagram }, guide, submit) {
    const draft = new Draft(guide, [...diagram.dice]);
    const confirm = () => draft.choice && submit(draft.choice);
    const draw = (duration = 0) => {
      const isOpen = this.mover === mover;
      const invitation = isOpen && draft.choice ? /** @type {const} */ ("confirm") : undefined;
      const position = readPosition(guide.nodes[draft.reached].position, diagram.men);
      this.diagramBoard.show(diagram, { position, thrown: { side: 0, dice: draft.faces, invitation } }, duration);
      if (!isOpen) return;
      mover.light();
      this.pressDice = draft.choice ? confirm : () => mover.swapDice();
      const undo = mover.canUndo ? () => mover.undo() : null;
      this.actionBar.offer({ label: "Confirm", press: draft.choice ? confirm : null }, [
        { id: "undo", label: "Undo", key: "u", repeats: true, press: undo },
      ]);
    };
    const turn = { key: randomHex(), draft, side: /** @type {const} */ (0), touchMove: false, changed: draw, confirm };
    const mover = (this.mover = new Mover(this.diagramBoard.board, this.actionBar, turn));
    this.#redraw = draw;
    draw();
  }
}
