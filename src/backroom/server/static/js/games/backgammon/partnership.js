/** A partnership: the two teams, the other boards, and who has sealed his play. */

import { motion } from "../../lib/animation.js";
import { openDialog } from "../../lib/dialogs.js";
import { fill, html } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { counted, signed } from "../../lib/words.js";
import { playerCard } from "../../table/players.js";
import { lookOf } from "./animator.js";
import { Board } from "./board/board.js";
import { disc } from "./board/men.js";
import { describeArmy, other, pips, readPosition } from "./board/position.js";
import { coloursOf, gameJustEnded, nearSide, sideDetails, whiteSide } from "./players.js";
import { boardSteps } from "./variants.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {PartnershipView} from "./api-types.js" */
/** @import {Scene} from "./board/board.js" */
/** @import {Side} from "./board/position.js" */
/** @import {BoardPage, Format} from "./table.js" */
/** @import {Offer} from "./turn.js" */

/** @implements {Format} */
export class Partnership {
  /** @type {Board[]} By the board's index, so that the men on each can slide. */
  #miniatures = [];
  /** @type {Board[]} As each is shown when enlarged, which play may outlast. */
  #enlarged = [];
  #pair = html("ul.player-list.pair.plain-list");
  #others = html("ul.other-boards.plain-list", { id: "other-boards", "aria-label": "The other boards" });
  /** @type {Table<PartnershipView> | null} */
  #shown = null;

  /** @param {BoardPage} page */
  constructor({ players, shell, commentary }) {
    this.narrator = commentary.narrator;
    this.players = players;
    this.shell = shell;
    fill(shell.slots.players, this.#pair, this.#others);
  }

  /** @param {Table<PartnershipView>} table @param {number} participant @param {number} seat */
  #name(table, participant, seat) {
    return table.status === "waiting" ? (table.seats[seat]?.name ?? "Empty seat") : this.players.who(participant);
  }

  /** @param {Table<PartnershipView>} table @param {Scene} scene @param {number[]} acting */
  showPlayers(table, { position }, acting) {
    const { view } = table;
    const [near, own] = [nearSide(table, view.board), view.own_board ?? 0];
    const cards = [near, other(near)].map((side) => {
      const { participant } = view.board.sides[side];
      return playerCard({
        picture: disc(this.players.colour(side)),
        name: this.#name(table, participant, 2 * own + side),
        sitter: { table, participant },
        details: [...sideDetails(view, position, side), view.sealed.includes(participant) && "sealed"],
        score: [signed(view.scores[participant] ?? 0)],
        acting: acting.includes(participant),
      });
    });
    fill(this.#pair, ...cards);
    if (table !== this.#shown)
      fill(this.#others, ...view.boards.map((_, index) => index !== own && this.#otherBoard(table, index)));
    this.#shown = table;
  }

  /** @param {Table<PartnershipView>} table @param {number} index */
  #otherBoard(table, index) {
    const { boards, board: own, sealed } = table.view;
    const view = boards[index];
    const position = readPosition(view.position, view.men);
    const miniature = (this.#miniatures[index] ??= new Board({ aspect: 1.6 }));
    // Whoever shares the viewer's dice shares his colour, whichever he chose.
    const colours = coloursOf(whiteSide(table, own) === own.white ? view.white : other(view.white));
    const look = { ...lookOf(table, view), colours };
    miniature.restyle(look);
    miniature.show(
      { position, lastPlay: view.last_play && { side: view.last_play.side, steps: boardSteps(view.last_play.steps) } },
      motion(400),
    );
    miniature.element.ariaLabel = `Board ${index + 1}. ${position.map((army, side) => `${this.players.name(view.sides[side].participant)}: ${describeArmy(army)}.`).join(" ")}`;
    const line = (/** @type {Side} */ side) => {
      const { participant } = view.sides[side];
      const state = sealed.includes(participant)
        ? "sealed"
        : table.waiting_for.includes(participant)
          ? "to play"
          : settings.pips && counted(pips(position[side]), "pip");
      const details = [state, side === own.side && "partner"].filter(Boolean).join(" · ");
      return html(
        "p",
        disc(colours[side]),
        html("span", this.#name(table, participant, 2 * index + side)),
        html("small", details),
      );
    };
    const showLarge = (/** @type {Board} */ large) => {
      large.restyle(look);
      large.show({ ...miniature.scene, position, numbers: look.near });
      large.element.ariaLabel = miniature.element.ariaLabel;
    };
    if (this.#enlarged[index]?.element.isConnected) showLarge(this.#enlarged[index]);
    const enlarge = () => {
      const large = (this.#enlarged[index] = new Board(look));
      showLarge(large);
      openDialog(`Board ${index + 1}`, html("div", large.element));
    };
    return html(
      "li.card",
      html("button.miniature", { title: "Enlarge", onclick: enlarge }, miniature.element),
      html("div", line(other(look.near)), line(look.near)),
    );
  }

  /** A sealed play stays on its maker's board until all are shown. @param {Table<PartnershipView>} table @param {Offer} offer @returns {Offer} */
  amend({ view: { own_play, board } }, offer) {
    if (!own_play) return offer;
    const lastPlay = { side: board.turn ?? 0, steps: boardSteps(own_play.steps) };
    return {
      ...offer,
      words: `Sealed. ${offer.words}`,
      overlay: { position: readPosition(own_play.position, board.men), lastPlay },
    };
  }

  /** @param {Table<PartnershipView>} table */
  verdict(table) {
    const { board, scores } = table.view;
    const ended = gameJustEnded(table);
    const near = nearSide(table, board);
    const lead = scores[board.sides[near].participant];
    const wins = (/** @type {Side} */ side) => `${this.players.sideName(side)} wins`;
    // A bare figure under the winners' name would be read as theirs, and as this game's.
    const figure = (/** @type {number} */ points) =>
      table.my_seats.length === 1 ? `${signed(points)} for you` : points ? signed(Math.abs(points)) : undefined;
    if (table.over)
      return {
        title: lead ? wins(lead > 0 ? near : other(near)) : "The teams end level",
        score: figure(lead),
        detail: this.narrator.lastWords(ended),
      };
    if (!ended) return null;
    return {
      title: ended.winner === null ? "A draw" : wins(ended.winner),
      score: figure(ended.gains[board.sides[near].participant]),
      detail: `${this.narrator.result.reason}. Colours change for the next game.`,
    };
  }
}
