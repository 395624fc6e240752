/** Playing again. An offer is a table that waits, so the page follows that table to know whether it still stands. */

import { backOff, failedWith, request, sleep } from "../lib/api.js";
import { buyInField } from "../lib/chips.js";
import { confirm, once } from "../lib/dialogs.js";
import { html } from "../lib/dom.js";
import { keepReceipt, openTable, randomHex } from "../lib/receipts.js";

/** @import {Table} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

const LONG_POLL_MS = 40000;

let followed = "";
/** @type {Table | null} */
let offer = null;

/** @param {Shell} shell @param {string} id */
async function follow(shell, id) {
  for (let failures = 0; followed === id && (!offer || offer.status === "waiting");) {
    try {
      const newest = await request(
        "GET",
        `/tables/${id}${offer ? `?after=${offer.seq}` : ""}`,
        undefined,
        LONG_POLL_MS,
      );
      if (followed === id) offer = newest;
      failures = 0;
      shell.refresh();
    } catch (error) {
      if (failedWith(error, 401, 403, 404)) return;
      await sleep(backOff(failures++));
    }
  }
}

/** Gives how the offer stands, and has the table drawn again when that changes. @param {Shell} shell */
export function followRematch(shell) {
  const { rematch } = shell.table;
  if (rematch && rematch !== followed) {
    [followed, offer] = [rematch, null];
    follow(shell, rematch);
  }
  return offer && [offer.id, offer.status, offer.my_seats];
}

/** A rematch keeps no seat for somebody who gave his up. @param {Table} table */
function uninvitedWords({ participants, seats }) {
  const gone = participants.filter(({ player }) => player && !seats.some((seat) => seat.player === player));
  if (!gone.length || seats.every(({ participant }) => participant !== null)) return "";
  const names = [...new Set(gone.map(({ name }) => name))].join(", ");
  return `${names} left this table, and will not be invited. The new table has a link that you can send.`;
}

/** On the buy-in that he last had, which is confirmed if it comes from his own chips. @param {Shell} shell @param {string} words @param {(buy_in?: number) => Promise<unknown>} send */
function sitAgain({ table, chips }, words, send, warning = "") {
  const field = table.buy_in && table.options.stakes && buyInField({ ...table.buy_in, usual: chips.boughtIn }, true);
  const sit = async () => send(field ? await field.amount() : chips.boughtIn || undefined);
  if (!field && !warning) return sit();
  const content = html("div.fields", Boolean(warning) && html("p", warning), Boolean(field) && field.element);
  return confirm(words, content, words, sit);
}

/** Unlike asking for a rematch, this makes no new offer if that one has just been withdrawn. @param {Table} offer @param {number} [buy_in] */
async function accept({ id, chance }, buy_in) {
  const nonce = randomHex();
  await request("POST", `/tables/${id}/join`, { nonce, buy_in });
  keepReceipt(id, chance?.commitment, nonce);
  location.assign(`/tables/${id}`);
}

/** @param {Shell} shell @param {Table} table */
export function rematchButtons(shell, table) {
  const { id, my_seats, seats } = table;
  const standing = offer?.ending === "cancelled" || offer?.ending === "declined" ? null : offer;
  const warning = standing ? "" : uninvitedWords(table);
  const link = (/** @type {string} */ words) => html("a.button.primary", { href: `/tables/${standing?.id}` }, words);
  /** @param {string} name @param {string} words @param {(buy_in?: number) => Promise<unknown>} send */
  const button = (name, words, send, style = "button primary") =>
    html("button", { class: style, id: name, onclick: once(() => sitAgain(shell, words, send, warning)) }, words);
  if (!shell.hasSat || (!my_seats.length && seats.length > 1)) return [standing && link("Watch the rematch")];
  if (standing?.status === "waiting" && !standing.my_seats.length)
    return [button("rematch", "Accept the rematch", (buy_in) => accept(standing, buy_in))];
  if (standing) return [link(seats.length > 1 ? "Go to the rematch" : "Go to the next session")];
  if (seats.length === 2 && seats.some(({ person }) => person?.banned || person?.kind === "deleted")) return [];
  const ask = (/** @type {boolean} */ bots) => (/** @type {number | undefined} */ buy_in) =>
    openTable(`/tables/${id}/rematch`, { buy_in, bots });
  const hasRival = seats.filter(({ participant }) => participant !== null).length > 1;
  return [
    button("rematch", hasRival ? "Rematch" : "Play again", ask(true)),
    seats.some(({ bot }) => bot) && button("with-friends", "Again, with a friend", ask(false), "button"),
  ];
}
