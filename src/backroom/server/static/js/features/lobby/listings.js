/** The visitor's unfinished tables, and those that he can join or watch. */

import { failedWith, request } from "../../lib/api.js";
import { familyOf, gameName } from "../../lib/catalogue.js";
import { byId, classes, html, update } from "../../lib/dom.js";
import { hasPlayed } from "../../lib/identity.js";
import { joined } from "../../lib/words.js";

/** @import {Listing} from "../../lib/api-types.js" */

const MOST_OF_OTHERS = 9;

/** @param {Listing} listing @param {boolean} mine */
function callTo({ seats, status, your_turn, recess }, mine) {
  if (recess) return recess === "pause" ? "Paused" : "Adjourned";
  if (!mine) return seats.some((seat) => seat.open) ? "Join" : "Watch";
  if (status === "waiting") return your_turn ? "Your seat" : "Waiting";
  return your_turn ? "Your turn" : "Resume";
}

/** @param {Listing} listing @param {boolean} mine */
export function listingCard(listing, mine) {
  const { id, game, options, seats, your_turn } = listing;
  const people = seats.flatMap(({ person }) => (person ? [person.name + (person.program ? " (bot)" : "")] : []));
  const bots = seats.filter((seat) => seat.bot);
  const names = [...new Set(people), ...(bots.length > 1 ? [`${bots.length} bots`] : bots.map((seat) => seat.name))];
  const isUrgent = mine ? your_turn : seats.some((seat) => seat.open);
  return html(
    "li",
    html(
      "a.card.listing",
      { href: `/tables/${id}` },
      html("strong", names.join(seats.length > 2 ? ", " : " v ") || "Empty table"),
      html("span.soft", ...joined([gameName(game), familyOf(game).formatWords(options)], " · ")),
      html("span", { class: classes("badge", isUrgent && "strong") }, callTo(listing, mine)),
    ),
  );
}

/** A room that does not answer has not said that he has none. @returns {Promise<Listing[]>} */
export async function ownTables() {
  try {
    return hasPlayed() ? await request("GET", "/me/tables") : [];
  } catch (error) {
    if (failedWith(error, 401, 403)) return [];
    throw error;
  }
}

/** @param {string} id @param {HTMLElement[]} cards */
export function showSection(id, cards) {
  const list = byId(id).querySelector("ul");
  byId(id).hidden = !cards.length;
  if (list) update(list, ...cards);
}

export async function showListings() {
  /** @type {Listing[][]} */
  const [mine, everybodys] = await Promise.all([ownTables(), request("GET", "/tables")]);
  const others = everybodys
    .filter(({ id }) => !mine.some((own) => own.id === id))
    .filter(({ status, seats }) => status === "playing" || seats.some((seat) => seat.open))
    .slice(0, MOST_OF_OTHERS);
  document.getElementById("to-my-tables")?.replaceChildren(`Your tables (${mine.length})`);
  showSection(
    "my-tables",
    mine.map((listing) => listingCard(listing, true)),
  );
  showSection(
    "other-tables",
    others.map((listing) => listingCard(listing, false)),
  );
}
