/** The player's hand on the board: it turns a touch, a drop or a key into steps of a draft, or says why not. */

import { motion, pause } from "../../lib/animation.js";
import { sound } from "../../lib/sound.js";
import { recall, remember } from "../../lib/storage.js";
import { isPoint, OFF, placeName } from "./board/position.js";

/** @import {ActionBar} from "../../table/action-bar.js" */
/** @import {Edge, Step} from "./api-types.js" */
/** @import {Board} from "./board/board.js" */
/** @import {Place, Side} from "./board/position.js" */
/** @import {Draft} from "./draft.js" */

/**
 * @typedef {object} Turn
 * @property {string} [table] Each keeps a half-made play of its own.
 * @property {string} key Tells this play from every other at that table.
 * @property {boolean} [pins] A lone man is pinned, and not hit.
 * @property {Draft} draft
 * @property {Side} side
 * @property {boolean} touchMove
 * @property {(duration: number) => void} changed
 * @property {() => void} confirm
 */

const OWN_STEP_MS = 190;
const MOST_DRAFTS = 100;

/** @returns {({table?: string, key: string} & Pick<Draft, "trail" | "touched" | "dice">)[]} The newest first. */
const storedDrafts = () => recall("half-made-plays", []);

export class Mover {
  /** @type {Place | null} Where the keyboard is. */
  cursor = null;

  /** @param {Board} board @param {ActionBar} actionBar @param {Turn} turn */
  constructor(board, actionBar, turn) {
    this.board = board;
    this.actionBar = actionBar;
    this.turn = turn;
    this.draft = turn.draft;
    // A reload keeps the steps made so far, and so is no way round touch-move.
    const stored = storedDrafts().find(({ table, key }) => table === turn.table && key === turn.key);
    if (stored) Object.assign(this.draft, { trail: stored.trail, touched: stored.touched, dice: stored.dice });
  }

  /** @param {number} duration */
  #changed(duration) {
    const [{ trail, touched, dice, movable }, { table, key }] = [this.draft, this.turn];
    const others = storedDrafts().filter((stored) => stored.table !== table);
    remember("half-made-plays", [{ table, key, trail, touched, dice }, ...others].slice(0, MOST_DRAFTS));
    if (this.cursor !== null && !movable.includes(this.cursor)) this.cursor = movable[0] ?? null;
    this.actionBar.warn();
    this.turn.changed(duration);
  }

  /** @param {Edge[]} edges @param {number} duration */
  take(edges, duration = motion(OWN_STEP_MS)) {
    this.draft.trail.push(...edges);
    this.draft.touched = null;
    const { pins } = this.turn;
    sound(!pins && edges.some(([, , , hit]) => hit) ? "hit" : "step", duration * 0.8);
    for (const [source, target, , hit] of edges)
      this.actionBar.announce(
        `${placeName(source)} to ${placeName(target)}${hit ? `, ${pins ? "pinning" : "hitting"} a man` : ""}`,
      );
    this.#changed(duration);
  }

  /** @param {Place} place @param {string} reason */
  refuse(place, reason) {
    this.turn.changed(motion(OWN_STEP_MS));
    this.board.flashRefusal(this.turn.side, place);
    this.actionBar.warn(reason);
    sound("refusal");
  }

  /** @param {Place} place */
  hasManOn(place) {
    return place !== OFF && this.board.men.count(this.turn.side, place) > 0;
  }

  /** @param {Place} place */
  touch(place) {
    if (!this.turn.touchMove || !this.draft.movable.includes(place)) return;
    this.draft.touched = place;
    this.#changed(0);
  }

  /** A man plays the first die that he can, or the last. An empty point is made. @param {Place} place */
  click(place, lastDie = false) {
    const { draft } = this;
    const way = this.hasManOn(place)
      ? draft
          .stepsFrom(place)
          .slice(lastDie ? -1 : 0)
          .slice(0, 1)
      : draft.wayToMake(place);
    // While only a man off the board can move, a press on a point of his own means that man.
    const [only, ...others] = draft.movable;
    const entry = only !== undefined && !others.length && !isPoint(only) && draft.waysFrom(only).get(place);
    if (way?.length) this.take(way);
    else if (entry && entry.length === 1) this.take(entry);
    else if (this.hasManOn(place) || draft.choice) this.refuse(place, draft.objection(place));
    else if (isPoint(place) || place === OFF) this.refuse(place, this.#whyNoneArrives(place));
  }

  /** @param {Place} target */
  #whyNoneArrives(target) {
    const source = this.draft.diceLeft
      .map((die) => target + die)
      .find((place) => isPoint(place) && this.hasManOn(place));
    return source === undefined
      ? "No man can get there with these dice. The ringed ones can move."
      : this.draft.objection(source, target);
  }

  /** @param {Place} source @param {Place | null} target */
  drop(source, target) {
    const way = target === null ? undefined : this.draft.waysFrom(source).get(target);
    if (way) this.take(way, motion(90));
    else if (target === null || target === source) this.turn.changed(motion(OWN_STEP_MS));
    else this.refuse(target, this.draft.objection(source, target));
  }

  /** @param {Place} source @param {number} die */
  playDie(source, die) {
    const edge = this.draft.stepsFrom(source).find(([, , value]) => value === die);
    if (edge) this.take([edge]);
    else this.refuse(source, this.draft.objectionToDie(source, die));
  }

  get canUndo() {
    return this.draft.trail.length > 0 && !this.turn.touchMove;
  }

  undo() {
    if (this.turn.touchMove) this.actionBar.warn("Touch-move: a step cannot be taken back.");
    if (!this.canUndo) return;
    this.draft.trail.pop();
    this.actionBar.announce("Step undone");
    this.#changed(motion(OWN_STEP_MS));
  }

  /** Starts again, with these steps made. @param {Step[]} steps */
  copy(steps) {
    this.draft.trail = [];
    this.draft.trail = this.draft.wayOf(steps);
    this.#changed(motion(OWN_STEP_MS));
  }

  swapDice() {
    this.draft.dice.reverse();
    this.actionBar.announce(`The ${this.draft.diceLeft[0]} is played first`);
    this.#changed(0);
  }

  /** Makes and confirms a play for the player, slowly enough to be followed. @param {Edge[]} edges @param {() => boolean} stillWanted */
  async playOut(edges, stillWanted) {
    for (const [index, edge] of edges.entries()) {
      await pause(320);
      if (!stillWanted() || this.draft.trail.at(-1) !== edges[index - 1]) return;
      this.take([edge]);
    }
    await pause(380);
    if (stillWanted() && this.draft.choice) this.turn.confirm();
  }

  /** @param {Place | null} held A man that is being carried or pointed at. @param {Place | null} aimed */
  light(held = this.cursor, aimed = null) {
    const targets = held === null ? [] : [...this.draft.waysFrom(held).keys()];
    this.board.light({ side: this.turn.side, movable: this.draft.movable, targets, aimed, cursor: this.cursor });
  }
}
