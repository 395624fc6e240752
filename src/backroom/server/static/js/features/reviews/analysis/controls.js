/** The fields for the game, the turn, the cube and the score. A change in one puts the others right. */

import { html } from "../../../lib/dom.js";
import { control, labelled, named } from "../../../lib/forms.js";
import { LONGEST_MATCH } from "../links.js";
import { VARIANT_CHOICES } from "../variants.js";
import { MOST_DOUBLINGS } from "./state.js";

/** @import {Field, Value} from "../../../lib/forms.js" */
/** @import {AnalysisState} from "./state.js" */

const CUBES = [2, 4, 8, 16, 32, 64];
const LIMITS = [1, ...CUBES, 128, 256, 512];
const COLOURS = ["White", "Black"];

/** @returns {[number, string][]} */
export const lengthChoices = () =>
  Array.from({ length: LONGEST_MATCH + 1 }, (_, length) => [length, length ? `Match to ${length}` : "Money"]);

/** A pasted ID can have a value that is not among the usual ones. @param {number[]} usual @param {number | null} value */
const including = (usual, value) => (value === null || usual.includes(value) ? usual : [...usual, value]);

/** A score is left as it was typed, and the room says so if it cannot be. @param {AnalysisState} state */
function reconcile({ setting }) {
  const { length } = setting;
  if (!length) setting.score = [0, 0];
  setting.crawford &&= setting.score.includes(length - 1);
  if (length) Object.assign(setting, { jacoby: false, beaver: false });
  if (setting.crawford) setting.owner = "centre";
  setting.cube = setting.owner === "centre" ? 1 : Math.max(setting.cube, 2);
  setting.doubled = false;
}

/** @param {AnalysisState} state @param {(isTyping?: boolean) => void} changed */
export function controls(state, changed) {
  const { setting, rules, facts, mover } = state;
  /** @param {string} name @param {Field} words @param {Value} value @param {(value: any) => unknown} set */
  const field = (name, words, value, set) =>
    control(name, words, value, (chosen) => {
      set(chosen);
      reconcile(state);
      changed();
    });
  /** @param {Record<string, any>} holder @param {string} name @param {string} label */
  const toggle = (holder, name, label) => field(name, { label }, Boolean(holder[name]), (on) => (holder[name] = on));
  const sides = /** @type {[Value, string][]} */ (COLOURS.map((colour, side) => [side, colour]));
  const hasCube = facts.cube && !state.cubeless;
  const setOwner = (/** @type {number | null} */ side) =>
    Object.assign(setting, {
      owner: side === null ? "centre" : side === mover ? "mover" : "opponent",
      crawford: false,
    });
  const scores = COLOURS.map((colour, side) => {
    const which = Number(side !== mover);
    // Each key counts at once, so that a click elsewhere finds the new score.
    const oninput = (/** @type {any} */ { target }) => {
      setting.score[which] = Math.max(0, Math.trunc(target.value));
      reconcile(state);
      changed(true);
    };
    const box = { type: "number", id: `score-${side}`, inputmode: "numeric", min: 0, max: setting.length - 1 };
    return labelled(html("input", { ...box, value: setting.score[which], oninput }), `${colour} has`);
  });
  return [
    field("turn", { label: "On roll", choices: sides }, mover, () => state.passTurn()),
    hasCube && field("owner", { label: "Cube", choices: [[null, "Centre"], ...sides] }, state.cubeSide, setOwner),
    setting.owner !== "centre" &&
      field(
        "cube",
        { label: "Cube's value", choices: named(including(CUBES, setting.cube)) },
        setting.cube,
        (value) => (setting.cube = value),
      ),
    field(
      "length",
      { label: "Playing for", choices: lengthChoices() },
      setting.length,
      (length) => (setting.length = length),
    ),
    setting.length > 0 && html("div.pair", ...scores),
    hasCube &&
      setting.length > 1 &&
      setting.score.includes(setting.length - 1) &&
      toggle(setting, "crawford", "Crawford game"),
    ...(hasCube && !setting.length
      ? [toggle(setting, "jacoby", "Jacoby rule"), toggle(setting, "beaver", "Beavers")]
      : []),
    hasCube &&
      field(
        "cube-limit",
        { label: "Cube's limit", choices: [[null, "None"], ...named(including(LIMITS, setting.cube_limit))] },
        setting.cube_limit,
        (limit) => (setting.cube_limit = limit),
      ),
    state.doublingsLeft !== null &&
      field(
        "doublings",
        { label: "2-1s that may still double the stake", choices: named([...Array(MOST_DOUBLINGS + 1).keys()]) },
        state.doublingsLeft,
        (count) => (state.doublings = count),
      ),
    field("variant", { label: "Game", choices: VARIANT_CHOICES }, rules.variant, (key) => state.changeGame(key)),
    ...(rules.variant === "acey-deucey"
      ? [toggle(rules, "bar_first", "Hit men enter first"), toggle(rules, "per_man", "Score each man")]
      : []),
  ];
}
