/** Each event in words. They follow from the events so far and the players' names, so a reload tells the same story. */

import { BAR, other, readPosition } from "./board/position.js";
import { afterContact, afterStage, notation, playedWords, stageWords, withoutPinMarks } from "./play-words.js";
import { endingWords, resultName } from "./result-words.js";

/** @import {TableEvent} from "../../lib/api.js" */
/** @import {GameEnded, Played, Terms} from "./api-types.js" */
/** @import {Position, Side} from "./board/position.js" */
/** @import {Players} from "./players.js" */

/**
 * @typedef {object} Telling
 * @property {string | false} [words] What happened.
 * @property {string | false} [note] What the rules make of it.
 * @property {boolean} [stressed] The board does not show it, and it would be easy to miss.
 */

/**
 * @typedef {object} GameFacts
 * @property {Terms} terms
 * @property {Position} position On the viewer's board.
 * @property {number[][]} boards The participants on each, by side.
 * @property {{board: number, winner: Side}[]} finished The boards of a partnership that have been won.
 * @property {number} cube
 * @property {boolean} turned A double has been offered.
 * @property {boolean} beavered The latest offer was a beaver.
 * @property {number} stake
 * @property {number} quitter Who last dropped, resigned or left.
 */

const SNAKE = 9; // men on the bar

export class Narrator {
  /** How the latest game ended. */
  result = { whole: "", reason: "" };
  /** @type {GameFacts} */
  game;
  /** Why the table ended, where its last game does not say. */
  #closing = "";
  #previous = "";
  /** @type {Set<string>} The plays suggested for the captain's present decision. */
  #advised = new Set();
  /** @type {Set<number>} */
  #walkedOut = new Set();

  /** @param {Players} players */
  constructor(players) {
    this.players = players;
    this.game = newGame(players.table.view.board);
  }

  /** Takes every event in order, on whichever board. @param {TableEvent} event @returns {Telling} */
  tell(event) {
    const isInView = this.players.concerns(event);
    if (isInView) this.players.note(event);
    const telling = isInView || event.type === "board_finished" ? this.#tellings[event.type]?.(event) : null;
    this.#remember(event, isInView);
    return typeof telling === "string" ? { words: telling } : telling || {};
  }

  /** For a table that is over. @param {GameEnded | null} ended Its last game, if that was finished. */
  lastWords(ended) {
    return `${ended ? `${ended.number > 1 ? "Last game: " : ""}${this.result.whole}.` : ""} ${this.#closing}`.trim();
  }

  /** @param {TableEvent} event @param {boolean} isInView */
  #remember(event, isInView) {
    const { type } = event;
    if (type === "game_started") {
      if (event.board === 0) this.game = newGame(/** @type {any} */ (event));
      this.game.boards[event.board] = event.players;
    }
    const { game } = this;
    if (type === "board_finished" && event.winner !== null)
      game.finished.push({ board: event.board, winner: event.winner });
    if (!isInView) return;
    if (type === "played" || type === "game_started") game.position = readPosition(event.position);
    if (["played", "doublet_named", "game_started"].includes(type)) this.#advised.clear();
    if (event.cube) game.cube = event.cube.value;
    if (type === "cube_raised") game.cube = event.value;
    if (type === "stake_doubled") game.stake = event.stake;
    if (type === "doubled" || event.cube?.turned) game.turned = true;
    if (type === "doubled" || type === "beavered") game.beavered = type === "beavered";
    if (["dropped", "resignation_offered", "walked_out"].includes(type)) game.quitter = event.participant;
    if (type === "walked_out") this.#walkedOut.add(event.participant);
    if (type in this.#tellings) this.#previous = type;
  }

  /** @param {Played} played @returns {Telling} */
  #play(played) {
    const { players, game } = this;
    const who = players.whoPlays(played.side);
    const words = played.steps.length
      ? `${who} ${playedWords(played)}: ${notation(game.terms.variant, played, players.swapsColours())}`
      : `${who} could not play ${stageWords(played.stage)}`;
    return {
      words,
      ...afterContact(played, game.position, readPosition(played.position), players),
      ...afterStage(game.terms.variant, played, players),
    };
  }

  /** @param {TableEvent} started @returns {Telling} */
  #start({ number, terms, position, crawford, starter }) {
    const { players } = this;
    const snake = terms.variant === "snake" ? readPosition(position).findIndex(({ men }) => men[BAR] === SNAKE) : -1;
    const notes = [
      crawford && "This is the Crawford game, which has no cube",
      snake >= 0 && `${players.whoPlays(snake)} got the snake, with nine men on the bar`,
      number > 1 && starter !== null && `${players.whoPlays(starter)} won the last game, and so the first throw`,
    ];
    return { words: `Game ${number}`, note: notes.filter(Boolean).join(". "), stressed: true };
  }

  /** @param {TableEvent} doubled @returns {Telling} */
  #double({ side, participant, value, shares }) {
    const { players } = this;
    const who = players.who(participant);
    if (players.table.options.cubes === "single" && participant !== players.bySide[side])
      return { words: `${who} joined the double` };
    const others = this.#separateCubes(participant, shares).map((one) => ` ${players.whom(one)}`);
    return { words: `${who} doubled${others.join(",")} to ${value}` };
  }

  /** Those whose own cubes the box deals with. @param {number} participant @param {number[]} shares */
  #separateCubes(participant, shares) {
    return this.players.table.options.cubes === "individual" ? shares.filter((one) => one !== participant) : [];
  }

  /** Such as "Ann took" or "Ann took Cy's double". @param {TableEvent} answer @param {string} verb */
  #answer({ participant, shares }, verb) {
    const doubles = this.#separateCubes(participant, shares).map((one) => ` ${this.players.whose(one)} double`);
    return `${this.players.who(participant)} ${verb}${doubles.join(",")}`;
  }

  /** @param {{participant: number}} event */
  #who({ participant }) {
    return this.players.who(participant);
  }

  /** @type {Record<string, (event: any) => Telling | string | false>} */
  #tellings = {
    sides_drawn: ({ winner }) => winner !== null && "The dice gave out the sides",
    game_started: (event) => this.#start(event),
    opening_thrown: ({ dice, starter }) =>
      starter === null
        ? `The opening throw was tied at ${dice[0]}`
        : `${this.players.whoPlays(starter)} won the opening throw, ${dice[starter]} to ${dice[other(starter)]}`,
    cube_raised: ({ value }) => `The tie doubled the stake to ${value}`,
    thrown: ({ side, stage, opening, set_up }) => {
      const [who, dice] = [this.players.whoPlays(side), stageWords(stage)];
      if (opening || set_up) return set_up && `${who} had ${dice} to play`;
      const isAfresh = this.#previous === "opening_thrown";
      const note = isAfresh && `In this game the starter throws both dice again: ${dice}`;
      return { words: `${who} threw ${dice}`, note, stressed: isAfresh };
    },
    stake_doubled: ({ stake }) => `The 2-1 doubled the stake to ×${stake}`,
    doublet_named: ({ side, stage }) => `${this.players.whoPlays(side)} named ${stage.high}-${stage.high}`,
    played: (event) => this.#play(event),
    doubled: (event) => this.#double(event),
    beavered: (event) => `${this.#who(event)} beavered to ${2 * event.cube.value}`,
    taken: (event) => `${this.#answer(event, "took")} at ${event.cube.value}`,
    dropped: (event) => this.#answer(event, "dropped"),
    resignation_offered: (event) =>
      this.game.boards.length > 1
        ? `${this.#who(event)} resigned for the team`
        : `${this.#who(event)} offered to resign ${resultName(this.game.terms, event.multiple)}`,
    resignation_refused: (event) => ({ words: `${this.#who(event)} refused the resignation`, stressed: true }),
    walked_out: (event) => {
      const words = `${this.#who(event)} ${event.how === "timed-out" ? "ran out of time" : "left the table"}`;
      const othersPlayOn = this.players.table.page === "chouette";
      if (!othersPlayOn) this.#closing = `${words}.`;
      const roomHasSaidIt = event.how === "timed-out";
      return !roomHasSaidIt && { words, stressed: othersPlayOn };
    },
    board_finished: ({ board, winner }) =>
      winner === null && { words: `Board ${board + 1} was drawn, and stops`, stressed: true },
    game_ended: (ended) => {
      [this.result, this.#closing] = [endingWords(ended, this.game, this.players), ""];
      return this.result.whole;
    },
    table_ended: ({ reason }) => {
      if (reason !== "broke") return false;
      this.#closing = "A player has no chips left.";
      return "The table ended, since a player has no chips left";
    },
    rank_thrown: ({ order, ties }) =>
      !ties.length && `The dice put ${this.players.whom(order[0])} in the box, against ${this.players.whom(order[1])}`,
    captain_changed: ({ captain }) => ({ words: `${this.players.who(captain)} became captain`, stressed: true }),
    declined: (event) => ({
      words: `${this.#who(event)} did not join the double, so the share went to ${this.players.whom(event.captain)}`,
      stressed: true,
    }),
    paid: ({ payer, payee, points }) => `${this.players.who(payer)} paid ${points} to ${this.players.whom(payee)}`,
    advised: (event) => {
      if (event.choice === null || this.#advised.has(event.choice)) return false;
      this.#advised.add(event.choice);
      return `${this.#who(event)} suggested ${withoutPinMarks(this.game.terms.variant, event.choice)}`;
    },
    joined: ({ sitter }) => {
      const isBack = this.players.person(sitter.participant) !== sitter.participant;
      return `${this.#who(sitter)} ${isBack ? "came back" : "sat down"} for the next game`;
    },
    left: (event) =>
      !this.#walkedOut.has(event.participant) && {
        words: `${this.#who(event)} ran out of chips, and left`,
        stressed: true,
      },
  };
}

/** @param {{terms: Terms, position: string}} start @returns {GameFacts} */
function newGame({ terms, position }) {
  return {
    terms,
    position: readPosition(position),
    boards: [],
    finished: [],
    cube: 1,
    turned: false,
    beavered: false,
    stake: 1,
    quitter: 0,
  };
}
