/** A table of poker. */

import { motion, pause } from "../../lib/animation.js";
import { sleep } from "../../lib/api.js";
import { DECK_SETTINGS } from "../../lib/cards/deck.js";
import { byId, fill, html, loadStylesheet, update } from "../../lib/dom.js";
import { sound } from "../../lib/sound.js";
import { MoveList } from "../../table/move-list.js";
import { showRemark } from "../../table/remarks.js";
import { Controls } from "./bet-controls.js";
import { Felt } from "./felt.js";
import { breakSign, setLevelClock } from "./levels.js";
import { abridged, GAME_NAMES, narrate, spoken, written } from "./narration.js";
import { Players } from "./players.js";
import { advance, EMPTY_SCENE, entrantAt } from "./scene.js";
import { SeatControls } from "./seat-controls.js";
import { briefing, factsOf, headline, lastResult, stoppedEarly, verdictOn } from "./status.js";

/** @import {PromptView} from "../../lib/api-types.js" */
/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Shell, View} from "../../table/shell.js" */
/** @import {PokerView} from "./api-types.js" */
/** @import {Scene} from "./scene.js" */

/** Nothing moves on the felt for these, so the status must tell of them. */
const TOLD_ONLY = ["topped_up", "showing_chosen", "straddling_chosen", "rebought", "break_due"];
const STRESSED = ["board_dealt", "second_board_dealt", "pot_awarded", "placed", "level_began"];

/** For each event that is shown, the milliseconds for which it is left in view. @type {Record<string, number>} */
const RESTS = {
  ...{ hand_started: 300, posted: 120, acted: 320, bet_returned: 350, bets_gathered: 100, board_dealt: 650 },
  ...{ cards_shown: 650, mucked: 450, equities_figured: 1500, pot_awarded: 1300, game_ended: 1500 },
  ...{ runs_chosen: 600, second_board_dealt: 900, game_chosen: 900 },
};
const [THOUGHT_MS, SLIDE_MS] = [520, 320];
/** However fast the animation, a hand's result stays for the least of these. */
const RESULT_MS = { least: 1200, showdown: 2400 };

/** @implements {View} */
class PokerPage {
  settings = DECK_SETTINGS;
  /** @type {[string, string][]} */
  keys = [
    ["F", "Fold"],
    ["C", "Check or call"],
    ["R", "Bet or raise"],
    ["1 2 3", "Make it half the pot, the pot, or all in"],
    ["Other figures", "Type an amount, which Enter then bets"],
    ["↑ ↓", "Make it a big blind more or less"],
    ["Space", "Go on to the next hand at once"],
  ];
  #scene = EMPTY_SCENE;
  #sceneBefore = EMPTY_SCENE;
  #words = "";
  #spoken = "";
  /** @type {Set<number>} Those who have asked to leave, and so have nothing more to choose. */
  #leavers = new Set();
  #lastWords = "";
  /** The prompt that he has been told of, or that is to be answered for him. */
  #met = "";
  /** The prompt that was last shown. Its buttons stay under his finger while others answer theirs. */
  #asked = "";
  #breakSign = html("div.break-sign", { id: "break-sign" });

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.players = new Players(shell);
    this.seatControls = new SeatControls(shell);
    this.moves = new MoveList("The latest hands", "poker-lines");
    this.controls = new Controls((prompt, answer) => shell.act(prompt, answer));
    this.felt = new Felt(shell.table.seats.length, (seat) => this.players.vacancy(seat));
    fill(shell.slots.felt, this.felt.element, this.#breakSign);
    fill(shell.slots.players, this.seatControls.element);
    fill(shell.slots.record, this.moves.element);
    byId("choices").after(this.controls.element);
  }

  /** Adds it to the list, and gives its line. @param {TableEvent} event @param {Scene} scene Just after it. */
  #list(event, scene) {
    if (event.type === "leave_asked") this.#leavers.add(event.participant);
    if (event.type === "left") this.#leavers.delete(event.participant);
    const isLeaving = scene.entrants.some(
      ({ seat, participant }) => seat === event.seat && this.#leavers.has(participant),
    );
    const line = narrate(
      isLeaving && event.type === "acted" ? { ...event, absent: false } : event,
      scene,
      this.players,
    ); // he chose to fold
    const link = { href: `/tables/${this.shell.table.id}/hands#${event.number}`, target: "_blank" };
    if (event.type === "hand_started") this.moves.add("heading", () => [html("a", link, this.#titleOf(event))]);
    if (line) this.moves.add(STRESSED.includes(event.type) ? "stressed" : "", () => written(line));
    if (event.type === "hand_started" && event.number === 1 && this.shell.table.options.dealers_choice)
      this.moves.add("remark", () => ["Dealer's choice begins with the second hand."]);
    const stopped = event.type === "game_ended" && stoppedEarly(this.shell.table);
    if (stopped) this.moves.add("remark", () => [stopped]);
    return line;
  }

  /** @param {TableEvent} start Of a hand. */
  #titleOf({ number, terms }) {
    return `Hand ${number}${this.shell.table.options.dealers_choice ? `: ${GAME_NAMES[terms.variant]}` : ""}`;
  }

  retell() {
    let scene = EMPTY_SCENE;
    return (/** @type {TableEvent} */ event) => void this.#list(event, (scene = advance(scene, event)));
  }

  /** @param {TableEvent} event */
  note(event) {
    [this.#sceneBefore, this.#scene] = [this.#scene, advance(this.#scene, event)];
    const line = this.#list(event, this.#scene);
    const me = this.#me();
    const isCancelled = this.controls.preActions.follow(
      this.#scene,
      me && this.#leavers.has(me.participant) ? undefined : me,
    );
    [this.#words, this.#spoken] = [abridged, spoken].map(
      (put) => (line ? put(line) : "") + (isCancelled ? ". Your choice ahead is cancelled" : ""),
    );
    if (event.type === "hand_started") this.#lastWords = "";
    if ((event.type in RESTS && event.type !== "pot_awarded") || TOLD_ONLY.includes(event.type))
      this.#lastWords = this.#words || this.#lastWords;
  }

  /** @param {TableEvent} event */
  async perform(event) {
    const { felt, shell } = this;
    const { type, seat } = event;
    if (this.#spoken) shell.actionBar.announce(this.#spoken);
    if (type === "table_started") this.players.settle(shell.table);
    if (type === "level_began") showRemark(`${this.#words}.`); // it is easy to miss in the middle of a hand
    if (!(type in RESTS)) return;
    fill(this.#breakSign);
    const haste = this.#me()?.out && ["acted", "bets_gathered", "board_dealt"].includes(type) ? 0.55 : 1;
    if (type === "acted" && !shell.table.my_seats.includes(seat)) {
      this.#draw(this.#sceneBefore, seat);
      await pause(THOUGHT_MS * haste);
    } else if (type === "bets_gathered" && this.#sceneBefore.entrants.some(({ bet }) => bet)) {
      this.#draw(this.#sceneBefore);
      felt.gather(motion(SLIDE_MS));
      await sleep(motion(SLIDE_MS));
    }
    this.#draw(this.#scene);
    const prompt = shell.table.prompt?.id === this.#asked ? shell.table.prompt : null;
    this.controls.offer(null, this.seatControls.seatActions({ ...shell.table, prompt }));
    this.seatControls.acknowledge();
    if (this.#words || type === "hand_started") shell.actionBar.say(this.#words || this.#titleOf(event), "");
    if (event.paid || (type === "posted" && event.kind !== "ante")) felt.push([seat], "stack", motion(SLIDE_MS));
    if (type === "pot_awarded")
      felt.push(
        event.shares.map((/** @type {{seat: number}} */ share) => share.seat),
        "pot",
        motion(2 * SLIDE_MS),
      );
    if (event.paid || type === "board_dealt" || type === "second_board_dealt") sound("step");
    if (type === "pot_awarded") sound(this.#me()?.won ? "win" : "dice");
    this.moves.draw();
    await pause(RESTS[type] * haste);
  }

  /** @param {Table<PokerView>} table */
  show(table) {
    const { shell, controls } = this;
    const { view, prompt } = table;
    this.#asked = prompt?.id ?? "";
    this.players.settle(table);
    this.#draw(this.#scene, view.turn, true);
    setLevelClock(table);
    this.seatControls.show(table);
    update(this.#breakSign, ...breakSign(table));
    shell.showFacts(factsOf(table));
    const [now, result] = [headline(table, this.#scene, this.players), lastResult(this.#scene, this.players)];
    shell.actionBar.say(now, !this.#scene.over ? this.#lastWords : prompt && now !== result ? result : "");
    this.moves.draw();
    if (prompt?.kind === "bet") return this.#offerTurn(table, prompt);
    if (prompt?.kind !== "go-on") return controls.offer(null, this.seatControls.seatActions(table));
    if (view.tournament?.in_break === "on")
      return controls.offer(null, [{ id: "ready", label: prompt.choices[0].label, press: () => this.#goOn(prompt) }]);
    controls.offer(null, [{ id: "next-hand", label: "Next hand", press: () => this.#goOn(prompt) }]);
    if (this.#met === prompt.id) return;
    this.#met = prompt.id;
    const lingering = this.#scene.entrants.some(({ shown }) => shown) ? RESULT_MS.showdown : 0;
    Promise.all([sleep(RESULT_MS.least), pause(lingering)]).then(() => this.#goOn(prompt));
  }

  /** @param {number} participant */
  nameOf(participant) {
    return this.players.nameOf(participant);
  }

  /** @param {Table<PokerView>} table */
  verdict(table) {
    return verdictOn(table, this.#scene, this.players);
  }

  /** @param {Table<PokerView>} table */
  closingWords(table) {
    return stoppedEarly(table);
  }

  /** @param {Table<PokerView>} table */
  reviewLink({ id, over, my_seats }) {
    const [page, words] = my_seats.length || this.shell.hasLeft ? ["hands/review", "Review"] : ["hands", "Hands"];
    return html("a.button", { href: `/tables/${id}/${page}`, target: !over && "_blank" }, words);
  }

  /** @param {Table<PokerView>} table @param {PromptView} prompt */
  #offerTurn(table, prompt) {
    const { to_call, sizes, terms, seat } = table.view;
    const chosen = this.controls.preActions.take(prompt);
    if (chosen) {
      this.controls.offer(null);
      return queueMicrotask(() => this.shell.act(prompt, { choice: chosen }));
    }
    const stack = entrantAt(this.#scene, seat)?.stack ?? 0;
    this.controls.offer({
      prompt,
      toCall: to_call ?? 0,
      stack,
      opening: !this.#scene.price,
      step: terms.big_blind,
      sizes,
    });
    if (this.#met !== prompt.id) this.shell.actionBar.announce(briefing(table, this.#scene));
    this.#met = prompt.id;
  }

  /** The browser answers, and not the room, since the answer carries his nonce for the next deal. @param {PromptView} prompt */
  #goOn(prompt) {
    if (this.shell.table.prompt?.id === prompt.id) this.shell.act(prompt, { choice: "go-on" });
  }

  /** On a shared screen nobody chooses ahead. */
  #me() {
    return this.#scene.entrants.find(({ participant }) => this.shell.isMe(participant));
  }

  /** @param {Scene} scene @param {number | null} acting A seat. */
  #draw(scene, acting = null, resting = false) {
    this.felt.draw(scene, this.players.occupants(scene, acting, resting), this.players.near);
    const variant = this.shell.table.options.dealers_choice && scene.terms?.variant;
    if (!variant) return;
    fill(byId("title"), GAME_NAMES[variant]);
    byId("rules").setAttribute("href", `/rules/${variant}`);
  }
}

await loadStylesheet("games/poker/table");

/** @param {Shell} shell */
export const mount = (shell) => new PokerPage(shell);
