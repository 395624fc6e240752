/** Mouse and finger on the board. */

/** @import {Board} from "../../board/board.js" */
/** @import {Place} from "../../board/position.js" */
/** @import {Mover} from "./mover.js" */
/** @typedef {{mover: Mover | null, pressDice: (() => void) | null, pressCube: (() => void) | null}} Controls */

/** A press that travels further than this, in screen pixels, is a drag. */
const SLACK = 8;
const RIGHT_BUTTON = 2;

/** @param {Board} board @param {Controls} controls Read afresh at each event. */
export function listenToPointer(board, controls) {
  const { element } = board;
  /** @type {{start: PointerEvent, mover: Mover | null, piece: "dice" | "cube" | null, place: Place | null, dragging: boolean} | null} */
  let press = null;

  const pieceAction = (/** @type {"dice" | "cube" | null} */ piece) =>
    piece && (piece === "dice" ? controls.pressDice : controls.pressCube);
  const placeUnder = (/** @type {PointerEvent} */ event) =>
    controls.mover && board.geometry.placeAt(controls.mover.turn.side, board.spotOf(event));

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
    if (piece && !cancelled && board.pieceAt(board.spotOf(event)) === piece) pieceAction(piece)?.();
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
