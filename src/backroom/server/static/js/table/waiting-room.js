/** Before a table starts: its terms, who is here, the link that brings the others, and a way to sit down. */

import { request } from "../lib/api.js";
import { gameOf } from "../lib/catalogue.js";
import { once, toast } from "../lib/dialogs.js";
import { byId, html } from "../lib/dom.js";
import { labelled } from "../lib/forms.js";
import { identify, MADE_UP_NAME } from "../lib/identity.js";
import { optionWords } from "../lib/option-fields.js";
import { addressBox } from "../lib/qr-code.js";
import { termsWords } from "../lib/terms.js";
import { seatLine } from "../lib/tournament-seat.js";
import { choiceButton, extrasButtons } from "./choices.js";
import { standings } from "./players.js";
import { seatList } from "./seat-list.js";
import { joinForm } from "./seating.js";

/** @import {Listing, Person} from "../lib/api-types.js" */
/** @import {Table} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

/** As features/accounts/names.py makes them up. */

export const linkBox = () => addressBox(location.pathname, "Link to this table", "Scan to open this table");

/** In a line, with whatever is unusual; and the rest folded away. @param {Table | Listing} table @param {string} lead */
export function allTerms(table, lead = termsWords(table)) {
  const options = optionWords(table);
  const unusual = options.flatMap(({ label, words, unusual }) =>
    unusual ? (words === "Yes" ? label : `${label}: ${words}`) : [],
  );
  const rows = options.flatMap(({ label, words }) => [html("dt", label), html("dd", words)]);
  return html(
    "div.table-terms",
    html("p.soft", { id: "terms" }, [lead, ...unusual].filter(Boolean).join(" · ")),
    rows.length > 0 && html("details", html("summary", "All the terms"), html("dl.keys", ...rows)),
  );
}

/** @param {Table | Listing} table */
function deadlineLine(table) {
  if (!("occasion" in table && table.occasion)) return null;
  const line = seatLine(table, ({ title, deadline, fate }) =>
    deadline ? `${title}: whoever has not sat down by ${deadline} ${fate}.` : title,
  );
  return html("p.small-print", { id: "deadline" }, line);
}

/** For somebody with no seat yet. @param {Table | Listing} table @param {Person | null} me @param {string} [gameName] */
export function invitationCard(table, me, gameName) {
  const { id, seats } = table;
  const kept = seats.find(({ reserved, player }) => reserved && player === me?.id);
  const host = seats.find((seat) => seat.host);
  const terms = allTerms(table, gameName && `${gameName} · ${termsWords(table)}`);
  if (!kept && !seats.some((seat) => seat.open)) return [html("h2", "Waiting for the players"), terms, seatList(table)];
  const refuse = () => request("POST", `/tables/${id}/decline`).then(() => location.assign("/lobby"));
  const answer = {
    call: "Accept",
    beside: html("button.button", { type: "button", onclick: once(refuse) }, "Decline"),
  };
  return [
    html("h2", host ? `${host.name} ${kept ? "challenges" : "invites"} you` : "There is a seat for you"),
    deadlineLine(table),
    terms,
    joinForm(table, me, { seat: kept?.seat, ...(kept && host ? answer : {}) }),
    seatList(table),
  ];
}

/** For a guest who has never given one, since the invitation will show it. @param {Shell} shell */
function nameBox(shell) {
  if (!MADE_UP_NAME.test(shell.me?.name ?? "")) return null;
  const save = (/** @type {any} */ { target }) => identify(target.value.trim()).catch(toast);
  const name = shell.table.seats.find(({ player }) => player === shell.me?.id)?.name ?? "";
  const typing = { maxlength: 40, autocomplete: "nickname", enterkeyhint: "done", onchange: save };
  const box = html("input", {
    type: "text",
    id: "own-name",
    [MADE_UP_NAME.test(name) ? "placeholder" : "value"]: name,
    ...typing,
  });
  return labelled(box, "What is your name?", "The invitation shows it.");
}

/** Who can come by the link. The club's door comes before it. @param {Table} table */
function linkWords({ options }) {
  const { door } = byId("table").dataset;
  if (door !== "open") return `The club is ${door}. A newcomer needs the operator's invitation before this link:`;
  return options.listed && !options.private
    ? "It is in the lobby. Or send this link:"
    : "Only those with this link can sit down.";
}

/** For the others, who have no button to start with. @param {Table} table */
function hostLine({ game, host, seats, options }) {
  const name = seats.find((seat) => seat.host)?.name;
  if (host || !name || options.rated) return null;
  const { seats: range, two_sides } = gameOf(game);
  const mayStart = !two_sides && seats.filter(({ participant }) => participant !== null).length >= range[0];
  return html("p.soft", `${name} is the host, and can ${mayStart ? "start now or " : ""}fill the seats with bots.`);
}

/** @param {Shell} shell @param {Table} table */
export function waitingRoom(shell, table) {
  const { seats, my_seats } = table;
  const { tournament } = standings;
  const back = tournament && html("a", { href: `/tournaments/${tournament.id}` }, `Back to ${tournament.title}`);
  if (!my_seats.length) return [...invitationCard(table, shell.me), back];
  const isOpen = seats.some((seat) => seat.open);
  const awaited = seats.filter((seat) => seat.reserved).map((seat) => seat.name);
  return [
    html("h2", `Waiting for ${isOpen || awaited.length > 1 ? "company" : awaited[0]}`),
    deadlineLine(table),
    allTerms(table),
    table.host && nameBox(shell),
    isOpen && html("p.soft", linkWords(table)),
    isOpen && linkBox(),
    seatList(table, shell),
    !table.occasion && hostLine(table),
    html(
      "div.button-row",
      ...extrasButtons(shell, (id) => !id.includes(":") && id !== "close"),
      choiceButton(shell, "close", undefined, "button quiet danger"),
    ),
    back,
  ];
}
