/** The view of any table with a board. A `Company` supplies what depends on who plays: two people, a chouette, teams. */

import { describeArmy, other } from "../../board/position.js";
import { fill, html } from "../../dom.js";
import { settings } from "../../settings.js";
import { sound } from "../../sound.js";
import { motion } from "../../table/pace.js";
import { Cast } from "./cast.js";
import { KEYS, listenToKeyboard } from "./keyboard.js";
import { Moves } from "./moves.js";
import { narrate } from "./narration.js";
import { listenToPointer } from "./pointer.js";
import { PREFERENCES } from "./preferences.js";
import { Theatre } from "./theatre.js";
import { Turn } from "./turn.js";
import { stageNote } from "./variants.js";

/** @import {Table, TableEvent} from "../../api.js" */
/** @import {Scene} from "../../board/board.js" */
/** @import {Shell, Verdict, View} from "../../table/shell.js" */
/** @import {TablesView} from "./shapes.js" */
/** @import {Offer} from "./turn.js" */
/**
 * @typedef {object} Company
 * @property {(table: Table, scene: Scene, acting: number[]) => void} showPlayers
 * @property {(table: Table) => Verdict | null} verdict
 * @property {(table: Table, offer: Offer) => Offer} [amend] Its say on what is offered and laid over the board.
 * @property {Element} [panel] Stands above the move list.
 */

/** @implements {View} */
export class TablesPage {
  settings = PREFERENCES;
  keys = KEYS;
  /** Rises with every throw and play. */
  moment = 0;
  /** @type {Table<TablesView>} The table as last shown at rest. The shell's may be ahead of it. */
  #table;
  /** @type {number[]} */
  #acting = [];
  #resting = false;
  #latestWords = "";
  #before = "";
  #asked = "";
  #hasMoved = false;

  /** @param {Shell} shell @param {(page: TablesPage) => Company} gather */
  constructor(shell, gather) {
    this.shell = shell;
    this.#table = shell.table;
    this.cast = new Cast(shell);
    this.moves = new Moves(this.cast);
    this.theatre = new Theatre((scene) => this.company.showPlayers(this.#table, scene, this.#acting));
    this.turn = new Turn(this.cast, this.theatre, (duration) => this.#resting && this.#draw(duration));
    this.company = gather(this);
    const { board } = this.theatre;
    fill(shell.slots.felt, board.element);
    fill(
      shell.slots.record,
      this.company.panel,
      html("h2", { class: "eyebrow record-title" }, "Moves"),
      this.moves.element,
    );
    new ResizeObserver(() => board.fit(shell.slots.felt, settings.upright)).observe(shell.slots.felt);
    Object.entries({ id: "board", role: "application", tabindex: "0" }).forEach(([name, value]) =>
      board.element.setAttribute(name, value),
    );
    listenToPointer(board, this.turn);
    listenToKeyboard(this.turn, () => shell.dock.announce(this.#positionWords()));
  }

  /** @param {TableEvent} event */
  note(event) {
    this.#latestWords = "";
    if (!this.cast.concerns(event)) return;
    this.cast.note(event);
    this.theatre.note(event);
    this.#latestWords = narrate(event, this.cast);
    this.moves.note(event, this.#latestWords);
    if (this.#latestWords && !["thrown", "paid"].includes(event.type)) this.#before = this.#latestWords;
    if (["thrown", "played", "doublet_named"].includes(event.type)) this.moment = event.seq;
    if (event.type === "played" && event.side === this.theatre.board.look.near) this.#hasMoved = true;
  }

  /** @param {TableEvent} event */
  async perform(event) {
    const { dock, table } = this.shell;
    if (this.#latestWords) dock.announce(this.#latestWords);
    if (!this.cast.concerns(event) || !this.theatre.shows(event)) return;
    this.#resting = false;
    this.turn.suspend();
    if (table.prompt?.guided) this.turn.fetchGuide(table.prompt);
    if (event.type === "game_started") this.#setOut(table);
    if (event.type === "game_ended") sound((event.gains[table.participant ?? -1] ?? 1) > 0 ? "win" : "loss");
    this.#acting = event.side === undefined ? [] : [event.participant ?? this.cast.players[event.side]];
    dock.offer(null);
    dock.say(this.#latestWords || (event.type === "game_started" ? `Game ${event.number}` : this.#before), "");
    await this.theatre.perform(event);
    this.moves.draw();
  }

  /** @param {Table<TablesView>} table */
  show(table) {
    this.#resting = true;
    this.#acting = table.waiting_for;
    this.#setOut(table);
    this.theatre.set(table.view.board);
    this.moves.draw();
    this.#draw(motion(250));
  }

  /** @param {Table} table */
  verdict(table) {
    return this.company.verdict(table);
  }

  /** @param {Table<TablesView>} table */
  #setOut(table) {
    const { board, length, rounds, game } = table.view;
    const { variant, touch_move, jacoby, beaver } = board.terms;
    this.#table = table;
    this.theatre.dress(table, board);
    this.theatre.board.fit(this.shell.slots.felt, settings.upright);
    this.shell.showFacts([
      variant !== table.game &&
        html("a", { href: `/rules/${variant}`, target: "_blank" }, this.shell.gameName(variant)),
      length ? `Match to ${length}` : variant === table.game && "Money play",
      board.crawford ? "Crawford" : `Game ${game}${rounds ? ` of ${rounds}` : ""}`,
      touch_move && "Touch-move",
      jacoby && "Jacoby",
      beaver && "Beavers",
    ]);
  }

  /** @param {number} duration */
  #draw(duration = 0) {
    const { theatre, turn, shell } = this;
    const table = this.#table;
    const { board } = table.view;
    turn.suspend();
    const usual = turn.offer(table) ?? {
      words: this.#waitingWords(),
      primary: null,
      choices: [],
      overlay: turn.sentPlay(),
    };
    const { words, primary, choices, overlay } = this.company.amend?.(table, usual) ?? usual;
    theatre.scene.heading = board.route !== "opposed" || !this.#hasMoved ? theatre.board.look.near : null;
    theatre.show(overlay, duration);
    turn.mover?.light();
    shell.dock.offer(primary, [...choices, ...turn.tutor.buttons(table.prompt)]);
    shell.dock.say(words, (table.prompt && stageNote(board)) || this.#before);
    if (table.prompt && words !== this.#asked) shell.dock.announce(words);
    this.#asked = words;
    theatre.board.element.ariaLabel = `Board. ${this.#positionWords()}`;
  }

  #waitingWords() {
    const { over, status, waiting_for, my_seats } = this.#table;
    if (over) return "The table has finished";
    if (status === "waiting") return "The game starts when the seats are full";
    const others = waiting_for.filter((participant) => participant !== this.#table.participant);
    if (others.length)
      return `${my_seats.length ? "Waiting for" : "Watching:"} ${others.map((one) => this.cast.name(one)).join(", ")}${my_seats.length ? "" : " to act"}`;
    return waiting_for.length ? "One moment" : "Waiting for more players";
  }

  #positionWords() {
    const { scene, look } = this.theatre.board;
    if (!scene) return "";
    const armies = [look.near, other(look.near)].map(
      (side) => `${this.cast.whoPlays(side)}: ${describeArmy(scene.position[side])}.`,
    );
    const { cube } = scene;
    const cubeWords = cube
      ? `Cube at ${cube.value}, ${cube.owner === null ? "in the centre" : `with ${this.cast.whom(this.cast.players[cube.owner])}`}.`
      : "";
    return `${armies.join(" ")} ${cubeWords}`;
  }
}
