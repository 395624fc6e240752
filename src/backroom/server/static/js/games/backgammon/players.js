/** Who plays which side, what to call them, and how each side stands. */

import { settings } from "../../lib/settings.js";
import { capitalised, counted } from "../../lib/words.js";
import { other, pips } from "./board/position.js";
import { earnsHits } from "./variants.js";

/** @import {PromptView} from "../../lib/api-types.js" */
/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Shell} from "../../table/shell.js" */
/** @import {BoardView, GameEnded, TableView} from "./api-types.js" */
/** @import {Colour} from "./board/men.js" */
/** @import {Position, Side} from "./board/position.js" */

/** The side that a board is seen from. A shared screen does not turn round at every move. @param {Table} table @param {Pick<BoardView, "side">} board @returns {Side} */
export const nearSide = (table, board) => (table.my_seats.length > 1 ? 0 : (board.side ?? 0));

/** The side that is drawn in white. @param {Table} table @param {Pick<BoardView, "side" | "white">} board @returns {Side} */
export function whiteSide(table, board) {
  if (settings.colour === "dealt") return board.white;
  return settings.colour === "light" ? nearSide(table, board) : other(nearSide(table, board));
}

/** @param {Side} white @returns {Colour[]} By side. */
export const coloursOf = (white) => (white === 0 ? ["light", "dark"] : ["dark", "light"]);

export class Players {
  /** @type {number[]} The participant on each side of the viewer's board, as of the last event noted. */
  bySide = [0, 1];
  /** @type {Side} The side that was dealt White, as of the last event noted. */
  white = 0;
  /** @type {Side} The box's side, where the other side's player can change. */
  #boxSide = 0;
  /** @type {number[]} */
  #order = [];
  /** @type {number[]} Those who have left, and have not come back. */
  #away = [];
  /** @type {Map<number, number>} For one who has come back, his first sitting. */
  #firstSittings = new Map();
  /** @type {number | undefined} In a chouette, the last to have sat down as of the last event noted. */
  #newest;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
  }

  /** @returns {Table<TableView & {own_board?: number | null}>} */
  get table() {
    return this.shell.table;
  }

  /** Whether an event is on the viewer's board, or on none. @param {TableEvent} event */
  concerns(event) {
    return event.board === undefined || event.board === (this.table.view?.own_board ?? 0);
  }

  /** @param {TableEvent} event */
  note(event) {
    if (event.order) this.#order = event.order;
    if (event.type === "left") {
      this.#order = this.#order.filter((participant) => participant !== event.participant);
      this.#away.push(event.participant);
    }
    if (event.type === "rank_thrown") this.#newest ??= Math.max(...event.order);
    if (event.type === "joined") this.#noteReturn(event.sitter.participant);
    if (event.type === "captain_changed") this.bySide[other(this.#boxSide)] = event.captain;
    if (event.type !== "game_started") return;
    [this.bySide, this.white] = [[...event.players], event.white];
    this.#boxSide = event.players[1] === this.#order[0] ? 1 : 0;
  }

  /** @param {number} newcomer */
  #noteReturn(newcomer) {
    const { participants } = this.table;
    const { player } = participants[newcomer];
    this.#newest = newcomer;
    const place = this.#away.findIndex((one) => player && participants[one].player === player);
    if (place >= 0) this.#firstSittings.set(newcomer, this.person(this.#away.splice(place, 1)[0]));
  }

  /** The room numbers each sitting, but one who comes back is the same person. @param {number} participant */
  person(participant) {
    return this.#firstSittings.get(participant) ?? participant;
  }

  /** A person's total over all his sittings. @param {number[]} scores By participant. @param {number} participant */
  total(scores, participant) {
    return scores.reduce((sum, score, one) => sum + (this.person(one) === this.person(participant) ? score : 0), 0);
  }

  /** Whether the viewer has chosen the colour that he was not dealt. @param {Side} white */
  swapsColours(white = this.white) {
    return whiteSide(this.table, { side: this.table.view.board.side, white }) !== white;
  }

  /** @param {Side} side @param {Side} white In a partnership it changes from game to game. */
  colour(side, white = this.table.view.board.white) {
    return coloursOf(this.swapsColours(white) ? other(white) : white)[side];
  }

  /** A name that nobody else at the table has. @param {number} participant */
  name(participant) {
    const { my_seats, participants, view } = this.table;
    if (my_seats.length === 2 && participants.length === 2) {
      return this.colour(view.board.sides[0].participant === participant ? 0 : 1) === "light" ? "White" : "Black";
    }
    const isOneOfManyBots = participants[participant]?.bot && participants.filter((each) => each.bot).length > 1;
    const name = isOneOfManyBots ? "Bot" : this.shell.nameOf(participant);
    const namesakes = participants
      .filter((each) => (isOneOfManyBots ? each.bot : each.name === name))
      .map((each) => each.participant)
      .filter((one) => this.person(one) === one && one <= Math.max(participant, this.#newest ?? one));
    return namesakes.length > 1 ? `${name} ${namesakes.indexOf(this.person(participant)) + 1}` : name;
  }

  /** @param {number} participant */
  #isMe(participant) {
    const mine = this.table.participant;
    return mine !== null && this.shell.isMe(mine) && this.person(mine) === this.person(participant);
  }

  /** For the start of a sentence. @param {number} participant */
  who(participant) {
    return this.#isMe(participant) ? "You" : this.name(participant);
  }

  /** To head a question. @param {PromptView} prompt */
  whoseTurn({ participant }) {
    return participant === null || this.shell.isMe(participant) ? "Your turn" : this.name(participant);
  }

  /** For the middle of a sentence. @param {number} participant */
  whom(participant) {
    return this.#isMe(participant) ? "you" : this.name(participant);
  }

  /** @param {number} participant */
  whose(participant) {
    return this.#isMe(participant) ? "your" : `${this.name(participant)}'s`;
  }

  /** Everybody who wins or loses with a side, for the start of a sentence. @param {Side} side */
  sideName(side) {
    if (this.table.page === "partnership") return `${capitalised(this.whose(this.bySide[side]))} team`;
    return this.table.page === "chouette" && side !== this.#boxSide ? "The team" : this.whoPlays(side);
  }

  /** @param {Side} side */
  whoPlays(side) {
    return this.who(this.bySide[side]);
  }
}

/** The pip count, and the right to hit where it must be earned. @param {TableView} view @param {Position} position @param {Side} side */
export function sideDetails({ board }, position, side) {
  return [
    settings.pips && counted(pips(position[side]), "pip"),
    earnsHits(board.terms.variant) && (position[side].hits ? "may hit" : "no hits yet"),
  ];
}

/** The game that has just ended, until the next one starts. @param {Table<TableView>} table @returns {GameEnded | null} */
export function gameJustEnded({ view: { last_game, game } }) {
  return last_game?.number === game ? last_game : null;
}
