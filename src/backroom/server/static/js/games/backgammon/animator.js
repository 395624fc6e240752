/** Puts a game on a board: its state at rest, and each event as it happens, step by step. */

import { motion, pause } from "../../lib/animation.js";
import { settings } from "../../lib/settings.js";
import { sound } from "../../lib/sound.js";
import { Board } from "./board/board.js";
import { afterStep, BAR, other, readPosition, SIDES, WAIT } from "./board/position.js";
import { coloursOf, nearSide, whiteSide } from "./players.js";
import { boardSteps, diceOf, hasLadder, hasPins, hasWaitingMen } from "./variants.js";

/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {BoardView, Played, Stage} from "./api-types.js" */
/** @import {Scene} from "./board/board.js" */
/** @import {Throw} from "./board/dice.js" */
/** @import {Side} from "./board/position.js" */

const STEP_MS = 360;
const TUMBLE_MS = 380;
const HAND_OVER_MS = 1400;

/** @param {Side} side @param {Stage} stage @returns {Throw} */
const throwOf = (side, stage, spent = false) => ({ side, dice: diceOf(stage).map((value) => ({ value, spent })) });

/** How a board of this game is drawn for this viewer. @param {Table} table @param {BoardView} view */
export function lookOf(table, view) {
  return {
    route: view.route,
    near: nearSide(table, view),
    waiting: hasWaitingMen(view.terms.variant),
    mirrored: settings.home === "left",
    colours: coloursOf(whiteSide(table, view)),
  };
}

export class Animator {
  board = new Board();
  /** @type {Scene} The game as it stands, without the steps that the viewer is trying. */
  scene = { position: readPosition("|", 0) };
  men = 15;
  #variant = "";
  #isShared = false;
  /** @type {number | undefined} The doublet at the foot of the ladder being climbed. */
  #foot;
  /** Around the last play noted. */
  #positions = { before: "|", after: "|" };
  #onShow;

  /** @param {(scene: Scene) => void} onShow */
  constructor(onShow) {
    this.#onShow = onShow;
  }

  /** @param {Table} table @param {BoardView} view */
  restyle(table, view) {
    [this.men, this.#variant] = [view.men, view.terms.variant];
    this.#isShared = table.my_seats.length > 1;
    this.board.restyle(lookOf(table, view));
  }

  /** The viewer's own are on the rim throughout. On a shared screen each player has his in turn. @param {Side | null} turn */
  #numbers(turn) {
    return this.#isShared && turn !== null ? turn : this.board.look.near;
  }

  /** Takes the game's state from a view, without showing it yet. @param {BoardView} view */
  set({ position, turn, stage, dice, due, last_play: last, cube, offer, stake }) {
    const offered = offer && offer.kind !== "resignation";
    const lastIsFresh = last && last.side !== turn && (due === "throw" || due === "nothing") && !offered;
    this.#foot = dice?.[0];
    this.scene = {
      position: readPosition(position, this.men),
      numbers: this.#numbers(turn),
      thrown: turn !== null && stage ? throwOf(turn, stage) : null,
      earlier: lastIsFresh ? throwOf(last.side, last.stage, true) : null,
      ladder: turn !== null && stage ? this.#ladder(turn, stage) : null,
      cube: cube && (offered ? { value: offer.value, owner: cube.owner, offeredTo: other(offer.side) } : cube),
      stake,
      lastPlay: last && { side: last.side, steps: boardSteps(last.steps) },
    };
  }

  /** Shows the game with something laid over it. @param {Partial<Scene>} overlay @param {number} duration */
  show(overlay = {}, duration = 0) {
    const scene = { ...this.scene, ...overlay };
    this.board.show(scene, duration);
    this.#onShow(scene);
  }

  /** @param {Partial<Scene>} changes @param {number} duration */
  #change(changes, duration = 0) {
    this.scene = { ...this.scene, ...changes };
    this.show({}, duration);
  }

  /** @param {Side} side @param {Stage} stage */
  #ladder(side, { high, low }) {
    return hasLadder(this.#variant) && high === low ? { side, foot: this.#foot ?? high, rung: high } : null;
  }

  /** @param {Side} side @param {Stage} stage */
  #lay(side, stage) {
    const [ladder, numbers] = [this.#ladder(side, stage), this.#numbers(side)];
    this.#change({ thrown: throwOf(side, stage), earlier: null, ladder, numbers });
  }

  /** @param {number} linger */
  async #tumble(linger) {
    this.board.tumbleDice(motion(TUMBLE_MS));
    sound("dice");
    await pause(TUMBLE_MS + linger);
  }

  /** @param {Played} played */
  async #play({ side, stage, steps, position, turn, next_stage }) {
    const after = readPosition(position, this.men);
    const madeHere = steps.length > 0 && JSON.stringify(this.board.scene?.position) === JSON.stringify(after);
    if (!madeHere) {
      this.scene.position = readPosition(this.#positions.before, this.men);
      const [before, now] = [this.scene.position, after].map((each) => each[other(side)].men);
      const hitGoesTo = [WAIT, BAR].find((place) => now[place] > before[place]);
      const dice = throwOf(side, stage).dice;
      this.#lay(side, stage);
      await pause(steps.length ? 320 : 1200);
      for (const { source, target, die, hit: landsOnMan } of steps) {
        const hit = landsOnMan && !hasPins(this.#variant);
        Object.assign(dice.find(({ value, spent }) => value === die && !spent) ?? {}, { spent: true });
        const moved = afterStep(
          this.scene.position,
          this.board.look.route,
          side,
          { from: source, to: target },
          hitGoesTo,
        );
        this.#change({ position: moved, thrown: { side, dice }, lastPlay: null }, motion(STEP_MS));
        sound(hit ? "hit" : "step", motion(STEP_MS) * 0.85);
        await pause(STEP_MS * (hit ? 1.8 : 1.15));
      }
    }
    this.#change({
      position: after,
      thrown: null,
      earlier: throwOf(side, stage, true),
      ladder: null,
      lastPlay: { side, steps: boardSteps(steps) },
    });
    if (next_stage) this.#lay(turn, next_stage);
    await pause(next_stage && turn !== side ? HAND_OVER_MS : 200);
  }

  /** @param {NonNullable<Scene["cube"]>} cube @param {number} linger */
  async #moveCube(cube, linger) {
    this.#change({ cube, thrown: null, earlier: null }, motion(STEP_MS));
    await pause(STEP_MS + linger);
  }

  /** @param {Side} side @param {number} value */
  #offerCube(side, value) {
    sound("attention");
    return this.#moveCube({ value, owner: this.scene.cube?.owner ?? null, offeredTo: other(side) }, 450);
  }

  /** @type {Record<string, (event: any) => Promise<void>>} */
  #acts = {
    game_started: async ({ position, terms, crawford }) => {
      this.scene = {
        position: readPosition(position, this.men),
        numbers: this.board.look.near,
        cube: terms.cube && !crawford ? { value: 1, owner: null } : null,
      };
      this.show({}, motion(600));
      await pause(700);
    },
    opening_thrown: ({ dice, starter }) => {
      this.#change({
        thrown: { side: starter ?? this.board.look.near, dice: SIDES.map((side) => ({ value: dice[side], side })) },
      });
      return this.#tumble(800);
    },
    thrown: async ({ side, stage, opening }) => {
      this.#foot = stage.high;
      this.#lay(side, stage);
      if (!opening) await this.#tumble(0);
    },
    doublet_named: ({ side, stage }) => {
      this.#lay(side, stage);
      return pause(400);
    },
    stake_doubled: ({ stake }) => {
      this.#change({ stake });
      sound("attention");
      return pause(600);
    },
    played: (event) => this.#play(event),
    cube_raised: ({ value }) => this.#moveCube({ value, owner: null }, 500),
    doubled: ({ side, value }) => this.#offerCube(side, value),
    beavered: ({ side, cube }) => this.#offerCube(side, 2 * cube.value),
    taken: ({ cube }) => this.#moveCube(cube, 400),
    dropped: () => pause(600),
    game_ended: () => pause(300),
  };

  /** Keeps track of the men through events that are never performed. @param {TableEvent} event */
  note({ type, position }) {
    if (type === "played" || type === "game_started")
      this.#positions = { before: this.#positions.after, after: position };
  }

  /** @param {TableEvent} event */
  shows(event) {
    return event.type in this.#acts;
  }

  /** @param {TableEvent} event */
  perform(event) {
    return this.#acts[event.type](event);
  }
}
