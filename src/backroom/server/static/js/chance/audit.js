/** Goes through a table's events from end to end, and works out every draw again. */

import { commitmentTo, digest, publicOrder, seal, sealedDeck, stir, throwDice } from "./method.js";
import { demand, demandDice, Mismatch } from "./witness.js";

/** @import {TableEvent} from "../api.js" */
/** @import {Deal, Witness} from "./witness.js" */
/**
 * @typedef {object} Draw
 * @property {number[]} [dice]
 * @property {number} [sides]
 * @property {Deal} [cards]
 * @property {string[]} nonces Those of its round that came before it, and after the commitment could be seen.
 */
/** @typedef {{number: number, commitment: string, secret?: string, nonces: string[], draws: Draw[]}} Round */

/** @param {TableEvent} event */
export const endsRound = ({ type }) => type === "secret_shown" || type === "cards_opened";

/** The card at each place that is opened. @param {TableEvent} committed @param {TableEvent} ending */
function openDeck(committed, ending) {
  demand(ending.round === committed.round, "it opens another round");
  const isWhole = ending.type === "secret_shown";
  if (isWhole)
    demand(commitmentTo(ending.secret) === committed.commitment, "it is not the secret that was committed to");
  /** @type {ReturnType<typeof sealedDeck>} */
  const opened = isWhole ? sealedDeck(ending.secret, committed.cards) : ending.opened;
  /** @type {string[]} */
  const seals = isWhole ? opened.map(({ salt, card }) => seal(salt, card)) : ending.seals;
  for (const { place, salt, card } of isWhole ? [] : opened)
    demand(seal(salt, card) === seals[place], `place ${place} was sealed with another card`);
  const cards = new Set(opened.map(({ card }) => card).filter((card) => card in seals));
  demand(cards.size === opened.length, "its cards are not those of one deck");
  const sealed = seals.length ? digest(seals.join("")) : null;
  demand(seals.length === committed.cards && sealed === committed.deck, "it is not the deck that was sealed");
  return new Map(opened.map(({ place, card }) => [place, card]));
}

/** @template T @param {TableEvent} event @param {() => T} check */
function blaming(event, check) {
  try {
    return check();
  } catch (error) {
    const cause = error instanceof Mismatch ? error.message : "it is damaged";
    throw new Mismatch(`Event ${event.seq} (${event.type}) does not check out: ${cause}.`);
  }
}

/** @param {TableEvent[]} events From a commitment to the next. @param {number} number @param {Witness} witness */
function followRound(events, number, witness) {
  const [committed] = events;
  const [ending, ...laterEndings] = events.filter(endsRound);
  blaming(committed, () => {
    demand(committed.round === number, "it is not the next round");
    demand(committed.cards === witness.deck.length, "it does not seal this game's deck");
    demand(ending && !laterEndings.length, "its round is not opened exactly once");
  });
  const places = blaming(ending, () => openDeck(committed, ending));
  /** @type {Round} */
  const round = { number, commitment: committed.commitment, secret: ending.secret, nonces: [], draws: [] };
  let mix = round.commitment;

  /** @param {TableEvent} drawn @returns {Omit<Draw, "nonces">} */
  function draw({ seq, counter, proven, dice, sides }) {
    demand(counter === round.draws.length && seq < ending.seq, "it is not the round's next draw");
    demand(proven === round.nonces.length > 0, "it is wrong about whether a nonce came before it");
    if (dice) {
      demand(witness.throw && round.secret && sides >= 1 && sides <= 6, "it is no throw that can be checked");
      demandDice(dice, throwDice(round.secret, mix, counter, dice.length, sides));
      witness.throw(sides, dice);
      return { dice, sides };
    }
    demand(witness.deal && !round.draws.some(({ cards }) => cards), "it is not the round's one deal");
    const cards = publicOrder(mix, committed.cards).map((place) => witness.deck[places.get(place) ?? -1] ?? null);
    witness.deal(cards);
    return { cards };
  }

  /** @type {TableEvent | null} A draw that the game has yet to take up. */
  let unused = null;
  for (const event of events) {
    if (unused && (event.type === "chance_drawn" || endsRound(event)))
      blaming(unused, () => demand(false, "the game passed over what was drawn"));
    if (event.type === "nonce_added") {
      mix = stir(mix, event.nonce);
      if (!event.blind) round.nonces = [...round.nonces, event.nonce];
    } else if (event.type === "chance_drawn") {
      round.draws.push({ ...blaming(event, () => draw(event)), nonces: round.nonces });
      unused = event;
    } else if (blaming(event, () => witness.hear(event))) unused = null;
  }
  return round;
}

/** Gives each round once it has checked out, and throws a `Mismatch` at the first that does not. @param {TableEvent[]} events @param {Witness} witness */
export function* audit(events, witness) {
  const gap = events.findIndex(({ seq }, index) => seq !== index + 1);
  demand(gap < 0, `Event ${gap + 1} is missing from the record, or out of its place.`);
  const starts = events.flatMap(({ type }, index) => (type === "chance_committed" ? [index] : []));
  const preamble = events.slice(0, starts[0]);
  demand(preamble.length <= 1, "The record does not begin with a commitment.");
  for (const [number, start] of starts.entries())
    yield followRound(events.slice(start, starts[number + 1]), number, witness);
}
