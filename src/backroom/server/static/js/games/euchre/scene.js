/** What lies on the table. It follows from the events alone, so a game and its review are drawn alike. */

/** @import {TableEvent} from "../../lib/api.js" */
/** @import {Play} from "./api-types.js" */

/**
 * @typedef {object} Scene
 * @property {number} deal From 1; 0 before the first.
 * @property {number | null} dealer
 * @property {(string | null)[][]} hands By seat. A card that cannot be seen is null.
 * @property {string | null} upCard
 * @property {"offered" | "turned-down" | "taken"} upCardIs
 * @property {string | null} trump
 * @property {number | null} maker
 * @property {number[]} loners
 * @property {string[]} calls By seat, what he last said, until play begins.
 * @property {Play[]} trick
 * @property {{plays: Play[], winner: number}[]} tricks
 */

export const SEATS = [0, 1, 2, 3];
const HAND_SIZE = 5;
const RANKS = "9TJQKA";
const SUITS_BY_TURNS_OF_COLOUR = "shcd";

/** @param {number} seat */
export const partnerOf = (seat) => (seat + 2) % 4;
/** @param {number} seat */
export const teamOf = (seat) => seat % 2;

/** @returns {Scene} */
export function emptyScene() {
  const [hands, calls] = [SEATS.map(() => []), SEATS.map(() => "")];
  return {
    deal: 0,
    dealer: null,
    hands,
    upCard: null,
    upCardIs: "offered",
    trump: null,
    maker: null,
    loners: [],
    calls,
    trick: [],
    tricks: [],
  };
}

/** @param {Scene} scene @param {number} seat */
export const sitsOut = ({ loners }, seat) => loners.includes(partnerOf(seat));

/** @param {Scene} scene @param {number[]} seats */
export const tricksOf = ({ tricks }, ...seats) => tricks.filter(({ winner }) => seats.includes(winner)).length;

/** How many suits after trump's it is held. @param {string} card @param {string | null} trump */
const suitPlace = (card, trump) =>
  (SUITS_BY_TURNS_OF_COLOUR.indexOf(card[1]) - SUITS_BY_TURNS_OF_COLOUR.indexOf(trump ?? "s") + 4) % 4;

/** @param {string} card @param {string | null} trump */
const isBower = (card, trump) => trump !== null && card[0] === "J" && suitPlace(card, trump) % 2 === 0;

/** @param {string} card @param {string | null} trump */
export const isTrump = (card, trump) => card[1] === trump || isBower(card, trump);

/** As the room sorts them: trumps first, from the right bower down. @param {string[]} cards @param {string | null} trump */
export function sortHand(cards, trump) {
  const place = (/** @type {string} */ card) =>
    suitPlace(card, trump) + (isBower(card, trump) ? -100 : 10 * suitPlace(card, trump) - RANKS.indexOf(card[0]));
  return cards.toSorted((one, other) => place(one) - place(other));
}

/** @param {Scene} scene @param {TableEvent} event @returns {Scene} */
export function advance(scene, event) {
  const { seat, card } = event;
  const hand = scene.hands[seat] ?? [];
  const holding = (/** @type {(string | null)[]} */ cards) => scene.hands.with(seat, cards);
  const without = () => holding(hand.toSpliced(hand.includes(card) ? hand.indexOf(card) : hand.indexOf(null), 1));
  const saying = (/** @type {string} */ words) => scene.calls.with(seat, words);
  const silence = SEATS.map(() => "");
  switch (event.type) {
    case "deal_started":
      return {
        ...emptyScene(),
        deal: event.number,
        dealer: event.dealer,
        upCard: event.up_card,
        hands: SEATS.map(() => Array(HAND_SIZE).fill(null)),
      };
    case "hand_dealt":
      return { ...scene, hands: holding(event.cards) };
    case "redeal_asked":
      return { ...scene, calls: saying("Deal again") };
    case "passed":
      return { ...scene, calls: saying("Pass") };
    case "turned_down":
      return { ...scene, upCardIs: "turned-down", calls: silence };
    case "trump_made": {
      const call = event.alone
        ? "Alone!"
        : !event.ordered
          ? "I name it"
          : seat === scene.dealer
            ? "I take it"
            : "I order it up";
      return { ...scene, trump: event.trump, maker: seat, loners: event.alone ? [seat] : [], calls: saying(call) };
    }
    case "defence_chosen":
      return event.alone ? { ...scene, loners: [...scene.loners, seat], calls: saying("Alone!") } : scene;
    case "up_card_taken":
      return { ...scene, upCardIs: "taken", hands: holding([...hand, card]) };
    case "discarded":
      return { ...scene, hands: without() };
    case "card_played":
      return { ...scene, hands: without(), trick: [...scene.trick, { seat, card }], calls: silence };
    case "trick_won":
      return { ...scene, trick: [], tricks: [...scene.tricks, { plays: scene.trick, winner: seat }] };
    default:
      return scene;
  }
}
