/** What happens at a poker table, in words. */

import { cardChip, cardName } from "../../lib/cards/deck.js";
import { formatChips } from "../../lib/chips.js";
import { html } from "../../lib/dom.js";
import { durationWords } from "../../lib/terms.js";
import { titled } from "../../lib/words.js";
import { entrantAt } from "./scene.js";

/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Terms} from "./api-types.js" */
/** @import {Award, Scene} from "./scene.js" */

/** @typedef {{isMe: (participant: number) => boolean, nameOf: (participant: number) => string}} Naming */
/** @typedef {{words: string, cards?: string[]}} Line */

/** @type {Record<string, string>} */
const BLINDS = {
  "small-blind": "the small blind,",
  "big-blind": "the big blind,",
  post: "a blind of",
  ante: "an ante of",
  straddle: "a straddle of",
};
/** @type {Record<string, string>} */
export const GAME_NAMES = { holdem: "Texas hold'em", omaha: "Omaha", "omaha-hi-lo": "Omaha hi-lo" };
const ON_BOARD = ["", " on the first board", " on the second board"];
/** Marked as text, or a phone draws emoji. @type {Record<string, string>} */
const SUIT_SIGNS = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };
const ORDINAL_ENDINGS = ["", "st", "nd", "rd"];

/** @param {number} place From 1 to 9. */
export const ordinal = (place) => `${place}${ORDINAL_ENDINGS[place] ?? "th"}`;

/** Limit is known by its bets, and the others by their blinds. @param {Terms} terms */
export function stakesOf({ betting, small_blind, big_blind, small_bet, big_bet, ante }) {
  const pair = betting === "limit" ? [small_bet, big_bet] : [small_blind, big_blind];
  return pair.map(formatChips).join("/") + (ante ? `, ante ${formatChips(ante)}` : "");
}

/** @param {Scene} scene @param {number} participant */
export const isInHand = ({ over, entrants }, participant) =>
  !over && entrants.some((one) => one.participant === participant);

/** Such as "Ann folds" or "You fold". @param {Naming} naming @param {number} participant @param {string} verb */
const does = (naming, participant, verb) =>
  naming.isMe(participant)
    ? `You ${verb}`
    : `${naming.nameOf(participant)} ${verb}${/(sh|o)$/.test(verb) ? "es" : "s"}`;

/** @param {Award} award @param {Scene} scene @param {Naming} naming */
export function awardInWords({ pot, half, shares, run }, scene, naming) {
  const hasSidePots = scene.awards.some((each) => each.pot > 0);
  const source = pot ? (scene.awards[0].pot > 1 ? `side pot ${pot}` : "the side pot") : hasSidePots && "the main pot";
  const prizes = shares.map(({ seat, amount, name }) => {
    const won = `${does(naming, entrantAt(scene, seat)?.participant ?? -1, "win")} ${formatChips(amount)}`;
    const where = (source ? ` from ${source}` : "") + (half === "high" ? " for high" : "") + ON_BOARD[run];
    return won + where + (name ? `: ${name}` : "");
  });
  return prizes.join(". ");
}

/** @param {TableEvent} event @param {Scene} scene Just after it. @param {Naming} naming @returns {Line | undefined} */
export function narrate(event, scene, naming) {
  const participant = event.participant ?? event.sitter?.participant ?? entrantAt(scene, event.seat)?.participant;
  const he = (/** @type {string} */ verb, rest = "") => ({
    words: `${does(naming, participant, verb)} ${rest}`.trim(),
  });
  const amount = formatChips(event.amount ?? 0);
  switch (event.type) {
    case "posted":
      return he("post", `${BLINDS[event.kind]} ${amount}`);
    case "hole_cards_dealt":
      return naming.isMe(participant) ? { ...he("hold"), cards: event.cards } : undefined;
    case "acted": {
      const size = {
        call: formatChips(event.paid),
        bet: formatChips(event.bet),
        raise: `to ${formatChips(event.bet)}`,
      };
      const { words } = he(event.move, /** @type {Record<string, string>} */ (size)[event.move]);
      return { words: words + (event.all_in ? ", all in" : "") + (event.absent ? " (away)" : "") };
    }
    case "bet_returned":
      return he("take", `back ${amount}, uncalled`);
    case "board_dealt":
      return { words: titled(event.street), cards: event.cards };
    case "runs_chosen":
      return event.absent ? he("give", "no answer") : he("want", `to run it ${event.twice ? "twice" : "once"}`);
    case "second_board_dealt":
      return { words: `Second ${event.street}`, cards: event.cards };
    case "cards_shown":
      return { ...he("show"), cards: event.cards };
    case "mucked":
      return he("muck");
    case "raked":
      return { words: `The rake is ${amount}` };
    case "pot_awarded":
      return { words: awardInWords(scene.awards[scene.awards.length - 1], scene, naming) };
    case "hand_ended":
      return event.void ? { words: "The hand was called off, and the bets went back" } : undefined;
    case "joined":
      return scene.inTournament ? he("enter", "late") : he("sit", `down with ${formatChips(event.sitter.buy_in)}`);
    case "rebought":
      return he("rebuy", `for a new stack of ${formatChips(event.chips)}`);
    case "straddling_chosen":
      return event.straddles ? he("straddle", "from now on, when left of the big blind") : he("stop", "straddling");
    case "game_chosen":
      return he("choose", GAME_NAMES[event.variant]);
    case "level_began":
      return { words: `Level ${event.level}: ${stakesOf(event.terms)}${scene.over ? "" : " from the next hand"}` };
    case "break_due":
      return scene.over ? undefined : { words: "There is a break after this hand" };
    case "break_began":
      return { words: `A break of ${durationWords(event.seconds)} begins` };
    case "topped_up":
      if (scene.inTournament) return undefined; // it is the price of a rebuy
      return he("add", amount + (isInHand(scene, participant) ? ", for when this hand ends" : ""));
    case "showing_chosen":
      return {
        words: event.shows ? "Your cards will be shown when this hand ends" : "Your cards stay hidden if they can",
      };
    case "sat_out":
      return he("sit", isInHand(scene, participant) && !scene.inTournament ? "out from the next hand" : "out");
    case "sat_in":
      return he("sit", "in");
    case "left":
      return he("leave");
    case "placed":
      if (event.provisional) return he("go", `out, ${ordinal(event.place)} unless more enter`);
      return he("finish", ordinal(event.place) + (event.prize ? `, for a prize of ${formatChips(event.prize)}` : ""));
  }
  return undefined;
}

/** For the status, which on a phone is one short line. @param {Line} line */
export const abridged = ({ words, cards }) =>
  cards ? `${words}: ${cards.map(([rank, suit]) => rank.replace("T", "10") + SUIT_SIGNS[suit]).join(" ")}` : words;

/** For a screen reader, or a line of plain text. @param {Line} line */
export const spoken = ({ words, cards }) => (cards ? `${words}: ${cards.map(cardName).join(", ")}` : words);

/** For a list. @param {Line} line */
export const written = ({ words, cards = [] }) =>
  cards.length ? [`${words} `, html("span.in-a-row", ...cards.map(cardChip))] : [words];

/** Bots of one level share a name, as do the seats of a shared screen, so each gets his seat's number. @param {Table} table @param {number} participant */
export function nameAt({ participants }, participant) {
  const him = participants[participant];
  if (!him) return "Somebody";
  const hasNamesake = participants.some(
    ({ name, seat, player, left }) =>
      name === him.name && seat !== him.seat && (!player || player !== him.player || !(left || him.left)),
  );
  const name = hasNamesake ? `${him.bot ? "Bot" : him.name} ${him.seat + 1}` : him.name;
  return him.person?.program ? `${name} (bot)` : name;
}
