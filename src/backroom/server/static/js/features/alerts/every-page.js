/** On every page: the service worker, word that the device is offline, and what alerts need while he is here. */

import { html } from "../../lib/dom.js";
import { keepAttending } from "./attention.js";
import { canPush, keepSubscribed } from "./subscription.js";

// A table and the lobby have banners of their own.
if (!document.getElementById("offline")) {
  const banner = html("p.offline-banner", { role: "status" }, "You are offline.");
  const show = () => (navigator.onLine ? banner.remove() : document.body.prepend(banner));
  for (const change of ["online", "offline"]) addEventListener(change, show);
  show();
}

// Browsers keep service workers for HTTPS and localhost, so over plain HTTP nobody has alerts.
if (isSecureContext) {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // a private window may refuse
  if ("known" in document.body.dataset) keepAttending();
}
if (canPush() && !document.getElementById("alerts")) keepSubscribed();
