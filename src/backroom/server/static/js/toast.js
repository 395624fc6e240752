/** A short message at the top of the page. */

import { byId } from "./dom.js";

const SHOWN_MS = 4000;
let timer = 0;

/** @param {unknown} message A sentence, or an error. */
export function toast(message) {
  const element = byId("toast");
  element.showPopover();
  element.textContent = message instanceof Error ? message.message : String(message);
  clearTimeout(timer);
  timer = setTimeout(() => element.hidePopover(), SHOWN_MS);
}
