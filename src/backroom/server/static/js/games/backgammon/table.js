/** The view of any table with a board. A `Format` supplies what depends on who plays: two people, a chouette, teams. */

import { motion } from "../../lib/animation.js";
import { gameName } from "../../lib/catalogue.js";
import { fill, html } from "../../lib/dom.js";
import { onSettingsChange, settings } from "../../lib/settings.js";
import { sound } from "../../lib/sound.js";
import { MoveList } from "../../table/move-list.js";
import { clearRemarks } from "../../table/remarks.js";
import { Animator } from "./animator.js";
import { describeArmy, other } from "./board/position.js";
import { Chouette } from "./chouette.js";
import { Commentary } from "./commentary.js";
import { stakeWords } from "./family.js";
import { KEYS, playKeptInput, takeInput } from "./input.js";
import { Pair } from "./match.js";
import { Partnership } from "./partnership.js";
import { stageNote } from "./play-words.js";
import { Players } from "./players.js";
import { Turn } from "./turn.js";

/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Shell, Verdict, View} from "../../table/shell.js" */
/** @import {TableView} from "./api-types.js" */
/** @import {Scene} from "./board/board.js" */
/** @import {Offer} from "./turn.js" */

/** @type {import("../../table/shell.js").View["settings"]} */
const PREFERENCES = {
  cloth: {
    label: "Board",
    choices: Object.entries({ baize: "Baize", maple: "Maple", midnight: "Midnight" }),
  },
  colour: {
    label: "Your men",
    choices: Object.entries({ dealt: "As dealt", light: "White", dark: "Black" }),
  },
  home: {
    label: "Direction",
    choices: Object.entries({ left: "Clockwise", right: "Anticlockwise" }),
  },
  notation: {
    label: "Notation",
    choices: Object.entries({ usual: "13/7 8/7", scarne: "Scarne's: B12-W7" }),
  },
  tutor: {
    label: "Tutor",
    hint: "It warns you before a blunder, and gives hints. Only against bots, and not for chips.",
  },
  pips: { label: "Show pip counts" },
  autoRoll: { label: "Roll automatically", hint: "You will not be asked whether to double." },
  autoForced: { label: "Make forced plays for me" },
  autoBearOff: {
    label: "Bear off for me in a race",
    hint: "Whenever every die takes a man off, or there is no choice.",
  },
  upright: { label: "Stand the board upright on a tall screen", hint: "The men are larger that way." },
};

/**
 * @typedef {object} Format
 * @property {(table: Table, scene: Scene, acting: number[]) => void} showPlayers
 * @property {(table: Table) => Verdict | null} verdict
 * @property {(table: Table, offer: Offer) => Offer} [amend] Its say on what is offered and laid over the board.
 * @property {Element} [panel] Stands above the move list.
 */

/** By a table's `page`. @type {Record<string, new (page: BoardPage) => Format>} */
const FORMATS = { tables: Pair, chouette: Chouette, partnership: Partnership };

/** @implements {View} */
export class BoardPage {
  settings = PREFERENCES;
  keys = KEYS;
  /** @type {Table<TableView>} The table as last shown at rest. The shell's may be ahead of it. */
  #table;
  /** @type {number[]} */
  #acting = [];
  #resting = false;
  #asked = "";
  #hasMoved = false;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.#table = shell.table;
    this.players = new Players(shell);
    this.moves = new MoveList("Moves");
    this.commentary = new Commentary(this.players, this.moves);
    onSettingsChange(() => this.moves.redraw());
    this.animator = new Animator((scene) => this.format.showPlayers(this.#table, scene, this.#acting));
    this.turn = new Turn(this.players, this.animator, (duration) => this.#resting && this.#draw(duration));
    this.format = new FORMATS[shell.table.page](this);
    const { board } = this.animator;
    fill(shell.slots.felt, board.element);
    fill(shell.slots.record, this.format.panel, this.moves.title, this.moves.element);
    new ResizeObserver(() => board.fit(shell.slots.felt, settings.upright)).observe(shell.slots.felt);
    takeInput(board, this.turn, () => shell.actionBar.announce(this.#positionWords()));
  }

  /** @param {TableEvent} event */
  note(event) {
    this.commentary.note(event);
    if (!this.players.concerns(event)) return;
    this.animator.note(event);
    if (["thrown", "played", "doublet_named"].includes(event.type)) this.turn.moment = event.seq;
    if (event.type === "played" && event.side === this.animator.board.look.near) this.#hasMoved = true;
  }

  /** @param {TableEvent} event */
  recall(event) {
    this.players.note(event);
  }

  /** @param {TableEvent[]} lasting */
  retell(lasting) {
    const commentary = new Commentary(new Players(this.shell), this.moves);
    for (const event of lasting) commentary.players.note(event);
    return commentary.note.bind(commentary);
  }

  /** @param {TableEvent} event */
  async perform(event) {
    const words = this.commentary.announce();
    if (event.type === "game_ended") clearRemarks();
    if (this.players.concerns(event) && this.animator.shows(event)) await this.#animate(event, words);
    this.commentary.stress();
  }

  /** @param {TableEvent} event @param {[string, string]} words */
  async #animate(event, words) {
    const { actionBar, table } = this.shell;
    this.#resting = false;
    this.turn.suspend();
    if (event.type === "game_started") this.#setOut(table);
    if (event.type === "game_ended") sound((event.gains[table.participant ?? -1] ?? 1) > 0 ? "win" : "loss");
    this.#acting = event.side === undefined ? [] : [event.participant ?? this.players.bySide[event.side]];
    actionBar.offer(null);
    actionBar.say(...words);
    await this.animator.perform(event);
    if (event.type === "played" && event.turn !== event.side) this.turn.keptInput = []; // they were for no play of his
    this.moves.draw();
  }

  /** @param {Table<TableView>} table */
  show(table) {
    this.#resting = true;
    this.#acting = table.waiting_for;
    this.#setOut(table);
    this.animator.set(table.view.board);
    this.moves.draw();
    this.#draw(motion(250));
  }

  /** @param {number} participant */
  nameOf(participant) {
    return this.players.name(participant);
  }

  /** @param {Table} table */
  verdict(table) {
    const [verdict, { chipsMoved }] = [this.format.verdict(table), this.commentary];
    const occasion = table.view.length ? "the match" : table.over ? "the last game" : "this game";
    return verdict && { ...verdict, chips: chipsMoved && `Chips for ${occasion}: ${chipsMoved}.` };
  }

  /** While the table is in play, the review opens beside it. @param {Table} table */
  reviewLink({ id, over, view, options }) {
    const link = { class: "button", id: "review", href: `/tables/${id}/review`, target: !over && "_blank" };
    return Boolean(view.last_game && (over || !options.rated)) && html("a", link, "Review");
  }

  /** @param {Table<TableView>} table */
  #setOut(table) {
    const { board, length, rounds, game } = table.view;
    const { variant, touch_move, jacoby, beaver } = board.terms;
    this.#table = table;
    this.animator.restyle(table, board);
    this.animator.board.fit(this.shell.slots.felt, settings.upright);
    this.shell.showFacts([
      table.options.stakes && stakeWords(table.options), // first, since a phone cuts the line short
      variant !== table.game && html("a", { href: `/rules/${variant}`, target: "_blank" }, gameName(variant)),
      length ? `Match to ${length}` : variant === table.game && !table.options.stakes && "Money play",
      board.crawford ? "Crawford" : `Game ${game}${rounds ? ` of ${rounds}` : ""}`,
      touch_move && "Touch-move",
      jacoby && "Jacoby",
      beaver && "Beavers",
    ]);
  }

  /** @param {number} duration */
  #draw(duration = 0) {
    const { animator, commentary, turn, shell } = this;
    const table = this.#table;
    const { board } = table.view;
    turn.suspend();
    const usual = turn.offer(table) ?? {
      words: this.#waitingWords(),
      primary: null,
      choices: [],
      overlay: turn.sentPlay(),
    };
    const { words, note, primary, choices, overlay } = this.format.amend?.(table, usual) ?? usual;
    animator.scene.heading = board.route !== "opposed" || !this.#hasMoved ? animator.board.look.near : null;
    animator.show(overlay, duration);
    turn.mover?.light();
    shell.actionBar.offer(primary, [...choices, ...turn.tutor.buttons(table.prompt)]);
    const hasDice = table.prompt && !commentary.interrupts;
    shell.actionBar.say(words, note || (hasDice && stageNote(board)) || commentary.before);
    if (table.prompt && words !== this.#asked) shell.actionBar.announce(words);
    this.#asked = words;
    animator.board.element.ariaLabel = `Board. ${this.#positionWords()}`;
    playKeptInput(turn);
  }

  #waitingWords() {
    const { over, status, waiting_for, my_seats } = this.#table;
    if (over) return "The table has finished";
    if (status === "waiting") return "The game starts when the seats are full";
    const others = waiting_for.filter((participant) => participant !== this.#table.participant);
    if (others.length)
      return `${my_seats.length ? "Waiting for" : "Watching:"} ${others.map((one) => this.players.name(one)).join(", ")}${my_seats.length ? "" : " to act"}`;
    return waiting_for.length ? "One moment" : "Waiting for more players";
  }

  #positionWords() {
    const { scene, look } = this.animator.board;
    if (!scene) return "";
    const armies = [look.near, other(look.near)].map(
      (side) => `${this.players.whoPlays(side)}: ${describeArmy(scene.position[side])}.`,
    );
    const { cube } = scene;
    const cubeWords = cube
      ? `Cube at ${cube.value}, ${cube.owner === null ? "in the centre" : `with ${this.players.whom(this.players.bySide[cube.owner])}`}.`
      : "";
    return `${armies.join(" ")} ${cubeWords}`;
  }
}

/** A chouette's order, and who has come and gone. */
export const lasting = { types: ["rank_thrown", "reranked", "joined", "left"] };

/** @param {Shell} shell */
export const mount = (shell) => new BoardPage(shell);
