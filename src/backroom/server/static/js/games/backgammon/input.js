/** Moving men with the mouse, a finger or the keys. The action bar looks after the keys of its own buttons. */

import { isForThePage } from "../../lib/dom.js";
import { isPoint, placeName } from "./board/position.js";

/** @import {Board} from "./board/board.js" */
/** @import {Place, Side} from "./board/position.js" */
/** @import {Mover} from "./mover.js" */

/** @typedef {(string | Place)[]} Kept Keys pressed and places tapped for a play whose steps had not yet arrived. */
/**
 * @typedef {object} Controls
 * @property {Mover | null} mover
 * @property {(() => void) | null} pressDice
 * @property {((byFinger: boolean) => void) | null} pressCube
 * @property {Side | null} [side]
 * @property {Kept} [keptInput]
 */

/** A press that travels further than this, in screen pixels, is a drag. */
const SLACK = 8;
const RIGHT_BUTTON = 2;

/** @param {Board} board @param {Controls} controls */
function listenToPointer(board, controls) {
  const { element } = board;
  /** @type {{start: PointerEvent, mover: Mover | null, piece: "dice" | "cube" | null, place: Place | null, dragging: boolean} | null} */
  let press = null;

  const pieceAction = (/** @type {"dice" | "cube" | null} */ piece) =>
    piece && (piece === "dice" ? controls.pressDice : controls.pressCube);
  /** @param {PointerEvent} event */
  function placeUnder(event) {
    const side = controls.mover?.turn.side ?? controls.side ?? null;
    return side === null ? null : board.geometry.placeAt(side, board.spotOf(event));
  }

  element.addEventListener("contextmenu", (event) => event.preventDefault());

  element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const { mover } = controls;
    const spot = board.spotOf(event);
    const found = board.pieceAt(spot);
    const piece = pieceAction(found) ? found : null;
    press = {
      start: event,
      mover,
      piece,
      place: piece || board.geometry.isInLane(spot) ? null : placeUnder(event),
      dragging: false,
    };
    element.setPointerCapture(event.pointerId);
    if (!mover || press.place === null) return;
    mover.cursor = null;
    mover.touch(press.place);
    mover.light(press.place);
  });

  element.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const { mover } = controls;
    const under = placeUnder(event);
    if (!press) {
      const isMovable = under !== null && Boolean(mover?.draft.movable.includes(under));
      element.classList.toggle("pointing", isMovable || Boolean(pieceAction(board.pieceAt(board.spotOf(event)))));
      return;
    }
    if (!mover || mover !== press.mover || press.place === null || !mover.draft.movable.includes(press.place)) return;
    press.dragging ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > SLACK;
    if (!press.dragging) return;
    element.classList.add("dragging");
    mover.light(press.place, under);
    board.men.carry(mover.turn.side, press.place, board.spotOf(event));
  });

  /** @param {PointerEvent} event */
  function release(event) {
    if (!press || !event.isPrimary) return;
    const { start, mover, piece, place, dragging } = press;
    const cancelled = event.type === "pointercancel";
    press = null;
    element.classList.remove("dragging");
    if (piece && !cancelled && board.pieceAt(board.spotOf(event)) === piece)
      pieceAction(piece)?.(event.pointerType === "touch");
    if (!mover && !cancelled && place !== null && placeUnder(event) === place) {
      if (controls.keptInput && controls.keptInput.length < MOST_KEPT) controls.keptInput.push(place);
      playKeptInput(controls); // the steps may have come while the finger was down
    }
    if (!mover || mover !== controls.mover || place === null) return;
    // A finger that slips a little has still tapped.
    const slipped =
      Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < 3 * SLACK &&
      event.timeStamp - start.timeStamp < 250;
    if (cancelled) mover.drop(place, null);
    else if (dragging && !(slipped && placeUnder(event) === place)) mover.drop(place, placeUnder(event));
    else mover.click(place, start.button === RIGHT_BUTTON);
    controls.mover?.light();
  }

  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
}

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
  mover.actionBar.announce(`${isPoint(place) ? `Point ${place}` : placeName(place)}: ${targets.join(", or ")}`);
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

const MOST_KEPT = 24;
const KEPT = /^(Arrow.*|Enter|Backspace|[1-6su ])$/i;

/** A key that a button has taken is not kept, nor is a Space that follows no step. @param {Kept} kept @param {KeyboardEvent} event */
function keep(kept, { key, repeat, defaultPrevented }) {
  const mayStart = key !== " " && !defaultPrevented;
  if (KEPT.test(key) && !repeat && (kept.length || mayStart) && kept.length < MOST_KEPT) kept.push(key);
}

/** Plays what was pressed while the room was still answering. @param {{mover: Mover | null, keptInput?: Kept}} controls */
export function playKeptInput({ mover, keptInput = [] }) {
  if (!mover) return;
  for (const key of keptInput.splice(0)) {
    if (key === " " && mover.draft.choice) return mover.turn.confirm();
    if (typeof key === "number") mover.click(key);
    else press(mover, key.toLowerCase() === "u" ? "Backspace" : key);
  }
}

/** @param {{mover: Mover | null, keptInput?: Kept}} controls @param {() => void} readOut */
function listenToKeyboard(controls, readOut) {
  document.addEventListener("keydown", (event) => {
    if (!isForThePage(event) || (event.target instanceof Element && event.target.closest("#record"))) return;
    if (event.key === "i") readOut();
    else if (controls.mover && press(controls.mover, event.key)) event.preventDefault();
    else if (!controls.mover && controls.keptInput) keep(controls.keptInput, event);
  });
}

/**
 * Makes it the board that the page is played on.
 * @param {Board} board @param {Controls} controls Read afresh at each event. @param {() => void} readOut Says the position.
 */
export function takeInput(board, controls, readOut) {
  for (const [name, value] of Object.entries({ id: "board", role: "application", tabindex: "0" }))
    board.element.setAttribute(name, value);
  listenToPointer(board, controls);
  listenToKeyboard(controls, readOut);
}
