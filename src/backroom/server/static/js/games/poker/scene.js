/** One hand as it lies on the felt. It follows from the events alone, so a table can be paced and a hand replayed. */

/** @import {TableEvent} from "../../lib/api.js" */
/** @import {PotAwarded, Share, Terms} from "./api-types.js" */

/**
 * @typedef {object} Entrant One who was dealt in.
 * @property {number} participant
 * @property {number} seat
 * @property {number} began His stack as the hand did.
 * @property {number} stack
 * @property {number} bet In front of him.
 * @property {number} staked In the rounds that are over.
 * @property {number} ante
 * @property {number} won
 * @property {string[]} cards Those that this viewer knows.
 * @property {string} [move] His last in this round: a blind's kind, or an action's.
 * @property {number} [equity]
 * @property {boolean} [shortAnte]
 * @property {boolean} [shown]
 * @property {boolean} [out] He has folded or mucked.
 * @property {boolean} [gone] He has left his seat.
 */
/** @typedef {Pick<PotAwarded, "pot" | "half" | "shares" | "run">} Award */
/**
 * @typedef {object} Scene
 * @property {number} number From 1; 0 before the first hand.
 * @property {Terms | null} terms
 * @property {number | null} button
 * @property {Entrant[]} entrants
 * @property {boolean} dealt
 * @property {string[]} board
 * @property {number} shared How many of its cards were out when running it twice was offered.
 * @property {string[]} second The cards of a second board, after those.
 * @property {boolean} inTournament
 * @property {number} price The bet that must be matched.
 * @property {number[]} pots What has been gathered and not yet awarded, the main pot first.
 * @property {Award[]} awards
 * @property {number} rake
 * @property {boolean} exact Whether the equities are counted, and not sampled.
 * @property {boolean} over
 */

/** @type {Scene} */
export const EMPTY_SCENE = {
  ...{ number: 0, terms: null, button: null, entrants: [], dealt: false, board: [] },
  ...{ shared: 0, second: [], inTournament: false },
  ...{ price: 0, pots: [], awards: [], rake: 0, exact: true, over: true },
};

/** @param {number[]} amounts */
export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** @param {Scene} scene @param {number | null | undefined} seat */
export const entrantAt = ({ entrants }, seat) => entrants.find((each) => each.seat === seat);

/** All that was put in and not returned. @param {Scene} scene */
export const wholePot = ({ entrants }) => sum(entrants.map(({ ante, staked, bet }) => ante + staked + bet));

/** A pot for each stake that a live hand has reached. Antes buy a part in no side pot. @param {Entrant[]} entrants */
function potsOf(entrants) {
  const reach = (/** @type {Entrant} */ him) =>
    sum(
      entrants.map(({ ante, staked }) =>
        him.shortAnte ? Math.min(ante, him.ante) : ante + Math.min(staked, him.staked),
      ),
    );
  const levels = [...new Set(entrants.filter(({ out }) => !out).map(reach))].sort((one, other) => one - other);
  const tops = [...levels.slice(0, -1), sum(entrants.map(({ ante, staked }) => ante + staked))];
  return tops.map((top, place) => top - (tops[place - 1] ?? 0)).filter(Boolean);
}

/** @param {Entrant} him @param {TableEvent} event @returns {Partial<Entrant> | undefined} */
function effectOn(him, event) {
  const { type, amount } = event;
  const own = (/** @type {any[]} */ list) => list.find(({ seat }) => seat === him.seat);
  if (type === "bets_gathered") return { bet: 0, staked: him.staked + him.bet, move: him.out ? him.move : undefined };
  if (type === "equities_figured") return { equity: own(event.equities)?.share };
  if (type === "hand_ended") return { stack: own(event.stacks).chips, bet: 0, equity: undefined };
  if (type === "left" && event.participant === him.participant) return { gone: true };
  if (type === "board_dealt" && event.street === "river") return { equity: undefined };
  if (type === "pot_awarded") {
    const share = own(event.shares)?.amount ?? 0;
    return { stack: him.stack + share, won: him.won + share };
  }
  if (event.seat !== him.seat) return undefined;
  if (type === "posted" && event.kind === "ante")
    return { stack: him.stack - amount, ante: amount, shortAnte: amount < event.due };
  if (type === "posted") return { stack: him.stack - amount, bet: him.bet + amount, move: event.kind };
  if (type === "acted")
    return { stack: him.stack - event.paid, bet: event.bet, move: event.move, out: event.move === "fold" };
  if (type === "bet_returned") return { stack: him.stack + amount, bet: him.bet - amount };
  if (type === "hole_cards_dealt") return { cards: event.cards };
  if (type === "cards_shown") return { cards: event.cards, shown: true };
  return type === "mucked" ? { out: true, move: "muck" } : undefined;
}

/** @param {Scene} scene @param {TableEvent} event @returns {Partial<Scene> | undefined} */
function effectOnTable(scene, event) {
  switch (event.type) {
    case "posted":
      return event.kind === "ante"
        ? { pots: [sum(scene.pots) + event.amount] }
        : { price: Math.max(scene.price, event.due) };
    case "hidden": // the first after the blinds is somebody's hole cards
    case "hole_cards_dealt":
      return { dealt: true };
    case "acted":
      return { price: Math.max(scene.price, event.bet) };
    case "bets_gathered":
      return { price: 0, pots: potsOf(scene.entrants) };
    case "board_dealt":
      return { board: [...scene.board, ...event.cards] };
    case "runs_offered":
      return { shared: scene.board.length };
    case "second_board_dealt":
      return { second: [...scene.second, ...event.cards] };
    case "equities_figured":
      return { exact: event.exact };
    case "raked":
      return { rake: event.amount };
    case "pot_awarded": {
      const { pot, half, shares, run } = event;
      const paid = sum(shares.map((/** @type {Share} */ each) => each.amount));
      const left = half === "high" || run === 1 ? scene.pots[pot] - paid : 0;
      return { pots: scene.pots.with(pot, left), awards: [...scene.awards, { pot, half, shares, run }] };
    }
    case "hand_ended":
      return { pots: [], over: true };
  }
  return undefined;
}

/** @param {Scene} scene @param {TableEvent} event @returns {Scene} */
export function advance(scene, event) {
  if (event.type === "hand_started") {
    const entrants = event.stacks.map((/** @type {any} */ { participant, seat, chips }) => ({
      ...{ participant, seat, began: chips, stack: chips },
      ...{ bet: 0, staked: 0, ante: 0, won: 0, cards: [] },
    }));
    return {
      ...EMPTY_SCENE,
      number: event.number,
      terms: event.terms,
      button: event.positions.button,
      inTournament: Boolean(event.level),
      entrants,
      over: false,
    };
  }
  const moved = { ...scene, entrants: scene.entrants.map((him) => ({ ...him, ...effectOn(him, event) })) };
  return { ...moved, ...effectOnTable(moved, event) };
}
