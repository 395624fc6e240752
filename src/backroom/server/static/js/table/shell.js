/**
 * What every table has, whatever the game: the connection, the order in which things are shown, and sending actions.
 * A family of games adds games/FAMILY/table.js, which exports `mount(shell)` and returns a `View`.
 */

import { failedWith, messageOf, sleep } from "../lib/api.js";
import { gameName } from "../lib/catalogue.js";
import { byId, fill } from "../lib/dom.js";
import { hasPlayed } from "../lib/identity.js";
import { attendTo, isLooking, retitle, ring } from "../lib/notifications.js";
import { closeQrCode } from "../lib/qr-code.js";
import { forgetReceipt, keepReceipt, randomHex } from "../lib/receipts.js";
import { onSettingsChange } from "../lib/settings.js";
import { connectionBanner, signInLink } from "../lib/socket.js";
import { sound } from "../lib/sound.js";
import { joined } from "../lib/words.js";
import { ActionBar } from "./action-bar.js";
import { updateChoiceDialogs } from "./choices.js";
import { setClocks } from "./clocks.js";
import { EventStream } from "./event-stream.js";
import { latestEvents } from "./history.js";
import { showNotice } from "./notice.js";
import { showProposal } from "./pauses.js";
import { refreshStandings } from "./players.js";
import { remarkOn, remarkOnRestore, showRemark } from "./remarks.js";

/** @import {Person, PromptView} from "../lib/api-types.js" */
/** @import {Answer, Table, TableEvent} from "../lib/api.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Field} from "../lib/forms.js" */
/** @import {Settings} from "../lib/settings.js" */
/** @import {Chat} from "./chat.js" */
/** @import {History} from "./history.js" */
/** @import {MoveList} from "./move-list.js" */

/** @typedef {{title: string, detail: string, score?: string, chips?: string}} Verdict */
/**
 * @typedef {object} View
 * @property {(event: TableEvent) => void} note Takes each event in order, from the start of some game or hand.
 * @property {(event: TableEvent) => void} [recall] Takes its `lasting` events (history.js) from before that start.
 * @property {(lasting: TableEvent[]) => (event: TableEvent) => void} [retell] Gives a fresh teller, which adds earlier
 *   events to `moves` and changes nothing else. It is given the lasting events from before those.
 * @property {(event: TableEvent) => Promise<void>} perform Shows an event as it happens. Old ones are only noted.
 * @property {(table: Table) => void} show Shows the table at rest, and offers its prompt.
 * @property {(table: Table) => Verdict | null} verdict The result, between games and at the end.
 * @property {(table: Table) => string} [closingWords] Where the club's closing of the table does not just void it.
 * @property {(table: Table) => Child} [reviewLink] For the card that gives the result.
 * @property {(participant: number) => string} [nameOf] What it calls him, where bots or people share a name.
 * @property {MoveList} [moves] The room adds its own remarks to it, such as a time-out.
 * @property {Partial<Record<keyof Settings, Field>>} settings
 * @property {[string, string][]} keys Each with what it does.
 */

/** With more than this to catch up on, the oldest events are not performed. */
const LONGEST_BACKLOG = 60;
const SPECTATORS_DELAY_MS = 5000;

/** @param {Table} before @param {Table} now */
const namesChanged = (before, now) =>
  before.status !== "waiting" && before.participants.some(({ name }, each) => name !== now.participants[each].name);

/** @param {TableEvent[]} events @param {number} index */
const nextTwo = (events, index) => events.slice(index + 1, index + 3);

export class Shell {
  actionBar = new ActionBar();
  /** Where a view draws. */
  slots = { felt: byId("felt"), players: byId("players"), record: byId("record") };
  /** @type {View} */
  view;
  /** @type {Chat | null} */
  chat = null;
  /** Whether play ever began here. */
  started = false;
  /** The chips of the person at this screen, since he last sat down. */
  chips = { boughtIn: 0, added: 0, cashedOut: 0 };
  /** @type {TableEvent[]} */
  #backlog = [];
  #performing = false;
  /** @type {string | null} The prompt whose answer is on its way. */
  #answered = null;
  /** @type {unknown} Why the room no longer tells this page about the table. */
  #refusal = null;
  #stream;
  #lasting;

  /**
   * @param {Table} table @param {History} history  @param {Person | null} me
   * @param {(shell: Shell) => View} mount
   */
  constructor(table, { lasting, latest }, me, mount) {
    /** The newest that the room has sent. The stage may not have caught up with it. */
    this.table = table;

    this.me = me;
    setClocks(table);
    attendTo(table.id);
    // It is opened first, so that it connects while the table is being drawn.
    const banner = connectionBanner(byId("offline"), "Reconnecting. The play so far is saved.");
    this.#stream = new EventStream(table, this.#receive.bind(this), (connected, refusal) => {
      banner(connected, refusal);
      if (connected || refusal) this.#refusal = refusal;
      if (refusal) this.refresh();
    });
    this.view = mount(this);
    this.#lasting = lasting;
    this.started = latest[0].seq > 1 && table.status !== "waiting";
    if (this.view.moves)
      Object.assign(this.view.moves, { from: latest[0].seq, fetchEarlier: () => this.tellEarlier() });
    for (const event of lasting) {
      this.view.recall?.(event);
      this.#countChips(event);
    }
    latest.forEach((event, index) => event.seq <= table.seq && this.#note(event, nextTwo(latest, index)));
    this.#rest();
    if (table.chance?.restored) remarkOnRestore(latest);
    onSettingsChange(() => this.refresh());
  }

  /** What the stage shows is out of date, so nobody is said to be on turn and no clock runs. */
  #showRefusal() {
    const isForfeited = failedWith(this.#refusal, "banned") && this.table.my_seats.length > 0;
    setClocks({ ...this.table, deadlines: [] });
    this.actionBar.say(isForfeited ? "You have lost your seat" : "This page no longer follows the table", "");
  }

  /** @param {TableEvent[]} events @param {Table} table */
  async #receive(events, table) {
    const before = this.table;
    this.table = table;
    this.#callBack(before, table);
    this.#showIfSignedOut();
    updateChoiceDialogs(table);
    if (namesChanged(before, table)) this.view.moves?.redraw();
    const hasEnded = table.over && !before.over;
    if (namesChanged(before, table)) this.chat?.reload();
    else if (hasEnded) this.chat?.openToAll();
    setClocks(table);
    // A crowd of spectators would all ask at once.
    sleep(hasEnded && !this.hasSat ? SPECTATORS_DELAY_MS * Math.random() : 0)
      .then(() => refreshStandings(this.table))
      .then((changed) => changed && this.refresh());
    this.#backlog.push(...events);
    if (this.#performing) return;
    this.#performing = true;
    byId("table").ariaBusy = "true";
    // A card may go at once. One that gives a result or a receipt must wait for the events that it adds up.
    if (table.status === "playing" && !this.hasLeft && !this.view.verdict(table)) showNotice(this, table);
    try {
      for (let event; (event = this.#backlog.shift());) {
        const remark = this.#note(event, this.#backlog.slice(0, 2));
        if (remark) showRemark(remark);
        if (this.#backlog.length < LONGEST_BACKLOG) await this.view.perform(event);
      }
    } finally {
      this.#performing = false;
      this.#rest();
    }
  }

  /** Gives what the room has to say of it, if anything. @param {TableEvent} event @param {TableEvent[]} following */
  #note(event, following) {
    const remark = this.#listRemark(event, following);
    this.view.note(event);
    if (event.type === "table_started") this.started = true;
    this.#countChips(event);
    return remark;
  }

  /** @param {TableEvent} event @param {TableEvent[]} following */
  #listRemark(event, following) {
    const [remark, { moves }] = [remarkOn(this, event, following), this.view];
    if (moves) moves.seq = event.seq;
    if (remark) moves?.add("remark", () => [remark]);
    return remark;
  }

  /** @param {TableEvent} event */
  #countChips(event) {
    const isMine = this.me && (event.player ?? this.table.participants[event.participant]?.player) === this.me.id;
    if (isMine && event.type === "seat_taken") this.chips = { boughtIn: event.buy_in, added: 0, cashedOut: 0 };
    if (isMine && event.type === "topped_up") this.chips.added += event.amount;
    if (isMine && event.type === "cashed_out") this.chips.cashedOut += event.amount;
  }

  /** Adds the games or hands before those in the list of moves. @returns {Promise<void>} */
  async tellEarlier() {
    const { moves } = this.view;
    const before = moves?.from ?? 1;
    if (!moves || before <= 1) return;
    const events = await latestEvents(this.table.id, before);
    if (moves.from !== before) return this.tellEarlier(); // the list moved on meanwhile
    const tell = this.view.retell?.(this.#lasting.filter(({ seq }) => seq < events[0].seq));
    moves.addEarlier(events[0].seq, () =>
      events.forEach((event, index) => {
        this.#listRemark(event, nextTwo(events, index));
        tell?.(event);
      }),
    );
  }

  /** A public table lets him watch on as a stranger, which he must not take for playing. */
  #showIfSignedOut() {
    const { seats, my_seats, over } = this.table;
    const sits = seats.some(({ player, reserved }) => player && player === this.me?.id && !reserved);
    if (over || my_seats.length || !(sits || (hasPlayed() && !this.me))) return;
    const clock = sits ? " Any clock of yours still runs." : "";
    fill(byId("offline"), `You have been signed out, and are only watching.${clock} `, signInLink());
    byId("offline").hidden = false;
  }

  /** A player who has waited for other people may be looking elsewhere. @param {Table} before @param {Table} now */
  #callBack(before, now) {
    const begins = before.status === "waiting" && now.status === "playing" && now.my_seats.length > 0;
    if (begins) closeQrCode();
    const isAsked = now.prompt && now.prompt.kind !== "go-on" && !before.prompt;
    if (!(begins || isAsked) || now.seats.every(({ player }) => !player || player === this.me?.id)) return;
    if (!isLooking()) ring(now.id, begins ? "Your game has begun" : "Your turn", gameName(now.game));
    else if (begins) sound("attention");
  }

  /** Draws the table again, unless events are being shown, after which it is drawn anyway. */
  refresh() {
    if (!this.#performing) this.#rest();
  }

  #rest() {
    const prompt = this.#refusal || this.table.prompt?.id === this.#answered ? null : this.table.prompt;
    const table = { ...this.table, prompt };
    this.view.show(table);
    showNotice(this, table);
    showProposal(this, table);
    if (table.recess) this.actionBar.say(table.recess.kind === "pause" ? "Paused" : "Adjourned", "");
    else if (table.paused && table.status === "playing") this.actionBar.say("Paused until somebody sits down", "");
    if (this.#refusal && !table.over) this.#showRefusal();
    const isHisTurn = prompt && prompt.kind !== "go-on";
    retitle(`${isHisTurn ? "Your turn · " : ""}${gameName(table.game)} · ${byId("table").dataset.club}`);
    Object.assign(byId("table").dataset, { seq: table.seq, status: table.status, prompt: prompt?.kind ?? "" });
    byId("table").classList.toggle("watching", !table.my_seats.length);
    byId("table").ariaBusy = "false";
  }

  /**
   * Sends a move, and shows any refusal. What could cost something goes through `choose` (choices.js) instead.
   * @param {PromptView} prompt @param {Answer} answer @returns {Promise<boolean>} Whether it was accepted.
   */
  async act(prompt, answer) {
    try {
      await this.send(prompt, answer);
      return true;
    } catch (error) {
      // Nothing is lost when a question that needed no thought has gone by.
      const isHarmless = failedWith(error, 409) && prompt.kind === "go-on";
      const isLate = failedWith(error, "prompt-closed");
      if (!isHarmless) this.actionBar.warn(isLate ? "The table had moved on, so that was not done." : messageOf(error));
      return false;
    }
  }

  /**
   * Sends an answer until the room has it, and throws a refusal. The command's id makes sending it twice harmless.
   * @param {PromptView} prompt @param {Answer} answer
   */
  async send(prompt, answer) {
    const { id, chance } = this.table;
    const nonce = randomHex();
    keepReceipt(id, chance?.commitment, nonce);
    this.actionBar.warn();
    if (prompt.id === this.table.prompt?.id) this.#setAnswered(prompt.id);
    try {
      await this.#stream.send({ command: randomHex(), prompt: prompt.id, nonce, ...answer });
    } catch (error) {
      forgetReceipt(id, nonce);
      if (failedWith(error, 401, 403, 409)) this.#stream.reconnect();
      if (this.#answered === prompt.id) this.#setAnswered(null);
      throw error;
    }
  }

  /** @param {string | null} promptId */
  #setAnswered(promptId) {
    this.#answered = promptId;
    this.refresh();
  }

  /** Whether the one person at this screen is that participant. On a shared screen nobody is "you". @param {number} participant */
  isMe(participant) {
    return this.table.my_seats.length === 1 && participant === this.table.participant;
  }

  /** @param {number} participant */
  nameOf(participant) {
    return this.table.participants[participant]?.name ?? "Empty seat";
  }

  /** @param {string} player His id. */
  nameOfPlayer(player) {
    return this.table.participants.find((each) => each.player === player)?.name ?? "Somebody";
  }

  /** Whether the person at this screen has played here, even if he has left. */
  get hasSat() {
    return this.table.participants.some(({ player }) => player && player === this.me?.id);
  }

  /** Whether the person at this screen has played here, and has given up his seat. */
  get hasLeft() {
    return this.hasSat && this.table.participants.every(({ player, left }) => left || player !== this.me?.id);
  }

  /** The line under the title. @param {Child[]} facts */
  showFacts(facts) {
    const { chance, options } = this.table;
    fill(byId("facts"), ...joined([chance?.restored && "Restored", options.rated && "Rated", ...facts], " · "));
    byId("facts").title = byId("facts").textContent ?? "";
  }
}
