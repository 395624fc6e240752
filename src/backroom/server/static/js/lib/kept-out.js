/** A page was drawn for whoever opened it. Once he is banned, deleted, signed out or shut out, it is drawn afresh. */

import { failedWith } from "./api.js";
import { toast } from "./dialogs.js";
import { recall, remember } from "./storage.js";

const SIGNED_OUT = "You have been signed out.";

const isKnown = "known" in document.body.dataset;

/** A socket's report. @type {import("./socket.js").Report} */
export function reloadIfKeptOut(_connected, refusal) {
  if (!failedWith(refusal, 401, 403)) return;
  const isSignedOut = isKnown && failedWith(refusal, 401);
  const dialog = document.querySelector("dialog[open]");
  const reload = () => {
    remember("signed-out", isSignedOut);
    location.reload();
  };
  if (!(isSignedOut && dialog)) return reload();
  // He can sign in again in another tab, and still send what he has typed.
  toast(SIGNED_OUT);
  dialog.addEventListener("close", reload, { once: true });
}

if (recall("signed-out", false)) {
  if (!isKnown) toast(SIGNED_OUT);
  remember("signed-out", false);
}
