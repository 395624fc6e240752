/** A table of euchre. */

import { motion, pause } from "../../lib/animation.js";
import { cardChip, cardName, DECK_SETTINGS } from "../../lib/cards/deck.js";
import { fill, html, isForThePage, loadStylesheet, update } from "../../lib/dom.js";
import { sound } from "../../lib/sound.js";
import { MoveList } from "../../table/move-list.js";
import { setNotice } from "../../table/notice.js";
import { Felt } from "./felt.js";
import { howItEnded, narrate, whoScored } from "./narration.js";
import { teamCards } from "./panels.js";
import { Players, TEAMS } from "./players.js";
import { Review } from "./review.js";
import { advance, emptyScene, teamOf } from "./scene.js";
import { Turn } from "./turn.js";

/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Shell, View} from "../../table/shell.js" */

const UNRECORDED = ["passed", "card_played", "up_card_taken"];

/** For each event that is shown, milliseconds of thought before it, of movement, and of rest from its start. @type {Record<string, number[]>} */
const TIMING = {
  passed: [450, 0, 250],
  redeal_asked: [300, 0, 1200],
  turned_down: [400, 250, 500],
  trump_made: [500, 350, 1000],
  defence_chosen: [400, 0, 600],
  up_card_taken: [0, 450, 600],
  discarded: [400, 350, 400],
  card_played: [350, 300, 330],
  trick_won: [750, 450, 550],
};
const DEALING = { movement: 380, rest: 1100 };
const OPTION_NAMES = {
  stick_the_dealer: "Stick the dealer",
  defend_alone: "Defend alone",
  canadian_loner: "Canadian loner",
  farmers_hand: "Farmer's hand",
};

/** A deal that is dealt again keeps its number. @param {Table["view"]} view */
const countedDeal = ({ deal, deals_counted, options }) =>
  `Deal ${Math.max(1, deals_counted + (deal?.outcome ? 0 : 1))} of ${options.deals}`;

/** @implements {View} */
class EuchrePage {
  settings = DECK_SETTINGS;
  /** @type {[string, string][]} */
  keys = [
    ["1–6", "Play or discard that card, from the left"],
    ["P", "Pass"],
    ["O", "Order it up; with Shift, alone"],
    ["C D H S", "Name that suit; with Shift, alone"],
    ["Space", "Play your only legal card, or go on"],
    ["L", "See the last trick"],
    ["?", "Ask for a hint, against bots"],
    ["← →", "Step through a review"],
  ];
  #scene = emptyScene();
  #sceneBefore = this.#scene;
  #scores = [0, 0];
  #latestWords = "";
  #before = "";
  #asked = "";
  /** @type {string[]} How each deal went. */
  #summaries = [];
  /** @type {Review | null} */
  #review = null;
  /** @type {Table | null} The table, while it is shown at rest. */
  #resting = null;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.players = new Players(shell);
    this.turn = new Turn(shell, () => this.#resting && this.show(this.#resting));
    this.felt = new Felt(this.players, (card) => this.#review || this.turn.choose(card));
    this.moves = new MoveList("Calls and tricks");
    fill(shell.slots.felt, this.felt.element);
    fill(shell.slots.record, this.moves.title, this.moves.element);
    document.addEventListener("keydown", (event) => {
      if (!isForThePage(event) || event.repeat) return;
      if (event.key === "l") this.felt.showLastTrick();
      else if ((this.#review ?? this.turn).hear(event.key)) event.preventDefault();
    });
  }

  /** @param {TableEvent} event */
  note(event) {
    [this.#sceneBefore, this.#scene] = [this.#scene, advance(this.#scene, event)];
    this.#latestWords = this.#list(event, this.#scene);
    this.#before = this.#latestWords || this.#before;
    if (event.type === "deal_ended" || event.type === "game_ended") this.#scores = event.scores;
  }

  retell() {
    let scene = emptyScene();
    return (/** @type {TableEvent} */ event) => void this.#list(event, (scene = advance(scene, event)));
  }

  /** @param {TableEvent} event */
  async perform(event) {
    const { players, felt } = this;
    const { actionBar } = this.shell;
    if (this.#latestWords) actionBar.announce(this.#latestWords);
    if (event.type === "game_ended" && event.winner !== null)
      sound(players.isMyTeam(1 - event.winner) ? "loss" : "win");
    // The hands follow the start of a deal in events of their own, and a hidden one says nothing of itself.
    if (this.#scene.deal !== this.#sceneBefore.deal) return this.#clearForDeal();
    if (!(event.type in TIMING)) return;
    this.#suspend();
    await this.#finishDealing();
    const [thought, movement, rest] = TIMING[event.type];
    const isWon = event.type === "trick_won";
    if (isWon || !players.shell.table.my_seats.includes(event.seat)) {
      const marked = isWon ? this.#sceneBefore.trick.find(({ seat }) => seat === event.seat)?.card : undefined;
      felt.draw(this.#sceneBefore, { acting: [event.seat], marked });
      await pause(thought);
    }
    const sweep = isWon ? event.seat : event.type === "discarded" && event.card ? "kitty" : undefined;
    felt.draw(this.#scene, { acting: [event.seat], sweep }, motion(movement));
    fill(this.shell.slots.players, teamCards(this.#scene, this.#scores, players));
    actionBar.say(this.#latestWords, "");
    if (event.type === "card_played") sound("step", motion(movement));
    this.moves.draw();
    await pause(rest);
  }

  /** @param {Table} table */
  show(table) {
    if (this.#review) return this.#review.draw();
    const { players, felt, turn, shell } = this;
    const { view, options, status } = table;
    this.#resting = table;
    players.near = view.seat ?? players.near;
    turn.set(table);
    const acting = view.turn === null ? [] : [view.turn];
    felt.draw(this.#scene, { acting, allowed: turn.cards, marked: turn.hinted }, motion(DEALING.movement));
    update(felt.panel, ...[turn.calls].filter((calls) => calls !== null));
    fill(shell.slots.players, teamCards(this.#scene, this.#scores, players));
    const optionNames = Object.entries(OPTION_NAMES).map(([name, words]) => options[name] && words);
    shell.showFacts([
      this.#scene.deal > 0 && (options.deals ? countedDeal(view) : `Deal ${this.#scene.deal}`),
      `${options.scoring === "house" ? "House" : "Standard"} scoring`,
      ...optionNames,
    ]);
    const review =
      status === "over" && this.#summaries.length ? { label: "Review", press: () => this.#openReview() } : null;
    shell.actionBar.offer(review ?? turn.primary, turn.hintButtons);
    shell.actionBar.say(turn.words ?? this.#waitingWords(table), view.deal?.outcome ? "" : this.#before);
    const asked = `${table.prompt?.id} ${turn.words}`;
    if (turn.words && asked !== this.#asked)
      shell.actionBar.announce(
        `${turn.words.replace(/[^?]$/, "$&.")} ${view.hand.length ? `You hold: ${view.hand.map(cardName).join(", ")}.` : ""}`,
      );
    this.#asked = asked;
    this.moves.draw();
  }

  /** @param {Table} table */
  verdict({ view: { deal, ending, scores } }) {
    const { players } = this;
    const score = `${scores[teamOf(players.near)]} – ${scores[1 - teamOf(players.near)]}`;
    const lastDeal = deal?.outcome && howItEnded(deal.outcome, this.#scene, players);
    if (!ending) return lastDeal ? { title: whoScored(deal.outcome, players), detail: lastDeal, score } : null;
    if (ending.how === "deals" && ending.winner === null)
      return { title: "The game is drawn", detail: lastDeal, score };
    if (ending.winner === null) return { title: "The game was left unfinished", detail: "", score };
    const title = `${players.isMyTeam(ending.winner) ? "Your team" : TEAMS[ending.winner]} wins the game`;
    return { title, detail: ending.how === "conceded" ? this.#before : lastDeal, score };
  }

  /** @param {Table} table */
  #waitingWords({ status, waiting_for, view }) {
    if (status !== "playing") return status === "over" ? "The game is over" : "The game starts when the seats are full";
    const others = waiting_for
      .map((participant) => view.participants.indexOf(participant))
      .filter((seat) => seat !== view.seat);
    if (view.sitting_out.includes(view.seat) && view.turn !== null) return "Your partner is playing alone";
    return others.length ? `Waiting for ${others.map((seat) => this.players.who(seat)).join(", ")}` : "One moment";
  }

  /** Adds it to the list, and gives its words. @param {TableEvent} event @param {Scene} scene Just after it. */
  #list(event, scene) {
    const [{ type, number, seat }, words] = [event, narrate(event, scene, this.players)];
    if (type === "deal_started") this.#summaries[number - 1] ??= "Not finished.";
    if (type === "deal_ended") this.#summaries[number - 1] = words;
    if (type === "deal_started") this.moves.add("heading", () => [`Deal ${number}`]);
    if (type === "trick_won") {
      const plays = scene.tricks.at(-1)?.plays ?? [];
      this.moves.add("", () => [
        html("span.chips-of-trick", ...plays.map(({ card }) => cardChip(card))),
        html("span.remark", this.players.who(seat)),
      ]);
    } else if (words && !UNRECORDED.includes(type)) this.moves.add("remark", () => [words]);
    return words;
  }

  #suspend() {
    this.#resting = null;
    this.turn.set(null);
    fill(this.felt.panel);
    this.shell.actionBar.offer(null, this.turn.hintButtons);
  }

  #clearForDeal() {
    this.#suspend();
    this.shell.actionBar.say(this.#latestWords, "");
    this.felt.draw(emptyScene(), {});
    setNotice(null, () => []);
  }

  async #finishDealing() {
    if (this.felt.deal === this.#sceneBefore.deal) return;
    this.felt.draw(this.#sceneBefore, {}, motion(DEALING.movement));
    await pause(DEALING.rest);
  }

  async #openReview() {
    while (!this.#summaries[0] && this.moves.from > 1) await this.shell.tellEarlier();
    const reviewing = (/** @type {Review | null} */ review) => {
      this.#review?.abandon();
      this.#review = review;
      this.shell.slots.felt.classList.toggle("reviewing", review !== null);
    };
    const close = () => {
      reviewing(null);
      fill(this.shell.slots.record, this.moves.title, this.moves.element);
      this.show(this.shell.table);
    };
    reviewing(new Review(this.players, this.felt, this.#summaries, close));
    this.#review?.open(1);
  }
}

await loadStylesheet("games/euchre/table");

/** @param {Shell} shell */
export const mount = (shell) => new EuchrePage(shell);
