/** A page was drawn for whoever opened it. Once he is banned, deleted, signed out or shut out, it is drawn afresh. */

import { failedWith } from "./api.js";
import { toast } from "./dialogs.js";
import { html } from "./dom.js";
import { recall, remember } from "./storage.js";

const SIGNED_OUT = "You have been signed out.";

const isKnown = "known" in document.body.dataset;

const banner = html(
  "p.offline-banner",
  { id: "signed-out", role: "status" },
  `${SIGNED_OUT} To send what you have typed, `,
  html("a", { href: "/sign-in", target: "_blank" }, "sign in from another tab"),
  ".",
);

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const typedIn = new Set();

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) typedIn.add(target);
});

const holdsTyping = () =>
  [...typedIn].some(
    (box) =>
      box.isConnected && box.value && box.value !== box.defaultValue && !box.matches("[type=checkbox], [type=radio]"),
  );

/** A socket's report. @type {import("./socket.js").Report} */
export function reloadIfKeptOut(connected, refusal) {
  if (connected) banner.remove();
  if (!failedWith(refusal, 401, 403)) return;
  const isSignedOut = isKnown && failedWith(refusal, 401);
  const dialog = document.querySelector("dialog[open]");
  // He can sign in again in another tab, and still send what he has typed.
  if (isSignedOut && dialog) {
    toast(SIGNED_OUT);
    dialog.addEventListener("close", () => reloadIfKeptOut(false, refusal), { once: true });
  } else if (isSignedOut && holdsTyping()) {
    document.body.prepend(banner);
    toast(SIGNED_OUT); // the banner may be scrolled out of sight
  } else {
    remember("signed-out", isSignedOut);
    location.reload();
  }
}

if (recall("signed-out", false)) {
  if (!isKnown) toast(SIGNED_OUT);
  remember("signed-out", false);
}
