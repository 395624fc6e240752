/** Where a poker table stands, in words. */

import { cardName } from "../../lib/cards/deck.js";
import { formatChips, signedChips } from "../../lib/chips.js";
import { capitalised, counted } from "../../lib/words.js";
import { nextRise } from "./levels.js";
import { awardInWords, isInHand, ordinal, stakesOf } from "./narration.js";
import { holdingOf } from "./players.js";
import { wholePot } from "./scene.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {Verdict} from "../../table/shell.js" */
/** @import {PokerView} from "./api-types.js" */
/** @import {Naming} from "./narration.js" */
/** @import {Scene} from "./scene.js" */

/** @param {Table<PokerView>} table */
export function factsOf({ view: { terms, tournament, ending }, options }) {
  const rise = tournament && !ending && nextRise(tournament);
  const stakes = `${capitalised(terms.betting)} ${stakesOf(terms)}`;
  return [
    stakes,
    options.dealers_choice && "Dealer's choice",
    rise && `then ${rise}`,
    options.stakes ? "For stakes" : "Free",
  ];
}

/** @param {Scene} scene @param {Naming} naming */
export const lastResult = (scene, naming) =>
  scene.awards
    .toSorted((one, other) => one.run - other.run || one.pot - other.pot)
    .map((award) => awardInWords(award, scene, naming))
    .join(". ");

/** @param {Table<PokerView>} table @param {Scene} scene @param {Naming} naming */
export function headline({ status, prompt, view, waiting_for }, scene, naming) {
  if (status !== "playing") return status === "over" ? "The game is over" : "Waiting for players";
  const me = view.players.find(({ seat }) => seat === view.seat);
  const whose = me && !naming.isMe(me.participant) ? `${naming.nameOf(me.participant)}'s` : "Your";
  if (prompt?.kind === "bet") return `${whose} turn${view.to_call ? `: ${formatChips(view.to_call)} to call` : ""}`;
  if (prompt?.kind === "rebuy") return "You are out of chips";
  if (prompt?.kind === "runs") return "Run it twice, if all agree?";
  if (prompt?.kind === "game") return `${whose} turn to name the game`;
  if (view.tournament?.in_break === "on" && me && !me.place) return prompt ? "A break" : "You are ready to play on";
  if (prompt) return lastResult(scene, naming);
  if (me?.place)
    return `You finished ${ordinal(me.place)}${view.tournament?.takes_late_entries ? ", unless more enter" : ""}`;
  if (me?.leaving) return "You leave once out of this hand";
  if (me?.sitting_out) {
    const playsOn = !view.tournament && isInHand(scene, me.participant);
    return playsOn ? "You sit out from the next hand" : "You are sitting out";
  }
  if (me?.owes_blind && view.tournament) return "You join once the button allows";
  if (me?.owes_blind) return me.posts ? "You will post, and be dealt in" : "You are dealt in at the big blind";
  const others = waiting_for.filter((participant) => participant !== me?.participant);
  if (others.length) return `Waiting for ${others.map((each) => naming.nameOf(each)).join(", ")}`;
  return waiting_for.length ? "One moment" : "Waiting for another player";
}

/** All that a screen reader's user needs for his turn. @param {Table<PokerView>} table @param {Scene} scene */
export function briefing({ view }, scene) {
  const board = scene.board.length ? ` The board is ${scene.board.map(cardName).join(", ")}.` : "";
  const cost = view.to_call ? `${formatChips(view.to_call)} to call` : "you may check";
  const holding = view.reading
    ? `: ${holdingOf(view.reading)
        .map(({ name }) => name)
        .join(", and ")}`
    : "";
  return `Your turn.${board} You hold ${view.hand.map(cardName).join(", ")}${holding}. The pot is ${formatChips(wholePot(scene))}, and ${cost}.`;
}

/** Why a sit-and-go paid prizes that are not those of its places, if it did. @param {Table<PokerView>} table */
export function stoppedEarly({ view, ending }) {
  if (view.ending?.how !== "closed" || !view.tournament) return "";
  const why = ending === "deserted" ? "No person played on, so the game was stopped" : "The game was stopped early";
  const outcome = view.tournament.places.length
    ? "the remaining prizes were divided by the stacks"
    : "every entry went back";
  return `${why}, and ${outcome}.`;
}

/** @param {Table<PokerView>} table @param {Scene} scene @param {Naming} naming @returns {Verdict | null} */
export function verdictOn(table, scene, naming) {
  const { over, view, result, participants } = table;
  if (!over || !result) return null;
  const mine = participants.map(({ participant }) => participant).filter((each) => naming.isMe(each));
  const gain = mine.reduce((total, participant) => total + (result.scores[participant] ?? 0), 0);
  const places = view.tournament?.places ?? [];
  const placed =
    places.find(({ participant }) => mine.includes(participant)) ?? places.find(({ place }) => place === 1);
  const lastHand = lastResult(scene, naming) && `In the last hand: ${lastResult(scene, naming)}.`;
  const detail = `${lastHand} ${stoppedEarly(table)}`.trim();
  const score = mine.length ? signedChips(gain) : undefined;
  if (!placed) {
    const outcome = gain ? `You ${gain > 0 ? "won" : "lost"}` : "You broke even";
    // He may have sat down late or left early, so the hands are counted as the table's.
    const dealt = `${counted(scene.number, "hand was", "hands were")} dealt here.`;
    return { title: mine.length ? outcome : "The game is over", detail: `${dealt} ${detail}`.trim(), score };
  }
  const who = mine.includes(placed.participant) ? "You" : naming.nameOf(placed.participant);
  return {
    title: placed.place === 1 ? `${who} won the sit-and-go` : `${who} finished ${ordinal(placed.place)}`,
    detail,
    score,
  };
}
