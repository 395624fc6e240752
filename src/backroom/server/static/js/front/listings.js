/** The visitor's unfinished tables, and those that he can join or watch. */

import { request } from "../api.js";
import { byId, classes, html, update } from "../dom.js";
import { hasPlayed } from "../identity.js";

/** @import {Game, Listing} from "../api.js" */

const MOST_OF_OTHERS = 9;

/** @param {Listing} listing @param {Game[]} games @param {boolean} mine */
function card({ id, game, options, seats, status, your_turn }, games, mine) {
  const names = [
    ...new Set(seats.map((seat) => seat.player && seat.name).filter(Boolean)),
    ...seats.filter((seat) => seat.bot).map((seat) => seat.name),
  ];
  const terms = [
    games.find(({ key }) => key === game)?.name ?? game,
    options.length ? `match to ${options.length}` : null,
  ];
  const isOpen = seats.some((seat) => seat.open);
  const call = mine
    ? your_turn
      ? "Your turn"
      : status === "waiting"
        ? "Waiting"
        : "Resume"
    : isOpen
      ? "Join"
      : "Watch";
  return html(
    "li",
    {},
    html(
      "a",
      { class: "card listing", href: `/tables/${id}` },
      html("strong", {}, names.join(seats.length > 2 ? ", " : " v ") || "Empty table"),
      html("span", { class: "soft" }, terms.filter(Boolean).join(", ")),
      html("span", { class: classes("badge", (mine ? your_turn : isOpen) && "strong") }, call),
    ),
  );
}

/** @param {string} id @param {HTMLElement[]} cards */
function showSection(id, cards) {
  const list = byId(id).querySelector("ul");
  byId(id).hidden = !cards.length;
  if (list) update(list, ...cards);
}

/** @param {Game[]} games */
export async function showListings(games) {
  /** @type {Listing[][]} */
  const [mine, everybodys] = await Promise.all([
    hasPlayed() ? request("GET", "/me/tables").catch(() => []) : [],
    request("GET", "/tables"),
  ]);
  const others = everybodys.filter(({ id }) => !mine.some((own) => own.id === id)).slice(0, MOST_OF_OTHERS);
  showSection(
    "my-tables",
    mine.map((listing) => card(listing, games, true)),
  );
  showSection(
    "other-tables",
    others.map((listing) => card(listing, games, false)),
  );
}
