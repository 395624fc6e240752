/** Who is here, and challenging one of them. */

import { request } from "../api.js";
import { byId, classes, fill, html, update } from "../dom.js";
import { planFor } from "../front/catalogue.js";
import { openSetUp } from "../front/set-up.js";
import { toast } from "../toast.js";
import { ratedName } from "./rows.js";

/** @import {Person} from "../people/nameplate.js" */
/** @import {Noticeboard} from "./shapes.js" */

/** @param {Person} opponent @param {string} key */
async function challenge(opponent, key = "standard") {
  const plan = await planFor(key, "challenge");
  const among = plan.games.filter(({ seats: [least, most] }) => least <= 2 && most >= 2);
  const forTwo = Object.assign(plan, { opponent }).withGame(among.includes(plan.game) ? plan.game : among[0]);
  openSetUp(forTwo, { title: `Challenge ${opponent.name}`, among });
}

/** For a link from a profile. @param {string} id @param {string | null} game */
export async function challengeById(id, game) {
  const { player } = await request("GET", `/players/${encodeURIComponent(id)}`);
  await challenge(player, game ?? undefined);
}

/** @param {Noticeboard} noticeboard @param {Person | null} me */
export function showPeople({ here, here_count }, me) {
  const rows = here.map(({ player, rating, playing }) => {
    const button = { class: "button small", "aria-label": `Challenge ${player.name}` };
    const state = playing ? "Playing" : "Free";
    return html(
      "li",
      { class: "lobby-row" },
      html("span", { class: classes("lamp", playing && "busy"), role: "img", "aria-label": state, title: state }),
      html("p", { class: "lobby-who" }, ratedName({ player, rating })),
      player.id === me?.id
        ? html("span", { class: "badge" }, "you")
        : html("button", { ...button, onclick: () => challenge(player).catch(toast) }, "Challenge"),
    );
  });
  update(byId("here"), ...rows);
  fill(byId("here-count"), here_count > 0 && here_count);
}
