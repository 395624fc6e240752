/** Moving men from the keyboard. The dock looks after the keys of its own buttons. */

import { isPoint, placeName } from "../../board/position.js";
import { isForTheGame } from "../../table/dock.js";

/** @import {Mover} from "./mover.js" */

/** @type {[string, string][]} */
export const KEYS = [
  ["Space", "Roll, confirm, or go on. A click on the dice does the same"],
  ["← →", "Choose among the men that can move"],
  ["Enter", "Play the first die with that man, as a click on him does"],
  ["1 – 6", "Play that die with him, or name that doublet"],
  ["S", "Swap the dice, as a click on them does"],
  ["U", "Undo a step"],
  ["D", "Double"],
  ["T P B", "Take, pass (drop) or beaver"],
  ["I", "Read out the position"],
  ["Click", "On an empty point: make it. On the tray: bear off"],
  ["Right click", "On a man: play the second die"],
];

/** @type {Record<string, number>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** @param {Mover} mover @param {number} way */
function moveCursor(mover, way) {
  const { movable } = mover.draft;
  if (!movable.length) return;
  const next = mover.cursor === null ? Math.min(way, 0) : movable.indexOf(mover.cursor) + way;
  const place = (mover.cursor = movable[(next + movable.length) % movable.length]);
  const targets = mover.draft.stepsFrom(place).map(([, target, die]) => `${die} to ${placeName(target)}`);
  mover.dock.announce(`${isPoint(place) ? `Point ${place}` : placeName(place)}: ${targets.join(", or ")}`);
  mover.light();
}

/** @param {Mover} mover @param {string} key @returns {boolean} Whether the key meant anything. */
function press(mover, key) {
  const playsMan = key === "Enter" || /^[1-6]$/.test(key);
  if (key in ARROWS) moveCursor(mover, ARROWS[key]);
  else if (key === "s" || key === "S") mover.swapDice();
  else if (key === "Backspace") mover.undo();
  else if (!playsMan) return false;
  else if (mover.cursor === null) moveCursor(mover, 1);
  else if (key === "Enter") mover.click(mover.cursor);
  else mover.playDie(mover.cursor, Number(key));
  return true;
}

/** @param {{mover: Mover | null}} controls @param {() => void} readOut */
export function listenToKeyboard(controls, readOut) {
  document.addEventListener("keydown", (event) => {
    if (!isForTheGame(event) || (event.target instanceof Element && event.target.closest("#record"))) return;
    if (event.key === "i") readOut();
    else if (controls.mover && press(controls.mover, event.key)) event.preventDefault();
  });
}
