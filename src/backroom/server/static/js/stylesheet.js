/** Lets a module bring its own styles, so that a page loads only those of the game that it shows. */

import { html } from "./dom.js";

/** Settles once the sheet applies, or has failed to load. @param {string} name Of a file in static/css. */
export function loadStylesheet(name) {
  const { href } = new URL(`../css/${name}.css`, import.meta.url);
  return new Promise((settle) => {
    document.head.append(html("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}
