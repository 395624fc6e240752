/** A board that fills its holder, and draws a position of any variant from its text. */

import { Board } from "../../games/backgammon/board/board.js";
import { describeArmy, other, pips, readPosition, stepsOf } from "../../games/backgammon/board/position.js";
import { settings } from "../../lib/settings.js";
import { VARIANTS } from "./variants.js";
import { sideDisc } from "./words.js";

/** @import {Cube} from "../../games/backgammon/board/dice.js" */
/** @import {Side} from "../../games/backgammon/board/position.js" */
/** @import {Candidate, Stage} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** @typedef {{variant: string, position: string, mover: Side | null, stage?: Stage | null, cube?: Cube | null}} BoardState `position` has side 0 first. */

export class StudyBoard extends Board {
  /** @param {HTMLElement} holder */
  constructor(holder) {
    super({ mirrored: settings.home === "left" });
    holder.append(this.element);
    new ResizeObserver(() => this.fit(holder, false)).observe(holder);
  }

  /** @param {BoardState} state @param {number} duration */
  display({ variant, position: text, mover, stage, cube }, duration = 0) {
    const { route, waiting, men } = VARIANTS[variant];
    const position = readPosition(text, men);
    const values = stage ? [stage.high, stage.low, stage.low, stage.low].slice(0, stage.steps) : [];
    const shown = stage?.kind === "roll" ? values.slice(0, 2) : values;
    const thrown = stage && mover !== null ? { side: mover, dice: shown.map((value) => ({ value })) } : null;
    this.restyle({ route, waiting });
    this.show({ position, numbers: mover ?? this.look.near, thrown, cube }, duration);
    this.element.ariaLabel = `White: ${describeArmy(position[0])}. Black: ${describeArmy(position[1])}.`;
  }

  /** Arrows for one play, and in a second colour for another. @param {Side} side @param {Candidate} [first] @param {Candidate} [second] */
  point(side, first, second) {
    /** @type {import("../../games/backgammon/board/marks.js").Play[]} */
    const arrows = [
      { side, steps: stepsOf(second?.steps ?? []), tone: "other" },
      { side, steps: stepsOf(first?.steps ?? []) },
    ];
    if (this.scene) this.show({ ...this.scene, arrows });
  }

  flip() {
    this.restyle({ near: other(this.look.near) });
  }

  /** Each side's pip count beside its colour. @param {Child} between */
  pipLine(between) {
    const [white, black] = this.scene?.position.map(pips) ?? [];
    return [sideDisc(0), white, between, black, sideDisc(1)];
  }
}
