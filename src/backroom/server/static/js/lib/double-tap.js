/** The second tap of a double tap must not land on whatever the first has put under the finger. */

const GAP_MS = 400;
/** Before a question that is worth reading, where even a slow second tap cannot be the answer. */
export const LONG_GAP_MS = 900;
const REACH = 40; // pixels

/** @type {MouseEvent | null} */
let lastClick = null;
let isGuarding = false;
let gap = GAP_MS;
let isTouch = false;

/** Safari does not count a finger's taps. @param {MouseEvent} event */
function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  if (detail > 1) return true;
  if (!detail || !isTouch || !lastClick) return false;
  const distance = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY);
  return timeStamp - lastClick.timeStamp < gap && distance < REACH;
}

/** @param {MouseEvent} event */
function screen(event) {
  if (isGuarding && isSecondTap(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && event.detail) {
    [lastClick, isGuarding] = [event, false];
  }
}

addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
addEventListener("mousedown", screen, true);
addEventListener("click", screen, true);

/** Call it while a click is handled. `once`, `form` and `openDialog` do so already. */
export function ignoreSecondTap(within = GAP_MS) {
  [isGuarding, gap] = [true, within];
}
