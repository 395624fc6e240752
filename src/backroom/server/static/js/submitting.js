/** A form that is sent once at a time, and shows in itself what went wrong. */

import { fill, html } from "./dom.js";

/** @import {Child} from "./dom.js" */

/** The last child is what submits it. @param {() => Promise<unknown>} send @param {Child[]} children */
export function form(send, ...children) {
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    fill(problem);
    await send().catch((error) => fill(problem, error.message));
    element.ariaBusy = "false";
  }
  const attributes = { class: "fields", novalidate: true, onsubmit: submit };
  const element = html("form", attributes, ...children.slice(0, -1), problem, children.at(-1));
  return element;
}
