/** The part of the set-up form that asks who will play. */

import { control } from "../forms.js";
import { titled } from "../terms.js";
import { named } from "./fields/choices.js";

/** @import {Value} from "../forms.js" */
/** @import {Plan} from "./plan.js" */

const FOR_TWO = { bot: "The bot", open: "A friend", pair: "Anybody", me: "Both sides" };
const FOR_MORE = { bot: "Bots", open: "Friends, by link", pair: "Anybody" };

/** @param {Plan} plan @param {() => void} redraw */
export function companyControls(plan, redraw) {
  const { key, bots, seats } = plan.game;
  const [least, most] = seats;
  if (plan.opponent || most === 1) return [];
  const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more).filter(
    (count) => key !== "partnership" || count % 2 === 0,
  );
  /** @param {"company" | "players" | "level"} name @param {string} label @param {[Value, string][]} choices */
  const ask = (name, label, choices) =>
    control(name, { label, choices }, plan[name], (value) => {
      Object.assign(plan, { [name]: value });
      redraw();
    });
  return [
    ask("company", "Play with", Object.entries(most > 2 ? FOR_MORE : FOR_TWO)),
    counts.length > 1 && ask("players", "Players", named(counts)),
    plan.company === "bot" && ask("level", "Level", named(bots, titled)),
  ];
}
