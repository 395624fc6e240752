/** The terms on which a tournament is played. */

import { html } from "../../lib/dom.js";
import { nameplate } from "../../lib/nameplate.js";
import { fieldsOf } from "../../lib/option-fields.js";
import { clockWords, durationWords } from "../../lib/terms.js";
import { titled } from "../../lib/words.js";
import { hasBrackets, isDrawnByRound } from "./words.js";

/** @import {GameView, TournamentView} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** Those that are not as usual, but for the clock. @param {Record<string, any>} options @param {GameView} game */
function houseRules(options, game) {
  const unusual = Object.entries(options).filter(
    ([name, value]) => value !== game.options[name] && !/seconds|days/.test(name),
  );
  const words = (/** @type {[string, unknown]} */ [name, value]) => {
    const label = fieldsOf(game)[name]?.label ?? titled(name);
    return value === true ? label : value === false ? `No ${label.toLowerCase()}` : `${label}: ${value}`;
  };
  return unusual.map(words).join(", ");
}

/** @param {TournamentView} tournament @param {GameView} game */
export function conditionsOf({ plan, director, round_count, team_size, rounds }, game) {
  const [lengths, shorter] = [plan.lengths.join(", then "), plan.consolation_length ?? plan.lengths[0]];
  const isSocial = plan.format === "social";
  /** Once the draw is made, it is known whether enough entered.
   * @param {"consolation" | "last-chance"} which @param {boolean} isWanted @param {string} words @param {string} fewest */
  function flight(which, isWanted, words, fewest) {
    if (plan.format !== "knockout" || !isWanted) return null;
    if (!rounds.length) return `${words}, if ${fewest} or more enter`;
    return rounds.some(({ bracket }) => bracket === which) ? words : `None, since fewer than ${fewest} entered`;
  }
  const lastChance = `To ${plan.last_chance_length ?? shorter}, for all who lose their first match in the consolation`;
  /** @type {[string, Child][]} */
  const lines = [
    ["Director", nameplate(director)],
    isSocial ? ["Deals in a round", lengths] : ["Matches", `To ${lengths}`],
    ["Final", hasBrackets(plan) && plan.final_length && `To ${plan.final_length}`],
    ["Losers' bracket", plan.format === "double-elimination" && `To ${shorter}. Two defeats put you out`],
    [
      "Consolation",
      flight("consolation", plan.consolation, `To ${shorter}, for all who lose their first match`, "four"),
    ],
    ["Last chance", flight("last-chance", plan.last_chance, lastChance, "eight")],
    ["Rounds", isDrawnByRound(plan) && (round_count || plan.rounds || "To suit the entry")],
    ["Draw", !isSocial && (plan.seeding === "rating" ? "Seeded by rating" : "At random")],
    ["Partners", isSocial ? "They change each round" : team_size > 1 && "Those who come alone are paired at the start"],
    ["Clock", !plan.on_boards && clockWords({ ...game.options, ...plan.options })],
    ["To sit down", !plan.on_boards && durationWords(60 * plan.no_show_minutes)],
    ["House rules", houseRules(plan.options, game)],
  ];
  return lines.flatMap(([name, words]) => (words ? [html("dt", name), html("dd", words)] : []));
}
