/**
 * The browser's Back closes the dialog or sheet that is on top, and with none open it leaves the page at one press.
 *
 * A page hears of Back only between entries of its own, so one is laid under the present entry as a tripwire. It is
 * stepped over, never taken away: going back when a dialog closes would cancel any visit that its button has begun.
 */

/** @typedef {{isOpen: () => boolean, close: () => void}} Layer */

/** The topmost last. @type {Layer[]} */
let layers = [];
/** It is closed once the page is on its own entry again, since closing may itself leave the page. @type {Layer | undefined} */
let closing;

/** @param {"behind" | "ahead"} tripwire Where this entry will lie, seen from the one that the visitor stops at. */
const markTripwire = (tripwire) => history.replaceState({ ...history.state, tripwire }, "");

/** Call it as the layer opens. @param {Layer} layer */
export function closeOnBack(layer) {
  layers = [...layers.filter(({ isOpen }) => isOpen()), layer];
  if (history.state?.hasTripwire) return;
  const { tripwire: _, ...state } = history.state ?? {};
  markTripwire("behind");
  history.pushState({ ...state, hasTripwire: true }, "");
}

addEventListener("popstate", () => {
  const tripwire = history.state?.tripwire;
  if (!tripwire) {
    closing?.close();
    closing = undefined;
    return;
  }
  closing = layers.findLast(({ isOpen }) => isOpen());
  const goesBack = tripwire === "behind" && !closing;
  markTripwire(goesBack ? "ahead" : "behind");
  history.go(goesBack ? -1 : 1);
});

// Forward from another page stops on the tripwire itself.
addEventListener("pageshow", () => history.state?.tripwire && markTripwire("behind"));
