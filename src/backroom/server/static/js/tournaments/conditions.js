/** A tournament's plan, in words. */

import { html } from "../dom.js";
import { nameplate } from "../people/nameplate.js";
import { clockWords, durationWords, titled } from "../terms.js";

/** @import {Child} from "../dom.js" */
/** @import {Game} from "../api.js" */
/** @import {Tournament} from "./shapes.js" */

/** Those that are not as usual, but for the clock. @param {Record<string, any>} options @param {Game} game */
function houseRules(options, game) {
  const unusual = Object.entries(options).filter(
    ([name, value]) => value !== game.options[name] && !/seconds|days/.test(name),
  );
  const words = (/** @type {[string, unknown]} */ [name, value]) =>
    value === true ? titled(name) : value === false ? `No ${titled(name).toLowerCase()}` : `${titled(name)}: ${value}`;
  return unusual.map(words).join(", ");
}

/** @param {Tournament} tournament @param {Game} game */
export function conditions({ plan, director, round_count, team_size }, game) {
  const isKnockout = plan.format === "knockout";
  /** @type {[string, Child][]} */
  const lines = [
    ["Director", nameplate(director)],
    ["Matches", `To ${plan.lengths.join(", then ")}`],
    ["Final", isKnockout && plan.final_length && `To ${plan.final_length}`],
    [
      "Consolation",
      isKnockout &&
        plan.consolation &&
        `To ${plan.consolation_length ?? plan.lengths[0]}, for all who lose their first match, if four or more enter`,
    ],
    ["Rounds", plan.format === "swiss" && (round_count || plan.rounds || "To suit the entry")],
    ["Draw", plan.seeding === "rating" ? "Seeded by rating" : "At random"],
    ["Partners", team_size > 1 && "Those who come alone are paired at the start"],
    ["Clock", !plan.on_boards && clockWords({ ...game.options, ...plan.options })],
    ["To sit down", !plan.on_boards && durationWords(60 * plan.no_show_minutes)],
    ["House rules", houseRules(plan.options, game)],
  ];
  return lines.flatMap(([name, words]) => (words ? [html("dt", {}, name), html("dd", {}, words)] : []));
}
