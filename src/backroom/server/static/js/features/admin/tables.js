/** Keeps the operator's list of tables up to date. */

import { byId, update } from "../../lib/dom.js";
import { showLocalTimes } from "../../lib/every-page.js";
import { keepFresh } from "../../lib/keep-fresh.js";

async function refresh() {
  const answer = await fetch(location.href);
  const latest = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("open-tables");
  // A question about closing a table belongs to that table's form, which must stay in the page.
  if (!latest || document.querySelector("dialog[open]")) return;
  showLocalTimes(latest);
  update(byId("open-tables"), ...latest.children);
}

keepFresh(refresh);
