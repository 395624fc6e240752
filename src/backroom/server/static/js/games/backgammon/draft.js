/** A play being put together, as a walk through the room's graph of legal steps. It holds no rules of its own. */

import { OFF, WAIT } from "./board/position.js";

/** @import {Edge, Node, Step} from "./api-types.js" */
/** @import {Place} from "./board/position.js" */

/** @typedef {{nodes: Omit<Node, "position">[], reasons: Record<string, string>}} Graph */

const [SOURCE, TARGET, DIE, NODE] = /** @type {const} */ ([0, 1, 2, 4]);

/** @param {Edge[][]} ways */
const shortest = (ways) => ways.toSorted((one, other) => one.length - other.length).at(0);

export class Draft {
  /** @type {Edge[]} The steps made so far. */
  trail = [];
  /** @type {Place | null} Under touch-move, the man that has to move next. */
  touched = null;

  /** @param {Graph} guide @param {number[]} dice In the order that a click plays them. */
  constructor(guide, dice) {
    this.guide = guide;
    this.dice = dice;
  }

  /** The number of the node that the steps have reached. */
  get reached() {
    return this.trail.at(-1)?.[NODE] ?? 0;
  }

  /** @param {Edge[]} further Steps beyond those made. */
  nodeAfter(further = []) {
    return this.guide.nodes[further.at(-1)?.[NODE] ?? this.reached];
  }

  /** The choice that the steps make, once they are a whole play. */
  get choice() {
    return this.nodeAfter().choice;
  }

  get path() {
    return this.trail.map((edge) => `${edge[SOURCE]}/${edge[TARGET]}/${edge[DIE]}`);
  }

  /** Each die, and whether it has been played. */
  get faces() {
    const played = this.trail.map((edge) => edge[DIE]);
    return this.dice.map((value) => ({
      value,
      spent: played.includes(value) && played.splice(played.indexOf(value), 1).length > 0,
    }));
  }

  get diceLeft() {
    return this.faces.filter((die) => !die.spent).map((die) => die.value);
  }

  /** The steps that could come next, the first die's first. @param {Edge[]} further */
  #edges(further = []) {
    const allowed = this.nodeAfter(further).steps.filter(
      (edge) => further.length || this.touched === null || edge[SOURCE] === this.touched,
    );
    return allowed.toSorted((one, other) => this.dice.indexOf(one[DIE]) - this.dice.indexOf(other[DIE]));
  }

  /** The places with a man that can move, furthest from home first. */
  get movable() {
    return [...new Set(this.#edges().map((edge) => edge[SOURCE]))].sort((one, other) => other - one);
  }

  /** The single steps of a man, the first die's first. @param {Place} source */
  stepsFrom(source) {
    return this.#edges().filter((edge) => edge[SOURCE] === source);
  }

  /** Everywhere that one man can go, each by the fewest steps. @param {Place} source @param {Edge[]} further */
  waysFrom(source, further = []) {
    /** @type {Map<Place, Edge[]>} */
    const ways = new Map();
    /** @type {Edge[][]} */
    const queue = [[]];
    for (const way of queue) {
      const at = way.at(-1)?.[TARGET] ?? source;
      for (const edge of this.#edges([...further, ...way]).filter((each) => each[SOURCE] === at)) {
        const known = ways.get(edge[TARGET]);
        const savesHigherDie = known?.length === 1 && !way.length && edge[DIE] < known[0][DIE];
        if (!known || savesHigherDie) ways.set(edge[TARGET], [...way, edge]);
        queue.push([...way, edge]);
      }
    }
    return ways;
  }

  /** The fewest steps that bring two men to a place, or else one. @param {Place} target */
  wayToMake(target) {
    const arrivals = (/** @type {Edge[]} */ further) =>
      [...new Set(this.#edges(further).map((edge) => edge[SOURCE]))]
        .map((source) => this.waysFrom(source, further).get(target))
        .filter((way) => way !== undefined);
    const singles = arrivals([]);
    return (
      shortest(singles.flatMap((first) => arrivals(first).map((second) => [...first, ...second]))) ?? shortest(singles)
    );
  }

  /** The steps to the only legal play, if there is just one. */
  forcedWay() {
    const plays = new Set(this.guide.nodes.map((node) => node.choice).filter(Boolean));
    return plays.size === 1 ? this.#wayOn(() => true) : undefined;
  }

  /** The steps of a play in which every die takes a man off, if there is one. */
  bearingOffWay() {
    return this.#wayOn((edge) => edge[TARGET] === OFF);
  }

  /** The edges for steps that somebody else made from the same start. @param {Step[]} steps */
  wayOf(steps) {
    /** @type {Edge[]} */
    const way = [];
    for (const { source, die } of steps) {
      const edge = this.nodeAfter(way).steps.find((each) => each[SOURCE] === source && each[DIE] === die);
      if (edge) way.push(edge);
    }
    return way;
  }

  /** @param {(edge: Edge) => boolean} suits @param {Edge[]} further @returns {Edge[] | undefined} */
  #wayOn(suits, further = []) {
    if (this.nodeAfter(further).choice) return further;
    return this.#edges(further)
      .filter(suits)
      .map((edge) => this.#wayOn(suits, [...further, edge]))
      .find(Boolean);
  }

  /** Why a man cannot move, or cannot move to `target`. @param {Place} source @param {Place} [target] */
  objection(source, target) {
    if (this.choice) return "Your play is complete: confirm it, or undo a step.";
    if (this.touched !== null && source !== this.touched)
      return "Touch-move: the man that you touched has to move first.";
    const dice = [...new Set(this.diceLeft)];
    if (target === undefined || target === OFF)
      return dice.map((die) => this.#reason(source, die, [])).find(Boolean) ?? this.#outOfReach();
    if (target >= source) return "Your men move the other way, from 24 down to 1.";
    return this.#obstacle(source, Math.min(source, WAIT) - target, this.diceLeft, []) ?? this.#outOfReach();
  }

  /** The first refusal on a way of exactly `distance`. @param {Place} source @param {number} distance @param {number[]} dice @param {Edge[]} further @returns {string | undefined} */
  #obstacle(source, distance, dice, further) {
    if (dice.includes(distance)) return this.#reason(source, distance, further);
    const reachable = dice.some((_, last) => dice.slice(0, last + 1).reduce((sum, die) => sum + die) === distance);
    if (!reachable) return undefined;
    const edge = this.nodeAfter(further).steps.find((each) => each[SOURCE] === source);
    if (!edge) return this.#reason(source, dice[0], further);
    return this.#obstacle(edge[TARGET], distance - edge[DIE], dice.toSpliced(dice.indexOf(edge[DIE]), 1), [
      ...further,
      edge,
    ]);
  }

  /** @param {Place} source @param {number} die @param {Edge[]} further */
  #reason(source, die, further) {
    const refusal = this.nodeAfter(further).refused.find(([place, value]) => place === source && value === die);
    return refusal && this.guide.reasons[refusal[2]];
  }

  /** Why a man cannot play one die. @param {Place} source @param {number} die */
  objectionToDie(source, die) {
    return this.#reason(source, die, []) ?? this.#outOfReach();
  }

  #outOfReach() {
    return `Each die moves one man by its number, and you have ${this.diceLeft.join(", ")} to play.`;
  }
}
