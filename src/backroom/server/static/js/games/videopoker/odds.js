/** The odds page: a machine's exact return for any pay table, and the holds of any hand. */

import { insist } from "../../lib/api.js";
import { cardChip, cardFace, cardName, JOKER } from "../../lib/cards/deck.js";
import { byId, fill, html } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { holdList } from "./hold-list.js";
import { figure, machineNamed, MACHINES, MOST_COINS, route } from "./machines.js";
import { PayEditor } from "./pay-editor.js";

/** @import {MachineView, Odds} from "../../lib/api-types.js" */

const HAND = 5;
const PACK = [..."shdc"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));

/** @param {MachineView} machine */
const deckOf = (machine) => (machine.wilds.includes(JOKER) ? [...PACK, JOKER] : PACK);

/** @param {MachineView} machine */
function randomHand(machine) {
  const deck = [...deckOf(machine)];
  return Array.from({ length: HAND }, () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0]);
}

class HandPicker {
  /** @type {string[]} */
  #hand = [];

  /** @param {MachineView} machine @param {(hand: string[]) => void} changed */
  constructor(machine, changed) {
    // With five chosen, a sixth takes the place of the last.
    const toggle = (/** @type {string} */ card) =>
      changed(
        this.#hand.includes(card)
          ? this.#hand.filter((held) => held !== card)
          : [...this.#hand.slice(0, HAND - 1), card],
      );
    this.toggle = toggle;
    this.buttons = deckOf(machine).map((card) =>
      html("button", { "data-card": card, onclick: () => toggle(card) }, cardChip(card)),
    );
    fill(byId("spread"), ...this.buttons);
  }

  /** @param {string[]} hand */
  show(hand) {
    this.#hand = hand;
    for (const button of this.buttons) button.ariaPressed = String(hand.includes(button.dataset.card ?? ""));
    const places = Array.from({ length: HAND }, (_, place) => hand[place]).map((card) =>
      card
        ? html(
            "button",
            { "aria-label": `Put back the ${cardName(card)}`, onclick: () => this.toggle(card) },
            cardFace(card),
          )
        : html("span"),
    );
    fill(byId("chosen"), ...places);
  }
}

const TYPING_MS = 250;
const FIRST_HAND = "Jh Js Qh Th 4h";

const address = new URLSearchParams(location.search);
const machine = machineNamed(address.get("machine"));
const typed = /** @type {HTMLInputElement} */ (byId("cards"));
let [coins, timer] = [MOST_COINS, 0];

/**
 * Makes a way to ask the room in which only the newest question is answered on the page.
 * @param {string} section @param {string} alert The ids of what waits, and of where a refusal is told.
 */
function asking(section, alert) {
  let newest = 0;
  /** @template T @param {() => Promise<T>} ask @param {(answer: T) => void} show */
  return async (ask, show) => {
    const number = ++newest;
    byId(section).ariaBusy = "true";
    const [outcome] = await Promise.allSettled([ask()]);
    if (number !== newest) return;
    if (outcome.status === "fulfilled") show(outcome.value);
    fill(byId(alert), outcome.status === "rejected" && outcome.reason.message);
    byId(section).classList.toggle("refused", outcome.status === "rejected");
    byId(section).ariaBusy = "false";
  };
}

const askOfPays = asking("pays", "pay-fault");
const askOfHand = asking("any-hand", "hand-fault");

const editor = new PayEditor(machine, byId("lines"), () => {
  byId("pays").ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(analyse, TYPING_MS);
});
const picker = new HandPicker(machine, choose);

/** @param {number} bet @returns {Promise<Odds>} */
const oddsAt = (bet) => insist("GET", route(machine, "odds", { coins: bet, pay: editor.changes(bet) }));

async function bothOdds() {
  if (editor.fault) throw new Error(editor.fault);
  return Promise.all([oddsAt(MOST_COINS), oddsAt(1)]);
}

function analyse() {
  const isUsual = !editor.fault && !editor.changes(1).length && !editor.changes(MOST_COINS).length;
  byId("reset").hidden = isUsual;
  fill(byId("play"), isUsual ? "Play" : "Play the usual pays");
  fill(byId("practise"), isUsual ? "Practise" : "Practise the usual pays");
  analyseHand();
  return askOfPays(bothOdds, ([five, one]) => {
    for (const [name, odds] of Object.entries({ five, one })) {
      fill(byId(`return-${name}`), `${figure(odds.return, 4)}%`);
      fill(byId(`variance-${name}`), `Variance ${figure(odds.variance, 2)}`);
    }
    editor.showOdds(coins === MOST_COINS ? five : one);
  });
}

function analyseHand() {
  const path = route(machine, "holds", { cards: typed.value, coins, pay: editor.changes(coins) });
  return askOfHand(
    () => insist("GET", path),
    ({ hand, holds }) => {
      picker.show(hand);
      fill(byId("holds"), holdList(machine, hand, holds, 1));
      history.replaceState(
        history.state,
        "",
        `?${new URLSearchParams({ machine: machine.key, hand: hand.join(" ") })}`,
      );
    },
  );
}

/** @param {string[]} hand */
function choose(hand) {
  typed.value = hand.join(" ");
  picker.show(hand);
  if (hand.length === HAND) return analyseHand();
  return askOfHand(
    async () => `Choose ${HAND - hand.length} more.`,
    (words) => fill(byId("holds"), html("p.soft", words)),
  );
}

/** One at a time, so that they never hold up an edit for long. */
async function compareMachines() {
  for (const each of MACHINES) {
    const odds = await insist("GET", route(each, "odds", {})).catch(() => null);
    if (odds) fill(byId(`best-${each.key}`), `${figure(odds.return, 2)}%`);
  }
}

const tabs = MACHINES.map(({ key, name }) =>
  html(
    "a.card",
    { href: `?machine=${key}`, "aria-current": key === machine.key && "page" },
    html("strong", name),
    html("span", { id: `best-${key}` }),
  ),
);
/** @type {[number, string][]} */
const choices = [
  [MOST_COINS, "Five coins"],
  [1, "One to four"],
];
fill(byId("machines"), ...tabs);
fill(byId("machine-name"), machine.name);
fill(
  byId("bet"),
  control("coins", { label: "With a bet of", choices }, coins, (bet) => {
    editor.showBet((coins = Number(bet)));
    analyse();
  }),
);
byId("play").setAttribute("href", `/?game=video-poker&machine=${machine.key}`);
byId("practise").setAttribute("href", `/video-poker/practice?machine=${machine.key}`);
byId("reset").onclick = () => {
  editor.reset();
  analyse();
};
byId("shuffle").onclick = () => choose(randomHand(machine));
byId("hand-form").onsubmit = (event) => {
  event.preventDefault();
  analyseHand();
};
typed.value = address.get("hand") ?? FIRST_HAND;
picker.show([]);
editor.showBet(coins);
analyse().then(compareMachines);
