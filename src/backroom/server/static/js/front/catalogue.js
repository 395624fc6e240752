/** The games that the room offers. Buttons work at once, and wait for the list if they must. */

import { insist } from "../api.js";
import { toast } from "../toast.js";
import { Plan } from "./plan.js";

/** @import {Game} from "../api.js" */

/** @type {Promise<Game[]>} */
export const catalogue = insist("GET", "/games");

/** @param {string} key @param {Plan["company"]} company */
export async function planFor(key, company = "bot") {
  const games = await catalogue;
  const game = games.find((each) => each.key === key);
  if (!game) throw new Error("This room does not offer that game.");
  return Object.assign(new Plan(game, games), { company });
}

/** A second click, while the table is on its way, does nothing. @param {Element} button @param {() => Promise<unknown>} open */
export function opensTable(button, open) {
  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    await open().catch(toast);
    button.ariaDisabled = "false";
  });
}
