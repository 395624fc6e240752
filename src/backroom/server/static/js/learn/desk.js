/** The page on which any exercise is worked: it puts a question, takes the answer, and shows the verdict. */

import { readPosition } from "../board/position.js";
import { byId, fill } from "../dom.js";
import { randomHex } from "../receipts.js";
import { Dock } from "../table/dock.js";
import { motion } from "../table/pace.js";
import { Draft } from "../views/tables/draft.js";
import { listenToKeyboard } from "../views/tables/keyboard.js";
import { Mover } from "../views/tables/mover.js";
import { listenToPointer } from "../views/tables/pointer.js";
import { consult } from "./consult.js";
import { Easel, withArrows } from "./easel.js";
import { numberForm } from "./number-form.js";
import { drawVerdict } from "./verdict.js";

/** @import {Child} from "../dom.js" */
/** @import {Button} from "../table/dock.js" */
/** @import {Guide} from "../views/tables/shapes.js" */
/** @import {Puzzle, Verdict} from "./shapes.js" */

const hasKeyboard = matchMedia("(hover: hover)");

export class Desk {
  dock = new Dock();
  easel = new Easel();
  /** @type {Mover | null} */
  mover = null;
  /** @type {(() => void) | null} */
  pressDice = null;
  pressCube = null;
  #redraw = () => {};

  constructor() {
    const { board } = this.easel;
    fill(byId("felt"), board.element);
    for (const [name, value] of Object.entries({ id: "board", role: "application", tabindex: "0" }))
      board.element.setAttribute(name, value);
    new ResizeObserver(() => {
      board.fit(byId("felt"), false);
      this.#redraw();
    }).observe(byId("felt"));
    listenToPointer(board, this);
    listenToKeyboard(this, () => this.dock.announce(board.element.ariaLabel ?? ""));
  }

  /** Fetches something, and after a failure offers to try again. @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async fetch(method, path, body) {
    for (;;) {
      this.#enter("waiting");
      this.dock.offer(null);
      try {
        return await consult(method, path, body);
      } catch (error) {
        this.dock.warn(error instanceof Error ? error.message : String(error));
        this.#enter("failed");
        await this.choose("Try again");
        this.dock.warn();
      }
    }
  }

  /** Puts a question whose answer goes to `path`, and shows the verdict. @param {Puzzle} question @param {string} path @returns {Promise<Verdict>} */
  async work(question, path) {
    const answer = await this.#ask(question);
    this.mover = this.pressDice = null;
    this.easel.board.light({ side: 0 });
    this.#redraw();
    /** @type {Verdict} */
    const verdict = await this.fetch("POST", path, { answer });
    // With no men to a side, those that the position leaves out are not drawn as borne off.
    const diagram = verdict.position ? { position: verdict.position, men: 0 } : question.diagram;
    if (verdict.best.length || verdict.position) {
      this.#redraw = () => this.easel.show(diagram, withArrows(verdict));
      this.easel.show(diagram, withArrows(verdict), motion(200));
    }
    fill(byId("work"), drawVerdict(verdict));
    this.dock.announce(`${verdict.headline}. ${verdict.why}`);
    this.#enter("marked");
    return verdict;
  }

  /** Waits for the one button to be pressed. @param {string} label @returns {Promise<void>} */
  choose(label) {
    return new Promise((press) => this.dock.offer({ label, press }));
  }

  /** Shows that there is nothing more to ask. @param {string} title @param {string} words @param {Child[]} content */
  rest(title, words, ...content) {
    this.#redraw = () => this.easel.show({ position: byId("table").dataset.start ?? "" });
    this.#redraw();
    this.dock.say(title, words);
    this.dock.offer(null);
    fill(byId("work"), ...content);
    this.#enter("resting");
  }

  /** @param {"waiting" | "failed" | "asking" | "marked" | "resting"} state */
  #enter(state) {
    byId("table").dataset.state = state;
  }

  /** @param {Puzzle} question @returns {Promise<string>} */
  #ask(question) {
    const { ask, setting, diagram, form, choices, guide } = question;
    this.dock.say(ask, setting);
    this.dock.announce(`${ask}. ${setting}`);
    fill(byId("work"));
    this.#redraw = () => this.easel.show(diagram);
    this.#redraw();
    this.#enter("asking");
    return new Promise((submit) => {
      if (guide) this.#askForPlay(question, guide, submit);
      else if (form === "count" || form === "lead") this.#askForNumber(form, submit);
      else {
        /** @type {Button[]} */
        const buttons = choices.map(({ id, label }, at) => ({ id, label, key: `${at + 1}`, press: () => submit(id) }));
        this.dock.offer(null, buttons);
      }
    });
  }

  /** @param {"count" | "lead"} kind @param {(answer: string) => void} submit */
  #askForNumber(kind, submit) {
    const form = numberForm(kind, submit);
    fill(byId("work"), form);
    this.dock.offer({ label: "Check", press: () => form.requestSubmit() });
    if (hasKeyboard.matches) byId("count").focus();
  }

  /** @param {Puzzle} question @param {Guide} guide @param {(answer: string) => void} submit */
  #askForPlay({ diagram }, guide, submit) {
    const draft = new Draft(guide, [...diagram.dice]);
    const confirm = () => draft.choice && submit(draft.choice);
    const draw = (duration = 0) => {
      const isOpen = this.mover === mover;
      const invitation = isOpen && draft.choice ? /** @type {const} */ ("confirm") : undefined;
      const position = readPosition(draft.nodeAfter().position, diagram.men);
      this.easel.show(diagram, { position, thrown: { side: 0, dice: draft.faces, invitation } }, duration);
      if (!isOpen) return;
      mover.light();
      this.pressDice = draft.choice ? confirm : () => mover.swapDice();
      const undo = mover.canUndo ? () => mover.undo() : null;
      this.dock.offer({ label: "Confirm", press: draft.choice ? confirm : null }, [
        { id: "undo", label: "Undo", key: "u", repeats: true, press: undo },
      ]);
    };
    const turn = { key: randomHex(), draft, side: /** @type {const} */ (0), touchMove: false, changed: draw, confirm };
    const mover = (this.mover = new Mover(this.easel.board, this.dock, turn));
    this.#redraw = draw;
    draw();
  }
}
