/** Who is drawn in each seat, from the hand on the felt and the table as it last stood still. */

import { html } from "../../lib/dom.js";
import { clockFace } from "../../table/clocks.js";
import { openSeatDialog } from "../../table/seating.js";
import { nameAt, ordinal } from "./narration.js";
import { entrantAt } from "./scene.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {Shell} from "../../table/shell.js" */
/** @import {PlayerView, PokerView, Reading} from "./api-types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Occupant} from "./seat.js" */

/** @param {Reading} reading */
export const holdingOf = ({ high, low }) => (low ? [high, low] : [high]);

/** @param {PlayerView} player */
function noteOn({ place, leaving, sitting_out, owes_blind, posts, chooses }) {
  if (place) return `${ordinal(place)} place`;
  if (leaving || sitting_out) return leaving ? "Leaving" : "Sitting out";
  if (chooses) return "Chooses";
  if (owes_blind) return posts ? "Joining" : "Waiting";
  return undefined;
}

export class Players {
  #shell;
  /** @type {Table<PokerView>} */
  #still;
  /** The seat at the bottom, which stays his after he has left it. */
  near = 0;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#still = shell.table;
  }

  /** @param {number} participant */
  isMe(participant) {
    const { table, me } = this.#shell;
    return table.my_seats.length < 2 && Boolean(me) && table.participants[participant]?.player === me?.id;
  }

  /** @param {number} participant */
  nameOf(participant) {
    return nameAt(this.#shell.table, participant);
  }

  /** @param {Table<PokerView>} table */
  settle(table) {
    this.#still = table;
    this.near = table.my_seats[0] ?? this.near;
  }

  /** @param {Scene} scene @param {number | null} acting A seat. @param {boolean} resting @returns {(Occupant | null)[]} */
  occupants(scene, acting, resting) {
    const { seats, view, status } = this.#still;
    return seats.map(({ seat, name, participant: seated }) => {
      if (status === "waiting" || !this.#shell.started)
        return seated === null ? null : { name: name ?? "", stack: null };
      const player = view.players.find((each) => each.seat === seat);
      const dealtIn = entrantAt(scene, seat);
      const entrant = dealtIn?.gone ? undefined : dealtIn;
      const participant = entrant?.participant ?? player?.participant;
      if (participant === undefined || (dealtIn?.gone && dealtIn.participant === participant)) return null;
      const mine = participant === this.#still.participant;
      return {
        ...{ entrant, mine, name: this.nameOf(participant) },
        stack: (resting || !entrant ? player?.stack : entrant.stack) ?? null,
        note: player && (resting || !entrant) ? noteOn(player) : undefined,
        added: view.deal?.number === scene.number && !scene.over ? player?.added : 0,
        holding: entrant && this.#holding(scene, seat, entrant.shown, mine),
        acting: seat === acting,
        clock: resting && seat === acting ? clockFace(participant) : undefined,
      };
    });
  }

  /** @param {number} seat */
  vacancy(seat) {
    const { status, my_seats, seats, view } = this.#still;
    const isOut = view.tournament && !my_seats.length && this.#shell.hasSat;
    if (status !== "playing" || isOut || !seats[seat].open) return html("span", "Empty");
    const [words, onclick] = my_seats.length
      ? ["Invite", () => document.getElementById("extras")?.click()]
      : ["Sit here", () => openSeatDialog(this.#shell, seat)];
    return html("button", { onclick }, words);
  }

  /**
   * The room names hands only as they stand now, which a stage that is behind must not give away.
   * @param {Scene} scene @param {number} seat @param {boolean | undefined} shown @param {boolean} mine
   */
  #holding(scene, seat, shown, mine) {
    /** @type {PokerView[]} */
    const views = [this.#shell.table.view, this.#still.view];
    const view = views.find(({ deal }) => deal?.number === scene.number && deal.board.length === scene.board.length);
    const readings = [mine && scene.dealt && view?.reading, ...(shown ? (view?.shown ?? []) : [])];
    const reading = readings.find((each) => each && each.seat === seat);
    return reading ? holdingOf(reading) : undefined;
  }
}
