/** The talk at a table: under the record on a wide screen, and a sheet over the stage on a small one. */

import { failedWith, messageOf, request } from "../lib/api.js";
import { byId, classes, fill, html } from "../lib/dom.js";
import { hasPlayed, identify } from "../lib/identity.js";
import { onSettingsChange, settings } from "../lib/settings.js";
import { ReconnectingSocket } from "../lib/socket.js";
import { draftOf, keepDraft } from "../lib/storage.js";
import { openPersonDialog, showMutes } from "./mute-and-report.js";

/** @import {ChatLine} from "../lib/api-types.js" */
/** @import {Shell} from "./shell.js" */

const LINES_SHOWN = 500;
const NEAR_THE_END = 40; // pixels
/** It stays until he sends again, so it must still be true when the room is back. */
const NOT_SENT = "The room did not answer. Try sending it again.";

/** @param {Shell["table"]} table */
const isSerious = ({ options, occasion }) => Boolean(options.rated || options.stakes || occasion);

export class Chat {
  #seq = 0;
  /** The lines that others have said, by their numbers. @type {number[]} */
  #heard = [];
  /** The last line that he has read. Those from before he first came are not news. @type {number | null} */
  #read;
  #lines = byId("chat-lines");
  #box = /** @type {HTMLInputElement} */ (byId("chat-text"));
  #socket;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.#read = draftOf(this.#readName, { seq: null }).seq;
    this.#socket = new ReconnectingSocket(
      () => `/tables/${shell.table.id}/chat/stream?after=${this.#seq}`,
      this.#receive.bind(this),
    );
    // Sitting down loads the page anew.
    this.#write(this.#box.value || draftOf(this.#draftName, ""));
    this.#box.addEventListener("input", () => keepDraft(this.#draftName, this.#box.value));
    byId("chat-form").onsubmit = (event) => {
      event.preventDefault();
      this.#say();
    };
    // Space and the letters belong to the game again once he has left the box.
    this.#box.addEventListener("keydown", ({ key }) => key === "Escape" && this.#box.blur());
    new ResizeObserver(() => this.#isOpen && this.#markRead()).observe(this.#lines);
    onSettingsChange(() => this.#applySettings());
    this.#applySettings();
    showMutes(shell);
  }

  /** After somebody has been muted or unmuted. */
  reload() {
    [this.#seq, this.#heard] = [0, []];
    fill(this.#lines);
    showMutes(this.shell);
    this.#socket.reconnect();
  }

  /** When the table ends. What its spectators say may have been kept from the players until then. */
  openToAll() {
    this.#applySettings();
    if (this.shell.hasSat && isSerious(this.shell.table)) this.reload();
  }

  get #isOpen() {
    return this.#lines.offsetHeight > 0;
  }

  get #draftName() {
    return `chat.${this.shell.table.id}`;
  }

  get #readName() {
    return `chat-read.${this.shell.table.id}`;
  }

  /** @param {string} text */
  #write(text) {
    this.#box.value = text;
    keepDraft(this.#draftName, text);
  }

  #applySettings() {
    const { my_seats, over, seats } = this.shell.table;
    const isPlayer = my_seats.length > 0 || seats.some(({ player }) => player && player === this.shell.me?.id);
    const isApart = !over && isSerious(this.shell.table) && !isPlayer;
    this.#box.placeholder = isApart ? "Only spectators will see it" : "Say something";
    byId("chat-apart").hidden = !isApart;
    byId("table").classList.toggle("with-chat", settings.chat);
  }

  async #say() {
    const text = this.#box.value;
    if (!text.trim()) return this.#box.blur();
    this.#write("");
    fill(byId("chat-problem"));
    try {
      const wasKnown = hasPlayed() && this.shell.me;
      this.shell.me ??= await identify();
      await request("POST", `/tables/${this.shell.table.id}/chat`, { text });
      if (!wasKnown) this.#socket.reconnect(); // as himself, so that his mutes count
    } catch (error) {
      this.#write(this.#box.value || text);
      fill(byId("chat-problem"), failedWith(error, 0) ? NOT_SENT : messageOf(error));
    }
  }

  /** @param {ChatLine[]} lines */
  #receive(lines) {
    const list = this.#lines;
    const fresh = lines.filter(({ seq }) => seq > this.#seq);
    const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
    list.append(...fresh.map((line) => this.#draw(line)));
    while (list.childElementCount > LINES_SHOWN) list.firstElementChild?.remove();
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
    this.#seq = fresh.at(-1)?.seq ?? this.#seq;
    this.#heard.push(...fresh.filter(({ player }) => player.id !== this.shell.me?.id).map(({ seq }) => seq));
    this.#readUpTo(this.#isOpen ? this.#seq : (this.#read ?? this.#seq));
  }

  /** @param {ChatLine} line */
  #draw({ player, text, at }) {
    const { me, table } = this.shell;
    const hasSat = table.participants.some((each) => each.player === player.id);
    const name = html("bdi", player.name);
    const open = () => openPersonDialog(this.shell, player);
    const labels = [player.program && "bot", player.kind === "guest" && !hasSat && "guest", !hasSat && "watching"];
    return html(
      "p",
      { class: classes("chat-line", player.id === me?.id && "mine"), title: new Date(at * 1000).toLocaleString() },
      player.id === me?.id
        ? html("strong", name)
        : html("button.speaker", { title: "Profile, mute or report", onclick: open }, name),
      ...labels.map((label) => label && html("span.badge", label)),
      " ",
      html("bdi", text),
    );
  }

  #markRead() {
    if (this.#seq) this.#readUpTo(this.#seq);
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }

  /** @param {number} seq */
  #readUpTo(seq) {
    this.#read = seq;
    keepDraft(this.#readName, { seq });
    const count = this.#heard.filter((each) => each > seq).length;
    for (const badge of document.querySelectorAll(".unread")) fill(badge, count > 0 && count);
  }
}
