/** What lies over a page: short messages and dialogs. */

import { messageOf } from "./api.js";
import { closeOnBack } from "./back-button.js";
import { byId, html, icon } from "./dom.js";
import { ignoreSecondTap, LONG_GAP_MS } from "./double-tap.js";
import { form } from "./forms.js";
import { readingTime } from "./words.js";

/** @import {Child} from "./dom.js" */

const PRESS_AGAIN = "Press again to close this.";

let timer = 0;

/** A short message at the top of the page. @param {unknown} message A sentence, or an error. */
export function toast(message) {
  const element = byId("toast");
  // Nothing outside a modal dialog can lie over it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(element);
  element.textContent = messageOf(message);
  clearTimeout(timer);
  timer = setTimeout(clearToast, readingTime(messageOf(message)));
}

/** For when what it says is no longer so. */
export const clearToast = () => byId("toast").replaceChildren();

/**
 * The listener for a button that sends something, as in `onclick: once(send)`. A double tap acts once, a press while
 * it is busy does nothing, and a refusal is shown.
 * @param {() => unknown} send
 */
export function once(send) {
  /** @param {Event} event */
  return async ({ currentTarget }) => {
    const button = /** @type {Element} */ (currentTarget);
    if (button.ariaBusy === "true") return;
    ignoreSecondTap();
    button.ariaBusy = "true";
    try {
      await send();
    } catch (error) {
      toast(error);
    } finally {
      button.ariaBusy = null;
    }
  };
}

/**
 * Opens a modal dialog, which is gone once closed. Back, Escape and a press outside it close it. Once something has
 * been filled in, or it is given `closedby`, a press outside does nothing, and the others must be repeated.
 * @param {string} title @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  let isWarned = false;
  /** @param {Event} [event] */
  function dismiss(event) {
    if (isWarned || !dialog.hasAttribute("closedby")) return close();
    event?.preventDefault();
    isWarned = true;
    toast(PRESS_AGAIN);
  }
  /** @param {any} event */
  function guard({ target }) {
    if (target.form || target.type === "text") dialog.setAttribute("closedby", "closerequest");
    isWarned = false;
  }
  function remove() {
    if (byId("toast").textContent === PRESS_AGAIN) clearToast();
    dialog.replaceWith(...dialog.querySelectorAll("#toast"));
  }
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    {
      "aria-label": title,
      onclose: remove,
      oncancel: dismiss,
      oninput: guard,
      onmousedown: (event) => event.target === dialog && !dialog.hasAttribute("closedby") && close(),
    },
    html(
      "div.dialog-head",
      html("h2", title),
      html("button.button.quiet.square", { "aria-label": "Close", onclick: close }, icon("close")),
    ),
    html("div.dialog-body.fields", { tabindex: 0, autofocus: true }, ...content),
  );
  dialog.addEventListener("click", revealDetails);
  ignoreSecondTap();
  document.body.append(dialog);
  dialog.showModal();
  closeOnBack({ isOpen: () => dialog.open, close: dismiss });
  return dialog;
}

/** What a summary unfolds would otherwise lie below the dialog's foot. @param {any} event */
function revealDetails({ target }) {
  const details = target.closest("summary")?.parentElement;
  if (details && !details.open) setTimeout(() => details.scrollIntoView({ block: "start" }));
}

/**
 * Asks before a step that is hard to take back. A second tap sends nothing more, and a refusal is shown in the dialog.
 * @param {string} title @param {Child} content @param {string} call The button's words. @param {() => Promise<unknown>} send
 */
export function confirm(title, content, call, send, style = "primary") {
  const back = html("button.button.quiet", { type: "button", onclick: () => dialog.close() }, "Go back");
  const buttons = html("div.button-row", html("button", { class: `button ${style}` }, call), back);
  const body = typeof content === "string" ? html("p", content) : content;
  const sendAndClose = () => send().then(() => dialog.close());
  const dialog = openDialog(title, form(sendAndClose, body, buttons));
  ignoreSecondTap(LONG_GAP_MS);
  return dialog;
}

/**
 * Text with a button that copies it.
 * @param {string} value @param {string} label @param {Child} [beside] @param {() => string} done Said once it is copied.
 */
export function copyBox(value, label, beside, done = () => "It is copied.") {
  const box = html("input", { type: "text", readonly: true, value, "aria-label": label });
  box.onfocus = () => box.select();
  const press = async () => {
    box.select();
    await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy")); // plain HTTP has no clipboard API
    toast(done());
  };
  const refused = () => toast("This browser would not copy it. It is selected, for you to copy.");
  const button = html("button.button.primary", { onclick: () => press().catch(refused) }, "Copy");
  return html("div.copy-box", box, button, beside);
}

/** Where the clipboard cannot be written, it shows the text. @param {string} text @param {string} done */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    openDialog("Copy this", copyBox(text, "To copy"));
  }
}

/** Buttons one above another in a dialog, which any of them closes. @param {Child[]} buttons */
export function choiceList(...buttons) {
  const list = html("div.choice-list", ...buttons);
  const close = (/** @type {any} */ { target }) => target.closest("button, a") && list.closest("dialog")?.close();
  list.addEventListener("click", close, { capture: true });
  return list;
}
