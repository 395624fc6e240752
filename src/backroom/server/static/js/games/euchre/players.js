/** Who sits where, as the person at this screen sees it. */

import { partnerOf } from "./scene.js";

/** @import {Shell} from "../../table/shell.js" */

export const TEAMS = ["Blue", "Red"];
/** For the seats of a shared screen, which all have one name. */
const COMPASS = ["South", "West", "North", "East"];

export class Players {
  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    /** The seat at the bottom. On a shared screen it is whoever must act. */
    this.near = shell.table.my_seats[0] ?? 0;
  }

  /** Clockwise from the near seat. @param {number} seat */
  place(seat) {
    return (seat - this.near + 4) % 4;
  }

  /** @param {number} seat */
  isMe(seat) {
    const { my_seats } = this.shell.table;
    return my_seats.length === 1 && my_seats[0] === seat;
  }

  /** @param {number} team */
  isMyTeam(team) {
    return this.isMe(team) || this.isMe(partnerOf(team));
  }

  /** @param {number} seat */
  who(seat) {
    const { seats, my_seats } = this.shell.table;
    if (this.isMe(seat)) return "You";
    if (seats[seat].bot) return `Bot ${seat + 1}`; // the same for everybody, so that partners can talk of it
    return my_seats.includes(seat) ? COMPASS[(seat - my_seats[0] + 4) % 4] : (seats[seat].name ?? "Empty seat");
  }

  /** Within a sentence. @param {number} seat */
  whom(seat) {
    return this.isMe(seat) ? "you" : this.who(seat);
  }

  /** Short enough for a phone's score card. @param {number} team */
  membersInBrief(team) {
    const seats = [team, partnerOf(team)];
    const areBots = seats.every((seat) => this.shell.table.seats[seat].bot);
    return areBots ? `Bots ${seats.map((seat) => seat + 1).join(" & ")}` : this.members(team);
  }

  /** @param {number} team */
  members(team) {
    const seats = [team, partnerOf(team)];
    return (this.isMe(seats[1]) ? seats.reverse() : seats).map((seat) => this.who(seat)).join(" & ");
  }
}
