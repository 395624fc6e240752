/** All that the analysis board is set to, and its address. */

import { analysisAddress } from "../links.js";
import { VARIANTS } from "../variants.js";
import { stageOf, swapSides } from "../words.js";

/** @import {Side} from "../../../games/backgammon/board/position.js" */
/** @import {Setting, Stage, Stakes} from "../../../lib/api-types.js" */
/** @import {Rules, Subject} from "../links.js" */

/** @type {Record<Stakes["owner"], Stakes["owner"]>} */
const OTHER_OWNER = { centre: "centre", mover: "opponent", opponent: "mover" };

export const MOST_DOUBLINGS = 20;
const MOST_UNDONE = 200;
const BOARD_FACTS = /** @type {const} */ (["men", "route", "contact", "waiting"]);

/** @param {string} variant @returns {Setting} */
export function openingSetting(variant) {
  const money = { cube_limit: null, length: 0, crawford: false, jacoby: false, beaver: false };
  return {
    position: VARIANTS[variant].start,
    dice: null,
    score: [0, 0],
    cube: 1,
    owner: "centre",
    doubled: false,
    mover_on_top: false,
    ...money,
  };
}

export class AnalysisState {
  /** How it last stood with each arrangement of the men, up to the present one. @type {{men: string, fields: object}[]} */
  #history = [];

  /** @param {URLSearchParams} query */
  constructor(query) {
    const variant = query.get("variant") ?? "";
    const flags = (/** @type {string[]} */ ...names) =>
      Object.fromEntries(names.map((name) => [name, query.has(name)]));
    const numbers = (/** @type {string} */ name, /** @type {RegExp} */ each) =>
      /** @type {[number, number] | undefined} */ (query.get(name)?.match(each)?.map(Number));
    /** @type {Rules} */
    this.rules = {
      variant: Object.hasOwn(VARIANTS, variant) ? variant : "standard",
      triple: /** @type {Rules["triple"]} */ (query.get("triple") ?? "home"),
      ...flags("bar_first", "per_man"),
    };
    const usual = openingSetting(this.rules.variant);
    /** @type {Setting} */
    this.setting = {
      ...usual,
      position: query.get("position") ?? usual.position,
      dice: numbers("dice", /\d/g) ?? null,
      cube: Number(query.get("cube") ?? 1),
      owner: /** @type {Stakes["owner"]} */ (query.get("owner") ?? "centre"),
      cube_limit: Number(query.get("cube_limit")) || null,
      length: Number(query.get("length")),
      score: numbers("score", /\d+/g) ?? usual.score,
      ...flags("crawford", "doubled", "jacoby", "beaver", "mover_on_top"),
    };
    this.cubeless = query.has("cubeless");
    /** How many more 2-1s may double the stake, where it is not as usual. */
    this.doublings = query.has("doublings") && this.facts.doublesStake ? Number(query.get("doublings")) : null;
    /** A later stage of a throw, as its kind and its steps. @type {string | null} */
    this.stage = query.get("stage");
  }

  get facts() {
    return VARIANTS[this.rules.variant];
  }

  /** How many more 2-1s may double the stake, or null in a game where none does. */
  get doublingsLeft() {
    if (!this.facts.doublesStake || this.setting.length) return null;
    return this.doublings ?? (this.cubeless ? 0 : MOST_DOUBLINGS);
  }

  /** @returns {Side} */
  get mover() {
    return this.setting.mover_on_top ? 1 : 0;
  }

  /** White first. */
  get position() {
    return this.mover ? swapSides(this.setting.position) : this.setting.position;
  }

  set position(text) {
    this.setting.position = this.mover ? swapSides(text) : text;
  }

  get lacksASide() {
    return this.position.split(" | ").includes("-");
  }

  /** @returns {Side | null} */
  get cubeSide() {
    const { owner } = this.setting;
    return owner === "centre" ? null : (owner === "mover") === (this.mover === 0) ? 0 : 1;
  }

  /** Call it after each change. @param {boolean} isWhole It replaces every setting, as a pasted ID does. */
  record(isWhole) {
    const men = `${this.rules.variant} ${this.position}`;
    if (!isWhole && this.#history.at(-1)?.men === men) this.#history.pop();
    this.#history = [...this.#history.slice(-MOST_UNDONE), { men, fields: structuredClone({ ...this }) }];
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  /** Goes back to just before the men or the game last changed, or an ID was pasted. */
  undo() {
    if (!this.canUndo) return;
    this.#history.pop();
    Object.assign(this, structuredClone(this.#history.at(-1)?.fields));
  }

  /** Keeps all that the new game can have. Men that were set by hand stay if they move alike in it. @param {string} variant */
  changeGame(variant) {
    const [before, after, { position, setting }] = [this.facts, VARIANTS[variant], this];
    const movesAlike = BOARD_FACTS.every((fact) => before[fact] === after[fact]) && !position.includes("hits");
    const { dice, length, score, mover_on_top } = setting;
    this.setting = after.cube ? setting : { ...openingSetting(variant), dice, length, score, mover_on_top };
    Object.assign(this, { rules: { variant }, cubeless: false, doublings: null, stage: null });
    this.position = movesAlike && position !== before.start ? position : after.start;
  }

  /** Gives the turn to the other side, and leaves everything where it is. */
  passTurn() {
    const { position, owner, score, mover_on_top } = this.setting;
    const turned = { position: swapSides(position), owner: OTHER_OWNER[owner], score: [score[1], score[0]] };
    Object.assign(this.setting, turned, { mover_on_top: !mover_on_top, doubled: false });
  }

  /** @returns {Subject} */
  get subject() {
    const { position, dice, cube, owner, cube_limit: limit, length, score, crawford, jacoby, beaver } = this.setting;
    /** @type {Stakes["away"]} */
    const away = length ? [length - score[0], length - score[1]] : null;
    const { cubeless, doublings } = this;
    const stakes = { cube, owner, away, crawford, jacoby, beaver, cubeless, limit, doublings };
    const [kind, steps] = this.stage?.split(",") ?? [];
    const stage = dice
      ? { ...stageOf(dice), ...(kind && { kind: /** @type {Stage["kind"]} */ (kind), steps: Number(steps) }) }
      : undefined;
    return { ...this.rules, position, stakes, stage };
  }

  get address() {
    const { rules, setting, cubeless, doublings, stage } = this;
    return analysisAddress({ ...rules, ...setting, dice: setting.dice?.join(""), cubeless, doublings, stage });
  }
}
