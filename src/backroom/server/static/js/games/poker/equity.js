/** The equity calculator. Its address always holds the question, so that it can be shared. */

import { request } from "../../lib/api.js";
import { cardChip } from "../../lib/cards/deck.js";
import { byId, fill, html } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { counted } from "../../lib/words.js";
import { CardLine, ONLY_CARDS } from "./card-line.js";
import { RANKS } from "./hand-classes.js";

/** @import {Field} from "../../lib/forms.js" */

/** @type {Field} */
const GAME = {
  label: "Game",
  choices: Object.entries({ holdem: "Hold'em", omaha: "Omaha", "omaha-hi-lo": "Omaha hi-lo" }),
};
const [FEWEST_HANDS, MOST_HANDS] = [2, 9];
const PATIENCE_MS = 350; // for the next card, before the room is asked

const given = new URLSearchParams(location.search || "hand=Ah+Kh&hand=Qs+Qd");
let game = GAME.choices?.find(([key]) => key === given.get("game"))?.[0] ?? "holdem";
const holeCards = () => (game === "holdem" ? 2 : 4);
/** @param {number} place */
const newHand = (place, text = "") =>
  new CardLine(`Hand ${place + 1}`, text, holeCards, refresh, () => game === "holdem");
const typed = given.getAll("hand").slice(0, MOST_HANDS);
const hands = Array.from({ length: Math.max(typed.length, FEWEST_HANDS) }, (_, place) => newHand(place, typed[place]));
const board = new CardLine("Board", given.get("board") ?? "", () => 5, refresh);
/** @type {CardLine} */
const dead = new CardLine("Dead cards", given.get("dead") ?? "", () => dead.cards.length + 1, refresh);
const lines = () => [...hands, board, dead];
const firstWithRoom = () => lines().find((line) => !line.isFull) ?? dead;
let active = firstWithRoom();
let timer = 0;

const deck = [..."shdc"].flatMap((suit) => RANKS.map((rank) => rank + suit));
// The boxes are the keyboard's way in, so the deck is not 52 stops for the Tab key.
const buttons = deck.map((card) =>
  html("button", { "data-card": card, tabindex: -1, onclick: () => pick(card) }, cardChip(card)),
);

/** @param {string} card */
function pick(card) {
  const holder = lines().find((line) => line.cards.includes(card));
  if (holder) return holder.drop(card);
  const line = active.isFull ? firstWithRoom() : active;
  line.cards = [...line.cards, card];
  refresh(line.isFull ? firstWithRoom() : line, true);
  line.box.scrollIntoView({ block: "nearest" }); // on a phone, the deck may be covering it
}

/** @param {string} words */
function say(words, isProblem = false) {
  fill(byId("status"), words);
  byId("status").classList.toggle("problem", isProblem);
  byId("hands").ariaBusy = "false";
}

async function calculate() {
  const asked = timer;
  const question = { game, hands: hands.map(({ box }) => box.value), board: board.box.value, dead: dead.box.value };
  const named = [["game", String(game)], ...question.hands.map((hand) => ["hand", hand])];
  const optional = [
    ["board", question.board],
    ["dead", question.dead],
  ].filter(([, text]) => text);
  history.replaceState(history.state, "", `?${new URLSearchParams([...named, ...optional])}`);
  const isMidFlop = [1, 2].includes(board.cards.length);
  const answer = isMidFlop ? null : await request("POST", "/poker/equity", question).catch((error) => error);
  if (asked !== timer) return;
  hands.forEach((hand, place) => hand.showWorth(answer?.hands?.[place]));
  if (!answer) return say("Give all three cards of the flop.");
  if (answer instanceof Error) return say(answer.message, true);
  const boards = counted(answer.boards, "board");
  const margin = Math.max(0.01, ...answer.hands.map((/** @type {{error: number}} */ { error }) => 200 * error));
  const deals = hands.every((hand) => hand.cards.length === holeCards()) ? boards : "every hand and board";
  say(answer.exact ? `Exact, over ${deals}.` : `From a sample of ${boards}, good to ±${margin.toFixed(2)}%.`);
}

/** @param {CardLine} chosen @param {boolean} edited */
function refresh(chosen, edited) {
  active = chosen;
  for (const line of lines()) line.draw(line === active);
  const used = lines().flatMap((line) => line.cards);
  buttons.forEach((button, place) => (button.ariaPressed = String(used.includes(deck[place]))));
  byId("add").toggleAttribute("disabled", hands.length >= MOST_HANDS);
  byId("remove").toggleAttribute("disabled", hands.length <= FEWEST_HANDS);
  if (!edited) return;
  byId("hands").ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(calculate, PATIENCE_MS);
}

/** @param {() => unknown} change */
function rearrange(change) {
  change();
  fill(byId("hands"), ...hands.map(({ element }) => element));
  refresh(firstWithRoom(), true);
}

/** Omaha's four cards would pass for a range in hold'em, so two of them go. @param {typeof game} chosen */
function changeGame(chosen) {
  const inOmaha = game === "holdem" ? [] : hands.filter(({ box }) => ONLY_CARDS.test(box.value));
  for (const hand of chosen === "holdem" ? inOmaha : []) hand.cards = hand.cards.slice(0, 2);
  game = chosen;
}

byId("add").onclick = () => rearrange(() => hands.push(newHand(hands.length)));
byId("remove").onclick = () => rearrange(() => hands.pop());
byId("clear").onclick = () => rearrange(() => lines().forEach((line) => (line.cards = [])));
fill(
  byId("game"),
  control("game", GAME, game, (chosen) => rearrange(() => changeGame(chosen ?? game))),
);
fill(byId("table-cards"), board.element, dead.element);
fill(byId("deck"), ...buttons);
fill(byId("hands"), ...hands.map(({ element }) => element));
refresh(active, true);
