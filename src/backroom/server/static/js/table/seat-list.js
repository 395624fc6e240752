/** Who sits where, by team where there are teams, with what the viewer may do about each seat. */

import { gameOf } from "../lib/catalogue.js";
import { choiceList, once, openDialog } from "../lib/dialogs.js";
import { html } from "../lib/dom.js";
import { titled } from "../lib/words.js";
import { choiceButton, choose, findChoice } from "./choices.js";
import { personLink } from "./players.js";

/** @import {Listing, SeatView} from "../lib/api-types.js" */
/** @import {Table} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

/** A bot is called what the game in play calls it. @param {SeatView} seat @param {Shell} [shell] */
const nameIn = ({ bot, participant, name }, shell) =>
  (bot && participant !== null && shell?.started && shell.view.nameOf?.(participant)) || (name ?? "");

/** @param {Shell} shell @param {SeatView} view */
function seatButtons(shell, view) {
  const { seat } = view;
  const { bots, two_sides } = gameOf(shell.table.game);
  /** A friend may take the seat meanwhile. Where there are no teams, another will do. @param {string} level */
  function addBot(level) {
    const seats = two_sides ? [seat] : [seat, ...shell.table.seats.map((each) => each.seat)];
    const ids = seats.map((each) => `add-bot:${each}:${level}`);
    return choose(shell, ids.find((id) => findChoice(shell.table, id)) ?? ids[0]);
  }
  const offered = bots.filter((level) => findChoice(shell.table, `add-bot:${seat}:${level}`));
  const levels = () =>
    offered.map((level) => html("button.button", { onclick: once(() => addBot(level)) }, titled(level)));
  const add = { "data-add-bot": seat, onclick: () => openDialog("Add a bot", choiceList(...levels())) };
  const remove = choiceButton(shell, `remove-bot:${seat}`, "Remove");
  remove?.setAttribute("aria-label", `Remove ${nameIn(view, shell)}, in seat ${seat + 1}`);
  return [
    choiceButton(shell, `move:${seat}`, "Move here"),
    offered.length > 0 && html("button.button", add, "Add a bot"),
    remove,
  ];
}

/** @param {Table | Listing} table @param {Shell} [shell] For one who sits there. */
export function seatList({ game, seats }, shell) {
  const mine = shell?.table.my_seats ?? [];
  /** @param {SeatView} view */
  function row(view) {
    const { seat, open, reserved, participant, name, person } = view;
    const buttons = shell ? seatButtons(shell, view) : [];
    if (open || participant === null)
      return html("li.open", html("span", reserved && name ? `Kept for ${name}` : "Empty seat"), ...buttons);
    const called = nameIn(view, shell);
    const mark = mine.includes(seat) ? "You" : shell?.table.participants[participant]?.dismissed && "Leaving";
    return html(
      "li",
      html("strong", personLink(person, called)),
      view.bot && called !== name && html("span.soft", view.bot),
      mark && html("span.badge.strong", mark),
      ...buttons,
    );
  }
  const list = (/** @type {SeatView[]} */ some) => html("ul.seats.plain-list", ...some.map(row));
  if (seats.length < 4 || !gameOf(game).two_sides) return list(seats);
  const teams = [0, 1].map((side) => {
    const title = mine.length === 1 ? (mine[0] % 2 === side ? "Your team" : "The other team") : `Team ${side + 1}`;
    return html(
      "section",
      { "aria-label": title },
      html("h3.eyebrow", title),
      list(seats.filter(({ seat }) => seat % 2 === side)),
    );
  });
  return html("div.teams", ...teams);
}
