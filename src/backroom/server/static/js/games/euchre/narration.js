/** What happened, in words. */

import { cardName, SUIT_NAMES } from "../../lib/cards/deck.js";
import { counted } from "../../lib/words.js";
import { TEAMS } from "./players.js";
import { partnerOf, teamOf, tricksOf } from "./scene.js";

/** @import {TableEvent} from "../../lib/api.js" */
/** @import {Players} from "./players.js" */
/** @import {Scene} from "./scene.js" */

/** @param {Record<string, any>} ended A `deal_ended`. @param {Players} players */
export function whoScored({ team, points }, players) {
  if (team === null) return "No score";
  return `${players.isMyTeam(team) ? "Your team" : TEAMS[team]} scores ${counted(points, "point")}`;
}

/** @param {Record<string, any>} ended A `deal_ended`. @param {Scene} scene @param {Players} players */
export function howItEnded({ how }, scene, players) {
  const { maker, trump, loners } = scene;
  if (how === "called-off") return "The room was restored, so this deal is called off and the same dealer deals again.";
  if (maker === null || trump === null)
    return how === "redeal"
      ? "A farmer's hand, so the same dealer deals again."
      : "All passed twice, so this deal is thrown in.";
  const taken = tricksOf(scene, maker, partnerOf(maker));
  const call = `${players.who(maker)} made ${SUIT_NAMES[trump]} trump${loners.includes(maker) ? ", went alone and" : `, and ${TEAMS[teamOf(maker)]}`}`;
  if (how === "euchred") return `Euchred! ${call} took ${taken ? `only ${counted(taken, "trick")}` : "no trick"}.`;
  return `${call} took ${how === "march" ? "all five tricks" : counted(taken, "trick")}.`;
}

/** @param {TableEvent} event @param {Scene} scene Just after it. @param {Players} players */
export function narrate(event, scene, players) {
  const who = players.who(event.seat ?? event.dealer ?? 0);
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
      return `${whoScored(event, players)}. ${howItEnded(event, scene, players)}`;
    case "conceded":
      return `${who} conceded the game.`;
    default:
      return "";
  }
}
