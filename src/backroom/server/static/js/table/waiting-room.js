/** Before a table starts: who is here, the link that brings the others, and a way to sit down. */

import { request } from "../api.js";
import { html, icon } from "../dom.js";
import { control } from "../forms.js";
import { identify, hasPlayed, whoAmI } from "../identity.js";
import { keepReceipt, randomHex } from "../receipts.js";
import { toast } from "../toast.js";

/** @import {Seat, Table} from "../api.js" */
/** @import {Shell} from "./shell.js" */

const PARTNERS_OPPOSITE = ["euchre"];

export function linkBox() {
  const box = html("input", {
    type: "text",
    readonly: true,
    value: location.href,
    "aria-label": "Link to this table",
    onfocus: ({ target }) => target.select(),
  });
  const copy = async () => {
    box.select();
    // A room on a home network has no HTTPS, and so no clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
    else document.execCommand("copy");
    toast("The link is copied.");
  };
  return html(
    "div",
    { class: "link-box" },
    box,
    html("button", { class: "button primary", onclick: () => copy().catch(toast) }, icon("link"), "Copy"),
  );
}

/** @param {Seat[]} seats @param {number[]} mine */
export function seatList(seats, mine = []) {
  const row = (/** @type {Seat} */ { seat, open, reserved, participant, name }) =>
    open || participant === null
      ? html("li", { class: "open" }, reserved && name ? `Kept for ${name}` : "Empty seat")
      : html("li", {}, html("strong", {}, name), mine.includes(seat) && html("span", { class: "badge strong" }, "You"));
  return html("ul", { class: "seats plain-list" }, ...seats.map(row));
}

/**
 * Where partners sit opposite and both teams have room, a seat on each.
 * @param {string} game @param {Seat[]} seats @returns {[number, string][]}
 */
export function teamChoices(game, seats) {
  const first = seats.find(({ player, participant }) => player && participant !== null);
  if (!first || !PARTNERS_OPPOSITE.includes(game)) return [];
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

/** @param {string} id The table's. @param {string} [commitment] @param {[number, string][]} choices Of seat. */
export function joinForm(id, commitment, choices = []) {
  let seat = choices.at(0)?.[0];
  const name = html("input", {
    type: "text",
    id: "name",
    maxlength: 40,
    autocomplete: "nickname",
    placeholder: "Optional",
  });
  if (hasPlayed()) whoAmI().then((me) => (name.value ||= me?.name ?? ""), toast);
  const join = async () => {
    await identify(name.value.trim());
    const nonce = randomHex();
    keepReceipt(id, commitment, nonce);
    await request("POST", `/tables/${id}/join`, { command: randomHex(), nonce, seat });
    location.reload(); // the socket must be opened anew, as a player's
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    join().catch(toast);
  };
  return html(
    "form",
    { class: "fields", onsubmit: submit },
    html("label", { class: "field" }, html("span", { class: "field-name" }, "Your name"), name),
    choices.length > 0 &&
      control("seat", { label: "Play", choices }, choices[0][0], (chosen) => (seat = Number(chosen))),
    html("button", { class: "button primary", id: "join" }, "Take a seat"),
  );
}

/** @param {Shell} shell @param {Table} table */
export function waitingRoom(shell, { id, game, seats, my_seats, extras, chance }) {
  if (!my_seats.length)
    return [
      html("h2", {}, "There is a seat for you"),
      seatList(seats),
      joinForm(id, chance?.commitment, teamChoices(game, seats)),
    ];
  const buttons = (extras?.choices ?? [])
    .filter((choice) => !choice.id.includes(":"))
    .map(({ id: choice, label }) =>
      html(
        "button",
        { class: "button", "data-choice": choice, onclick: () => extras && shell.act(extras, { choice }) },
        label,
      ),
    );
  return [
    html("h2", {}, "Waiting for company"),
    html("p", { class: "soft" }, "Whoever opens this link can sit down."),
    linkBox(),
    seatList(seats, my_seats),
    html("div", { class: "button-row" }, ...buttons),
  ];
}
