/** Sitting down with a name, a seat and a buy-in. */

import { request } from "../lib/api.js";
import { gameOf } from "../lib/catalogue.js";
import { buyInField } from "../lib/chips.js";
import { openDialog } from "../lib/dialogs.js";
import { html } from "../lib/dom.js";
import { control, form, labelled } from "../lib/forms.js";
import { identify } from "../lib/identity.js";
import { forgetReceipt, keepReceipt, randomHex } from "../lib/receipts.js";
import { signInLink } from "../lib/socket.js";

/** @import {Listing, Person, SeatView} from "../lib/api-types.js" */
/** @import {Table} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

/**
 * Where there are two teams and both have room, a seat on each.
 * @param {string} game @param {SeatView[]} seats @returns {[number, string][]}
 */
function teamChoices(game, seats) {
  const first = seats.find(({ player, participant }) => player && participant !== null);
  if (!first || seats.length < 4 || !gameOf(game).two_sides) return [];
  const [against, beside] = [1, 0].map((apart) =>
    seats.find(({ seat, open }) => open && (seat + first.seat) % 2 === apart),
  );
  return against && beside
    ? [
        [against.seat, `Against ${first.name}`],
        [beside.seat, `As ${first.name}'s partner`],
      ]
    : [];
}

/** A member has his name already. @param {Person | null} me */
function nameField(me) {
  if (me?.kind === "member") return null;
  const typing = { maxlength: 40, autocomplete: "nickname", placeholder: "Optional" };
  const box = html("input", { type: "text", id: "name", value: me?.name, ...typing });
  return { box, element: labelled(box, "Your name") };
}

/**
 * @param {Table | Listing} table @param {Person | null} me
 * @param {{seat?: number, call?: string, beside?: Element | false}} how `beside` is another button.
 *   Without it, a member who is not signed in on this device is offered that.
 */
export function joinForm(table, me, { seat, call = "Take a seat", beside } = {}) {
  const choices = seat === undefined ? teamChoices(table.game, table.seats) : [];
  const [name, buyIn] = [nameField(me), table.buy_in && buyInField(table.buy_in, table.options.stakes)];
  seat ??= choices.at(0)?.[0];
  beside ??= name !== null && signInLink("button");
  async function join() {
    const asked = { command: randomHex(), nonce: randomHex(), seat, buy_in: await buyIn?.amount() };
    await identify(name?.box.value.trim());
    keepReceipt(table.id, "chance" in table ? table.chance?.commitment : undefined, asked.nonce);
    await request("POST", `/tables/${table.id}/join`, asked).catch((error) => {
      forgetReceipt(table.id, asked.nonce);
      throw error;
    });
    location.reload(); // the socket must be opened anew, as a player's
  }
  return form(
    join,
    name?.element,
    choices.length > 0 &&
      control("seat", { label: "Play", choices }, choices[0][0], (chosen) => (seat = Number(chosen))),
    buyIn?.element,
    html("div.button-row", html("button.button.primary", { id: "join" }, call), beside),
  );
}

/** @param {Shell} shell @param {number} [seat] */
export function openSeatDialog({ table, me }, seat) {
  openDialog("Sit down", joinForm(table, me, { seat }));
}
