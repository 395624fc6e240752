/** The front page. */

import { insist } from "../api.js";
import { byId, fill } from "../dom.js";
import { toast } from "../toast.js";
import { showListings } from "./listings.js";
import { Plan } from "./plan.js";
import { openSetUp } from "./set-up.js";

/** @import {Game} from "../api.js" */

const REFRESH_MS = 15000;

/** @type {Promise<Game[]>} The buttons work at once, and wait for this if they must. */
const loading = insist("GET", "/games");

/** @param {string} key */
async function planFor(key) {
  const games = await loading;
  const game = games.find((each) => each.key === key);
  if (!game) throw new Error("This room does not offer that game.");
  return new Plan(game, games);
}

/** @param {string} id A button's. @param {Plan["company"]} company */
function startsAtOnce(id, company) {
  const button = byId(id);
  button.onclick = async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    await planFor("standard")
      .then((plan) => Object.assign(plan, { company }).open())
      .catch(toast);
    button.ariaDisabled = "false";
  };
}

/** @param {string} key */
function setUp(key) {
  const pitch = document.querySelector(`.chip[data-set-up="${CSS.escape(key)}"]`)?.getAttribute("title") ?? "";
  planFor(key).then((plan) => openSetUp(plan, pitch), toast);
}

/** A list that could not be fetched is simply left as it was. */
const refresh = () => document.hidden || loading.then(showListings).catch(() => {});

startsAtOnce("play-now", "bot");
startsAtOnce("invite", "open");
startsAtOnce("both-sides", "me");
for (const button of document.querySelectorAll("[data-set-up]")) {
  button.addEventListener("click", () => setUp(button.getAttribute("data-set-up") ?? ""));
}

const wanted = new URLSearchParams(location.search).get("game");
if (wanted) {
  history.replaceState(null, "", "/");
  setUp(wanted);
}

planFor("standard").then((plan) => fill(byId("play-now-terms"), plan.summary), toast);
refresh();
setInterval(refresh, REFRESH_MS);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
