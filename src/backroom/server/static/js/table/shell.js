/**
 * What every table has, whatever the game: the connection, the order in which things are shown, and sending actions.
 * A game adds views/PAGE.js, named by its `page`, which exports `mount(shell)` and returns a `View`.
 */

import { failedWith, insist } from "../api.js";
import { byId, fill } from "../dom.js";
import { keepReceipt, randomHex } from "../receipts.js";
import { onSettingsChange } from "../settings.js";
import { showCountdown } from "./countdown.js";
import { Dock } from "./dock.js";
import { Feed } from "./feed.js";
import { showNotice } from "./notice.js";

/** @import {Answer, Game, Prompt, Table, TableEvent} from "../api.js" */
/** @import {Child} from "../dom.js" */
/** @import {Field} from "../forms.js" */
/** @import {Settings} from "../settings.js" */
/** @typedef {{title: string, detail: string, score?: string}} Verdict */
/**
 * @typedef {object} View
 * @property {(event: TableEvent) => void} note Takes every event in order, for the record. It is not yet shown.
 * @property {(event: TableEvent) => Promise<void>} perform Shows an event as it happens. Old ones are only noted.
 * @property {(table: Table) => void} show Shows the table at rest, and offers its prompt.
 * @property {(table: Table) => Verdict | null} verdict The result, between games and at the end.
 * @property {Partial<Record<keyof Settings, Field>>} settings
 * @property {[string, string][]} keys Each with what it does.
 */

/** With more than this to catch up on, the oldest events are not performed. */
const LONGEST_BACKLOG = 60;

export class Shell {
  dock = new Dock();
  /** Where a view draws. */
  slots = { felt: byId("felt"), players: byId("players"), record: byId("record") };
  /** @type {View} */
  view;
  /** @type {TableEvent[]} */
  #backlog = [];
  #performing = false;
  /** @type {string | null} The prompt whose answer is on its way. */
  #answered = null;
  #feed;

  /** @param {Table} table @param {TableEvent[]} history @param {Game[]} games @param {(shell: Shell) => View} mount */
  constructor(table, history, games, mount) {
    /** The newest that the room has sent. The stage may not have caught up with it. */
    this.table = table;
    this.games = games;
    this.view = mount(this);
    for (const event of history) if (event.seq <= table.seq) this.view.note(event);
    this.#rest();
    this.#feed = new Feed(table, this.#receive.bind(this), (connected) => (byId("offline").hidden = connected));
    onSettingsChange(() => this.#performing || this.#rest());
  }

  /** @param {TableEvent[]} events @param {Table} table */
  async #receive(events, table) {
    this.table = table;
    this.#backlog.push(...events);
    if (this.#performing) return;
    this.#performing = true;
    byId("table").ariaBusy = "true";
    if (table.status === "playing" && !this.view.verdict(table)) showNotice(this, table);
    try {
      for (let event; (event = this.#backlog.shift());) {
        this.view.note(event);
        if (this.#backlog.length < LONGEST_BACKLOG) await this.view.perform(event);
      }
    } finally {
      this.#performing = false;
      this.#rest();
    }
  }

  #rest() {
    const prompt = this.table.prompt?.id === this.#answered ? null : this.table.prompt;
    const table = { ...this.table, prompt };
    this.view.show(table);
    showNotice(this, table);
    showCountdown(table);
    document.title = `${prompt ? "Your turn · " : ""}${this.gameName(table.game)} · Backroom`;
    Object.assign(byId("table").dataset, { seq: table.seq, status: table.status, prompt: prompt?.kind ?? "" });
    byId("table").ariaBusy = "false";
  }

  /**
   * Sends an answer until the room has it. The command's id makes sending it twice harmless.
   * @param {Prompt} prompt @param {Answer} answer @returns {Promise<boolean>} Whether it was accepted.
   */
  async act(prompt, answer) {
    const { id, chance } = this.table;
    const nonce = randomHex();
    keepReceipt(id, chance?.commitment, nonce);
    this.dock.warn();
    if (prompt.id === this.table.prompt?.id) this.#setAnswered(prompt.id);
    try {
      const table = await insist("POST", `/tables/${id}/actions`, {
        command: randomHex(),
        prompt: prompt.id,
        nonce,
        ...answer,
      });
      this.#feed.expect(table.seq);
      return true;
    } catch (error) {
      if (failedWith(error, 409)) this.#feed.reconnect();
      else if (error instanceof Error) this.dock.warn(error.message);
      if (this.#answered === prompt.id) this.#setAnswered(null);
      return false;
    }
  }

  /** @param {string | null} promptId */
  #setAnswered(promptId) {
    this.#answered = promptId;
    if (!this.#performing) this.#rest();
  }

  /** Whether the one person at this screen is that participant. On a shared screen nobody is "you". @param {number} participant */
  isMe(participant) {
    return this.table.my_seats.length === 1 && participant === this.table.participant;
  }

  /** @param {number} participant */
  nameOf(participant) {
    return this.table.participants[participant]?.name ?? "Empty seat";
  }

  /** @param {string} key */
  gameName(key) {
    return this.games.find((game) => game.key === key)?.name ?? key;
  }

  /** The line under the title. @param {Child[]} facts */
  showFacts(facts) {
    fill(byId("facts"), ...facts.filter(Boolean).flatMap((fact, index) => (index ? [" · ", fact] : [fact])));
    byId("facts").title = byId("facts").textContent ?? "";
  }
}
