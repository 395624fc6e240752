/** The front page. */

import { catalogue } from "../../lib/catalogue.js";
import { once, toast } from "../../lib/dialogs.js";
import { byId, fill } from "../../lib/dom.js";
import { keepFresh } from "../../lib/keep-fresh.js";
import { fieldFor } from "../../lib/option-fields.js";
import { ownTables, showListings } from "./listings.js";
import { planFor } from "./plan.js";
import { openSetUp } from "./set-up.js";

/** @import {Plan} from "./plan.js" */

/** @param {string} key @param {URLSearchParams} [wishes] Options to choose, as a link may give them. */
async function setUp(key, wishes) {
  const plan = await planFor(key);
  /** @type {Plan["chosen"]} */
  const wished = {};
  for (const [name, text] of wishes ?? []) {
    const choice = name in plan.options && fieldFor(plan, name).choices?.find(([value]) => String(value) === text);
    if (!choice) continue;
    wished[name] = choice[0];
    plan.choose(name, choice[0]); // which may bring in the next option
  }
  const pitch = document.querySelector(`.chip[data-set-up="${CSS.escape(key)}"]`)?.getAttribute("title") ?? "";
  openSetUp(plan, { pitch, wished });
}

/** One who has a machine open goes back to it, since it may hold his credits and an unfinished hand. @param {Plan} plan */
async function playAtOnce(plan) {
  const machine = plan.game.seats[1] === 1 && (await ownTables()).find(({ game }) => game === plan.game.key);
  return machine ? location.assign(`/tables/${machine.id}`) : plan.forgetUntold().open();
}

const refresh = () => catalogue.then(showListings);

for (const button of document.querySelectorAll("[data-play]")) {
  const playWith = /** @type {Plan["playWith"]} */ (button.getAttribute("data-play-with") ?? "bot");
  // A button opens the terms that are written beside it, or else the usual ones.
  const afresh = !button.parentElement?.querySelector("#play-now-terms");
  const open = async () => playAtOnce(await planFor(button.getAttribute("data-play"), playWith, afresh));
  button.addEventListener("click", once(open));
}
for (const button of document.querySelectorAll("[data-set-up]")) {
  button.addEventListener("click", () => setUp(button.getAttribute("data-set-up") ?? "").catch(toast));
}

const wishes = new URLSearchParams(location.search);
if (wishes.has("game")) {
  history.replaceState(history.state, "", "/");
  setUp(wishes.get("game") ?? "", wishes).catch(toast);
}

planFor(byId("play-now").getAttribute("data-play")).then((plan) => fill(byId("play-now-terms"), plan.summary), toast);
refresh().catch(() => {}); // the page serves without its lists
keepFresh(refresh);
