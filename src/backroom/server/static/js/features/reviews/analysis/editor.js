/** Sets men by hand: drag one, or press it and then its new place. After a press on the tray, every press adds a man. */

import { across, afterStep, BAR, isPoint, OFF, other, SIDES, WAIT } from "../../../games/backgammon/board/position.js";

/** @import {Spot} from "../../../games/backgammon/board/geometry.js" */
/** @import {Army, Place, Position, Side} from "../../../games/backgammon/board/position.js" */
/** @import {StudyBoard} from "../study-board.js" */
/** @import {Facts} from "../variants.js" */

/** @typedef {{side: Side, place: Place}} Held */

const WRITING_ORDER = [WAIT, BAR, ...Array.from({ length: 24 }, (_, index) => 24 - index)];

/** @param {Army} army */
function writeArmy({ men, pinned, hits }) {
  const words = WRITING_ORDER.filter((place) => men[place]).map((place) => {
    const name = { [WAIT]: "wait", [BAR]: "bar" }[place] ?? place;
    return `${name}${men[place] > 1 ? `x${men[place]}` : pinned.includes(place) ? "p" : ""}`;
  });
  return words.length ? [...words, ...(hits ? ["hits"] : [])].join(" ") : "-";
}

export class Editor {
  /** @type {Held | null} */
  #held = null;
  #wasJustLifted = false;

  /**
   * @param {StudyBoard} board @param {() => Facts} facts
   * @param {(position: string) => void} change Is given the new position, side 0 first.
   */
  constructor(board, facts, change) {
    this.board = board;
    this.facts = facts;
    this.change = change;
    board.element.addEventListener("pointerdown", (event) => this.#press(board.spotOf(event)));
    board.element.addEventListener("pointermove", (event) => this.#light(board.spotOf(event)));
    board.element.addEventListener("pointerup", (event) => this.#release(board.spotOf(event)));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.letGo());
  }

  letGo() {
    this.#held = null;
    this.#light();
  }

  /** The nearer side's man, where both sides have some. @param {Spot} spot @returns {Held | null} */
  #manAt(spot) {
    const { geometry, scene } = this.board;
    const found = SIDES.flatMap((side) => {
      const place = geometry.placeAt(side, spot);
      const army = scene?.position[side];
      if (place === null || !army?.men[place] || army.pinned.includes(place)) return [];
      const { x, y } = geometry.manSpot(side, place, 0, 1);
      return [{ side, place, distance: Math.hypot(x - spot.x, y - spot.y) }];
    });
    return found.sort((one, another) => one.distance - another.distance)[0] ?? null;
  }

  /** @param {Spot} spot */
  #press(spot) {
    const man = this.#manAt(spot);
    const isBare = this.board.scene?.position.every(({ men }) => men[OFF] === this.facts().men);
    if (isBare && !man) this.#held ??= { side: 0, place: OFF }; // there is nothing else that the press could mean
    const changesTray = this.#held?.place === OFF && man?.place === OFF && man.side !== this.#held.side;
    this.#wasJustLifted = !this.#held || changesTray;
    if (this.#wasJustLifted) this.#held = man;
    this.#light(spot);
  }

  /** @param {Spot} spot */
  #release(spot) {
    if (!this.#held) return;
    const { side, place: from } = this.#held;
    const to = this.board.geometry.placeAt(side, spot);
    if (to === from && this.#wasJustLifted) return;
    const after = to === null || to === from ? null : this.#moved(side, from, to);
    if (after) this.change(after.map(writeArmy).join(" | "));
    else if (to !== null && to !== from) this.board.flashRefusal(side, to);
    if (from !== OFF || this.#wasJustLifted || !after?.[side].men[OFF]) this.letGo();
  }

  /** A lone enemy is hit or pinned, where the variant does that. @param {Side} side @param {Place} from @param {Place} to */
  #moved(side, from, to) {
    const { route, contact } = this.facts();
    const position = /** @type {Position} */ (this.board.scene?.position);
    const enemy = position[other(side)];
    const enemies = isPoint(to) ? enemy.men[across(route, to)] : 0;
    const isClosed = enemies > (contact === "block" ? 0 : 1) || position[side].pinned.includes(to);
    if (isClosed || (to === BAR && contact !== "hit")) return null;
    return afterStep(position, route, side, { from, to }, contact === "pin" ? undefined : BAR);
  }

  /** @param {Spot} [spot] */
  #light(spot) {
    const { side = 0, place = null } = this.#held ?? {};
    const aimed = this.#held && spot ? this.board.geometry.placeAt(side, spot) : null;
    const targets = aimed === null || aimed === place ? [] : [aimed];
    this.board.light({ side, movable: place === null ? [] : [place], cursor: place, targets });
  }
}
