/** What happened, in words. */

import { cardName, SUIT_NAMES } from "../../cards/deck.js";
import { TEAMS } from "./cast.js";
import { partnerOf, teamOf, tricksOf } from "./scene.js";

/** @import {TableEvent} from "../../api.js" */
/** @import {Cast} from "./cast.js" */
/** @import {Scene} from "./scene.js" */

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {Record<string, any>} ended A `deal_ended`. @param {Cast} cast */
export function whoScored({ team, points }, cast) {
  if (team === null) return "No score";
  return `${cast.isMyTeam(team) ? "Your team" : TEAMS[team]} scores ${counted(points, "point")}`;
}

/** @param {Record<string, any>} ended A `deal_ended`. @param {Scene} scene @param {Cast} cast */
export function howItEnded({ how }, scene, cast) {
  const { maker, trump, loners } = scene;
  if (maker === null || trump === null)
    return how === "redeal"
      ? "A farmer's hand, so the same dealer deals again."
      : "All passed twice, so the deal moves on.";
  const taken = tricksOf(scene, maker, partnerOf(maker));
  const call = `${cast.who(maker)} made ${SUIT_NAMES[trump]} trump${loners.includes(maker) ? ", went alone and" : `, and ${TEAMS[teamOf(maker)]}`}`;
  if (how === "euchred") return `Euchred! ${call} took ${taken ? `only ${counted(taken, "trick")}` : "no trick"}.`;
  return `${call} took ${how === "march" ? "all five tricks" : counted(taken, "trick")}.`;
}

/** @param {TableEvent} event @param {Scene} scene Just after it. @param {Cast} cast */
export function narrate(event, scene, cast) {
  const who = cast.who(event.seat ?? event.dealer ?? 0);
  switch (event.type) {
    case "deal_started":
      return `${who} dealt, and turned up the ${cardName(event.up_card)}.`;
    case "redeal_asked":
      return `${who} had only nines and tens, and asked for a new deal.`;
    case "passed":
      return `${who} passed.`;
    case "turned_down":
      return `The ${cardName(scene.upCard ?? "")} was turned down.`;
    case "trump_made":
      return `${who} made ${SUIT_NAMES[event.trump]} trump${event.alone ? ", and went alone" : ""}.`;
    case "defence_chosen":
      return `${who} chose ${event.alone ? "" : "not "}to defend alone.`;
    case "up_card_taken":
      return `${who} picked up the ${cardName(event.card)}.`;
    case "discarded":
      return `${who} discarded${event.card ? ` the ${cardName(event.card)}` : ""}.`;
    case "card_played":
      return `${who} ${scene.trick.length === 1 ? "led" : "played"} the ${cardName(event.card)}.`;
    case "trick_won":
      return `${who} took the trick.`;
    case "deal_ended":
      return `${whoScored(event, cast)}. ${howItEnded(event, scene, cast)}`;
    case "turn_missed":
      return `${who} ran out of time.`;
    case "conceded":
      return `${who} conceded the game.`;
    default:
      return "";
  }
}
