/** Turns a prompt into what the player can do: the hand on the board, the buttons, and the words that ask. */

import { Tutor } from "../../features/learn/tutor.js";
import { pause } from "../../lib/animation.js";
import { dieIcon } from "../../lib/dice.js";
import { settings } from "../../lib/settings.js";
import { choose } from "../../table/choices.js";
import { readPosition } from "./board/position.js";
import { Draft } from "./draft.js";
import { Mover } from "./mover.js";
import { StepGraph } from "./packed-guide.js";
import { stageWords } from "./play-words.js";
import { diceOf, hasPins } from "./variants.js";

/** @import {Choice, PromptView} from "../../lib/api-types.js" */
/** @import {Answer, Table} from "../../lib/api.js" */
/** @import {Button} from "../../table/action-bar.js" */
/** @import {Animator} from "./animator.js" */
/** @import {BoardView, TableView} from "./api-types.js" */
/** @import {Scene} from "./board/board.js" */
/** @import {Position, Side} from "./board/position.js" */
/** @import {Kept} from "./input.js" */
/** @import {PackedGuide} from "./packed-guide.js" */
/** @import {Players} from "./players.js" */

/** @typedef {{words: string, note?: string, primary: Button | null, choices: Button[], overlay: Partial<Scene>}} Offer */

/** @type {Record<string, string>} */
const KEYS = { double: "d", take: "t", drop: "p", beaver: "b", accept: "t", refuse: "p", join: "t", decline: "p" };

/** @type {Record<string, string>} */
const QUESTIONS = {
  take: "take the double, or drop?",
  beaver: "take the beaver, or drop?",
  resignation: "accept the resignation?",
  join: "join the captain's double?",
};

export class Turn {
  /** @type {Mover | null} */
  mover = null;
  /** @type {(() => void) | null} */
  pressDice = null;
  /** @type {((byFinger: boolean) => void) | null} */
  pressCube = null;
  /** @type {Kept} */
  keptInput = [];
  /** @type {Side | null} Whose play is asked for, even before its steps have arrived. */
  side = null;
  /** The event that began the present decision. A prompt's id can change while the decision stands. */
  moment = 0;
  /** @type {{key: string, mover: Mover, position: () => Position} | null} The latest play asked for, even while it is out of reach. */
  #latest = null;
  #answeredByItself = "";
  #cubeTouchedAt = ""; // a prompt's id
  /** The doublet that he has picked, and has yet to confirm. */
  #picked = { prompt: "", id: "" };

  /** @param {Players} players @param {Animator} animator @param {(duration?: number) => void} redraw */
  constructor(players, animator, redraw) {
    this.players = players;
    this.shell = players.shell;
    this.animator = animator;
    this.redraw = redraw;
    this.tutor = new Tutor(this.shell, animator.board);
  }

  /** Takes the controls away. */
  suspend() {
    this.mover = this.side = this.pressDice = this.pressCube = null;
    this.animator.board.light({ side: 0 });
  }

  /** @param {PromptView} prompt @param {Answer | string} answer */
  async #send(prompt, answer) {
    this.keptInput = [];
    const whole = typeof answer === "string" ? { choice: answer } : answer;
    if (this.tutor.attends(prompt) && !(await this.tutor.allows(prompt, whole.choice, () => this.mover?.copy([]))))
      return false;
    if (!prompt.choices.some(({ id, cost }) => cost && id === whole.choice)) return this.shell.act(prompt, whole);
    await choose(this.shell, whole.choice);
    return false;
  }

  /** Once for a prompt, if it still stands after a pause. @param {PromptView} prompt @param {number} delay @param {() => void} answer */
  async #answerByItself({ id }, delay, answer) {
    if (this.#answeredByItself === id) return;
    this.#answeredByItself = id;
    await pause(delay);
    if (this.shell.table.prompt?.id === id) answer();
  }

  /** @param {PromptView} prompt @param {Choice} choice @returns {Button} */
  button(prompt, { id, label }) {
    const die = id.match(/(\d)-\d$/)?.[1];
    const press = () => this.#send(prompt, id);
    return die ? { id, label, press, key: die, picture: dieIcon(Number(die)) } : { id, label, press, key: KEYS[id] };
  }

  /** @param {Table<TableView>} table @returns {Offer | null} */
  offer({ prompt, my_seats, view: { board, waiting } }) {
    if (!prompt) return null;
    const who = this.players.whoseTurn(prompt);
    if (prompt.kind === "play") return this.offerPlay(prompt, prompt.id, board, `${who}: play`, "Confirm");
    if (prompt.kind === "cube") return this.#offerRoll(prompt, board, who);
    const choices = prompt.choices.map((choice) => this.button(prompt, choice));
    if (prompt.kind === "name") return this.#offerDoublets(prompt, choices, who);
    if (prompt.kind === "go-on") {
      const otherHalfWentOn = waiting.length < my_seats.length; // one press serves a shared screen
      if (otherHalfWentOn) this.#answerByItself(prompt, 0, () => this.#send(prompt, "go-on"));
      return { words: "Ready for the next game?", primary: choices[0], choices: [], overlay: {} };
    }
    return { words: `${who}: ${QUESTIONS[prompt.kind] ?? "choose"}`, primary: null, choices, overlay: {} };
  }

  /** Six dice side by side are easily mistaken, so one is picked and then confirmed. @param {PromptView} prompt @param {Button[]} dice @param {string} who @returns {Offer} */
  #offerDoublets(prompt, dice, who) {
    const picked = dice.find(({ id }) => this.#picked.prompt === prompt.id && this.#picked.id === id);
    const pick = (id = "") => {
      this.#picked = { prompt: prompt.id, id };
      this.redraw();
    };
    return {
      words: picked ? `Confirm four ${picked.key}s, or pick again` : `${who}: name a doublet`,
      primary: { label: "Confirm", press: picked?.press },
      choices: dice.map((die) => ({ ...die, isOn: die === picked, press: () => pick(die.id) })),
      overlay: {},
    };
  }

  /** @param {PromptView} prompt @param {BoardView} board @param {string} who @returns {Offer} */
  #offerRoll(prompt, board, who) {
    const [roll, double] = prompt.choices.map((choice) => this.button(prompt, choice));
    this.pressDice = roll.press ?? null;
    // The cube lies beside the men on the bar, where a finger may have been aiming.
    this.pressCube = (byFinger) => {
      const isSure = !byFinger || this.#cubeTouchedAt === prompt.id;
      this.#cubeTouchedAt = prompt.id;
      this.shell.actionBar.warn(isSure ? "" : "Touch the cube again to double");
      if (isSure) double.press?.();
    };
    if (settings.autoRoll) this.#answerByItself(prompt, 450, () => this.pressDice?.());
    const thrown = {
      side: board.turn ?? 0,
      dice: [{ value: 0 }, { value: 0 }],
      invitation: /** @type {const} */ ("roll"),
    };
    return {
      words: `${who}: roll, or double`,
      primary: roll,
      choices: [double],
      overlay: { thrown },
    };
  }

  /**
   * A play to be made on the board, whether as the mover or as his adviser.
   * @param {PromptView & {guide?: PackedGuide}} prompt It has no guide until the socket has opened.
   * @param {string} key @param {BoardView} board @param {string} asking @param {string} confirming
   * @returns {Offer}
   */
  offerPlay(prompt, key, board, asking, confirming) {
    if (this.#latest?.key !== key) this.#latest = prompt.guide ? this.#prepare(prompt, prompt.guide, key, board) : null;
    const mover = (this.mover = this.#latest?.mover ?? null);
    this.side = board.turn;
    const complete = Boolean(mover?.draft.choice);
    const confirm = mover && complete ? mover.turn.confirm : null;
    this.pressDice = confirm ?? (mover && (() => mover.swapDice()));
    const undo = {
      id: "undo",
      label: "Undo",
      key: "u",
      repeats: true,
      press: mover?.canUndo ? () => mover.undo() : null,
    };
    return {
      words: complete
        ? `${confirming} this play${board.terms.touch_move ? "" : ", or undo"}`
        : `${asking} ${board.stage ? stageWords(board.stage) : ""}`,
      primary: { label: confirming, press: confirm },
      choices: board.terms.touch_move && prompt.kind === "play" ? [] : [undo],
      overlay: this.#overlay(complete),
    };
  }

  /** The play that has been sent, until the room shows it. @returns {Partial<Scene>} */
  sentPlay() {
    return this.#latest?.key === this.shell.table.prompt?.id ? this.#overlay(false) : {};
  }

  /** @param {boolean} inviting @returns {Partial<Scene>} */
  #overlay(inviting) {
    if (!this.#latest) return {};
    const { draft, turn } = this.#latest.mover;
    const invitation = inviting ? /** @type {const} */ ("confirm") : undefined;
    const thrown = { side: turn.side, dice: draft.faces, invitation };
    return draft.trail.length ? { position: this.#latest.position(), thrown, lastPlay: null, arrows: [] } : { thrown };
  }

  /** @param {PromptView} prompt @param {PackedGuide} guide @param {string} key @param {BoardView} board */
  #prepare(prompt, guide, key, { turn: side, stage, terms, contact, position, route, men }) {
    if (side === null || !stage) return null;
    const graph = new StepGraph(guide);
    const draft = new Draft(graph, diceOf(stage));
    const isOwn = prompt.kind === "play";
    const confirm = async () => {
      if (draft.choice && (await this.#send(prompt, { choice: draft.choice, path: draft.path })) && !isOwn)
        mover.copy([]);
    };
    const turn = {
      table: this.shell.table.id,
      key: `${prompt.kind}/${this.moment}/${stageWords(stage)}/${position}`,
      pins: hasPins(terms.variant),
      draft,
      side,
      touchMove: isOwn && terms.touch_move,
      changed: this.redraw,
      confirm,
    };
    const mover = new Mover(this.animator.board, this.shell.actionBar, turn);
    const racing = settings.autoBearOff && !contact;
    const way = ((settings.autoForced || racing) && draft.forcedWay()) || (racing && draft.bearingOffWay());
    if (isOwn && way && !draft.trail.length) mover.playOut(way, () => this.mover === mover);
    return { key, mover, position: () => graph.positionAfter(readPosition(position, men), route, side, draft.trail) };
  }
}
