/** Cuts a table's log into hands, and steps through one on the felt. */

import { byId, fill, html, isForThePage, markCurrent } from "../../lib/dom.js";
import { Felt } from "./felt.js";
import { narrate, written } from "./narration.js";
import { advance, EMPTY_SCENE, entrantAt } from "./scene.js";

/** @import {TableEvent} from "../../lib/api.js" */
/** @import {Line, Naming} from "./narration.js" */
/** @import {Scene} from "./scene.js" */

/** @typedef {{number: number, events: TableEvent[], end: Scene}} Hand */
/** @typedef {{scene: Scene, lines: Line[], seat?: number}} Moment `seat` has just acted. */

const STOPS = [
  "acted",
  "bet_returned",
  "board_dealt",
  "cards_shown",
  "mucked",
  "equities_figured",
  "pot_awarded",
  "runs_chosen",
  "second_board_dealt",
];
const BESIDE_THE_HAND = [
  "joined",
  "left",
  "topped_up",
  "sat_out",
  "sat_in",
  "straddling_chosen",
  "showing_chosen",
  "level_began",
  "break_due",
];

/** Those that are finished. @param {TableEvent[]} log @returns {Hand[]} */
export function handsOf(log) {
  const hands = [];
  let events = [];
  for (const event of log) {
    if (event.type === "hand_started") events = [];
    if (!BESIDE_THE_HAND.includes(event.type)) events.push(event);
    if (event.type === "hand_ended")
      hands.push({ number: event.number, events: [...events], end: events.reduce(advance, EMPTY_SCENE) });
  }
  return hands;
}

/** The first is the deal. @param {Hand} hand @param {Naming} naming @returns {Moment[]} */
function momentsOf({ events, end }, naming) {
  /** @type {Moment[]} */
  const moments = [{ scene: EMPTY_SCENE, lines: [] }];
  let scene = EMPTY_SCENE;
  /** @type {Line[]} */
  let lines = [];
  for (const event of events) {
    if (moments.length === 1 && (STOPS.includes(event.type) || event.type === "hand_ended"))
      moments[0] = { scene, lines: lines.splice(0) };
    scene = advance(scene, event);
    const line = narrate(event, scene, naming);
    if (line) lines.push(line);
    if (STOPS.includes(event.type) || (event.void && lines.length))
      moments.push({ scene, lines: lines.splice(0), seat: event.type === "acted" ? event.seat : undefined });
  }
  moments[moments.length - 1].scene = end;
  return moments;
}

const STEP_MS = 1100;

export class Replayer {
  /** @type {Moment[]} */
  #moments = [];
  /** @type {HTMLElement[][]} By moment. */
  #lines = [];
  #slider = /** @type {HTMLInputElement} */ (byId("moment"));
  #timer = 0;

  /** @param {number} seats @param {Naming} naming */
  constructor(seats, naming) {
    this.seats = seats;
    this.naming = naming;
    this.felt = new Felt(seats);
    fill(byId("felt"), this.felt.element);
    const step = (/** @type {number} */ way) => this.#stopAt(this.#slider.valueAsNumber + way);
    this.#slider.oninput = () => step(0);
    byId("back").onclick = () => step(-1);
    byId("forward").onclick = () => step(1);
    byId("play").onclick = () => this.#playOrPause();
    document.addEventListener("keydown", (event) => {
      const act = { ArrowLeft: () => step(-1), ArrowRight: () => step(1), " ": () => this.#playOrPause() }[event.key];
      if (!act || !isForThePage(event)) return;
      event.preventDefault();
      act();
    });
  }

  /** @param {Hand} hand */
  open(hand) {
    this.#moments = momentsOf(hand, this.naming);
    this.#lines = this.#moments.map(({ lines }, moment) =>
      lines.map((line) => html("li", { onclick: () => this.#stopAt(moment) }, ...written(line))),
    );
    fill(byId("lines"), ...this.#lines.flat());
    this.#slider.max = String(this.#moments.length - 1);
    this.#stopAt(0);
  }

  /** @param {number} moment */
  #stopAt(moment) {
    clearInterval(this.#timer);
    this.#timer = 0;
    fill(byId("play"), "Play");
    this.#show(moment);
  }

  #playOrPause() {
    const [now, last] = [this.#slider.valueAsNumber, this.#moments.length - 1];
    if (this.#timer) return this.#stopAt(now);
    const step = () => {
      const next = this.#slider.valueAsNumber + 1;
      return next < last ? this.#show(next) : this.#stopAt(last);
    };
    this.#timer = setInterval(step, STEP_MS);
    fill(byId("play"), "Pause");
    return now === last ? this.#show(0) : step();
  }

  /** @param {number} wanted */
  #show(wanted) {
    this.#slider.valueAsNumber = wanted; // which keeps it within the hand
    const moment = this.#slider.valueAsNumber;
    const { scene, lines, seat: acting } = this.#moments[moment];
    const occupants = Array.from({ length: this.seats }, (_, seat) => {
      const entrant = entrantAt(scene, seat);
      if (!entrant) return null;
      const { participant, stack, cards, shown } = entrant;
      const mine = this.naming.isMe(participant) || (cards.length > 0 && !shown);
      return { entrant, stack, mine, name: this.naming.nameOf(participant), acting: seat === acting };
    });
    this.felt.draw(scene, occupants, this.#moments[0].scene.entrants.find(({ cards }) => cards.length)?.seat ?? 0);
    const line = lines.at(-1);
    fill(byId("words"), ...(line ? written(line) : ["The chances, with the cards face up"]));
    this.#slider.ariaValueText = byId("words").textContent;
    const item = this.#lines[moment].at(-1);
    if (item) markCurrent(byId("lines"), item);
  }
}
