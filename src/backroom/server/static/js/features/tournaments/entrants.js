/** Who has entered, signing up, and the director's form for entering others. */

import { request } from "../../lib/api.js";
import { confirm, once } from "../../lib/dialogs.js";
import { fill, html, icon } from "../../lib/dom.js";
import { control, form, labelled, named } from "../../lib/forms.js";
import { hasPlayed, identify, MADE_UP_NAME, whoAmI } from "../../lib/identity.js";
import { ratingMark } from "../../lib/nameplate.js";
import { ask, current, unlessChanged } from "./live.js";
import {
  entrantOf,
  hasBrackets,
  isDrawnByRound,
  isIn,
  isPlayingOut,
  matchesOf,
  presentRound,
  redrawWords,
  team,
  teamWords,
} from "./words.js";

/** @import {EntrantView, Person, TournamentView} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** @param {TournamentView} tournament */
export const headcount = ({ entrants }) => entrants.flatMap(({ players }) => players).length;

/** One who has given no name is asked for it, and the page is loaded again as his. @param {number | null} partner */
export async function signUp(partner) {
  const me = hasPlayed() && (await whoAmI());
  if (me && !MADE_UP_NAME.test(me.name)) return ask("PUT", "/entry", { partner });
  const { input, field } = nameField("Your name", "You need no account. If you have one, sign in first.");
  confirm("Sign up", field, "Sign up", async () => {
    await identify(input.value);
    await ask("PUT", "/entry", { partner });
    location.reload();
  });
  input.focus();
}

/** What striking an entrant off costs before the start. Nothing, where whoever does it can as easily undo it.
 * @param {Person[]} players @param {boolean} isOwn */
function strikingCost(players, isOwn) {
  if (isOwn) return players.length > 1 && "Your partner stays entered, and may be given another.";
  if (players.every(({ kind }) => kind === "entrant")) return false;
  return `The entry is struck off.${current().official ? "" : " You cannot put a member or a guest back: they sign themselves up."}`;
}

/** @param {number} number @param {string} route His own, or the director's. */
export function withdraw(number, route) {
  const tournament = current();
  const { stage, plan, rounds } = tournament;
  let afterRound = false;
  const send = () => ask("DELETE", `${route}?after_round=${afterRound}`);
  const [isOwn, players] = [route === "/entry", entrantOf(tournament, number)?.players ?? []];
  const title = isOwn ? "Withdraw" : `Withdraw ${teamWords(tournament, number)}`;
  const sendUnlessChanged = unlessChanged((now) => [now.stage, isDrawnByRound(plan) && presentRound(now)], send);
  const askFirst = (/** @type {Child} */ content) => confirm(title, content, "Withdraw", sendUnlessChanged);
  if (stage === "signing-up") {
    const cost = strikingCost(players, isOwn);
    return cost ? askFirst(cost) : send();
  }
  const who = !isOwn ? teamWords(tournament, number) : players.length > 1 ? "you and your partner" : "you";
  if (!isDrawnByRound(plan))
    return askFirst(
      `This takes ${who} out of the tournament. Every match that is not yet decided is lost, even one in play.`,
    );
  const match = rounds.at(-1)?.pairings.find((pairing) => isIn(pairing, number) && !pairing.how);
  const others = tournament.entrants.filter((each) => !each.withdrawn && each.number !== number);
  const afterwards =
    others.length < tournament.fewest_entrants
      ? "The points so far stand. Too few are then left for another round, so it ends early, unless somebody else is entered."
      : `The points so far stand, and later rounds are drawn without ${who}.`;
  const stands = tournament.takes_entries
    ? afterwards
    : "The points so far stand. This is the last round, so the tournament ends once all its matches are decided.";
  if (!match) return askFirst(stands);
  if (match.partners && match.status === "playing") return askFirst(`The table that is in play goes on. ${stands}`);
  const now = match.partners
    ? "somebody who is sitting out joins the table, where partners may change, or else the table is broken up"
    : "this round's match is lost";
  const choices = named([true, false], (after) => (after ? "After this round" : "Now"));
  afterRound = !entrantOf(tournament, number)?.withdrawn;
  const when = control("when", { label: "When", hint: `If it is now, ${now}.`, choices }, afterRound, (after) => {
    afterRound = Boolean(after);
  });
  return askFirst(html("div.fields", when, html("p.soft", stands)));
}

/** @param {number} number */
function bringBack(number) {
  const tournament = current();
  const { plan } = tournament;
  const words = isDrawnByRound(plan)
    ? "The entrant is in the draw for any further round."
    : `Any match that was lost by withdrawing is to be played after all. ${redrawWords(plan)}`;
  confirm(`Bring back ${teamWords(tournament, number)}`, words, "Bring back", () => ask("PUT", `/entrants/${number}`));
}

/** One who left a bracket with no match still to play has earned his final place like any other.
 * @param {TournamentView} tournament @param {number} number */
function playedToTheEnd(tournament, number) {
  const gaveUp = matchesOf(tournament).some(
    ({ pairing }) => isIn(pairing, number) && pairing.how !== "played" && pairing.winner !== number,
  );
  return hasBrackets(tournament.plan) && tournament.stage === "finished" && !gaveUp;
}

/** @param {TournamentView} tournament @param {EntrantView} entrant */
function line(tournament, entrant) {
  const { number, players, withdrawn, place = 0 } = entrant;
  const isAlone = (/** @type {EntrantView | undefined} */ each) => !each || each.players.length < tournament.team_size;
  const mayPartner =
    tournament.takes_entries && number !== tournament.you && isAlone(entrantOf(tournament, tournament.you));
  const { stage, plan, ended_early } = tournament;
  const directs = tournament.you_direct && (stage === "signing-up" || stage === "playing");
  const isGone = players.some(({ banned, kind }) => banned || kind === "deleted");
  const mayBringBack = withdrawn && !isGone && (directs || (tournament.you_direct && ended_early));
  const isLeaving = isPlayingOut(tournament, entrant);
  const isOut = withdrawn && !isLeaving && !playedToTheEnd(tournament, number);
  const rating = players.length === 1 && tournament.ratings[players[0].id];
  /** @param {string} words @param {() => unknown} press @param {Node} [face] */
  const button = (words, press, face) => {
    const label = {
      id: `${words.split(" ")[0]}-${number}`,
      "aria-label": `${words}: ${teamWords(tournament, number)}`,
    };
    return html(
      "button",
      { class: face ? "button quiet square" : "button", ...label, onclick: once(press) },
      face ?? words,
    );
  };
  return html(
    "li",
    { class: isOut && "withdrawn" },
    hasBrackets(plan) && place > 0 && html("span.place", html("span.unseen", "Place "), place),
    team(tournament, number),
    isLeaving && html("span.badge", "last round"),
    isOut && html("span", { class: mayBringBack ? "unseen" : "badge" }, "withdrawn"),
    rating && ratingMark(rating),
    isAlone(entrant) &&
      (mayPartner ? button("Be partner", () => signUp(number)) : html("span.badge", "needs a partner")),
    mayBringBack && button("Bring back", () => bringBack(number)),
    directs &&
      (!withdrawn || isLeaving) &&
      button("Remove", () => withdraw(number, `/entrants/${number}`), icon("close")),
  );
}

/** @param {TournamentView} tournament */
export function entrantList(tournament) {
  if (!tournament.entrants.length) return html("p.soft", "Nobody has entered yet.");
  const entrants = [...tournament.entrants];
  if (hasBrackets(tournament.plan)) entrants.sort((one, other) => (one.place ?? 0) - (other.place ?? 0));
  return html("ol.plain-list.entrants", ...entrants.map((each) => line(tournament, each)));
}

/** @param {TournamentView} tournament */
export function enrolmentHint({ official, plan }) {
  const who = official ? "A member, or anybody with no account." : "Members and guests sign themselves up.";
  if (plan.on_boards) return official ? who : `Anybody with no account. ${who}`;
  return `${who} A player with no account gets no table here, so you enter those results yourself.`;
}

/** It is made once, so that news does not wipe a half-typed name. @param {TournamentView} tournament */
export function enrolmentForm(tournament) {
  const { id, team_size } = tournament;
  const known = html("datalist", { id: "known-players" });
  /** @param {{target: HTMLInputElement}} event */
  async function suggest({ target }) {
    const name = target.value.trim();
    const path = `/tournaments/${id}/suggestions?${new URLSearchParams({ name })}`;
    /** @type {Person[]} */
    const found = name.length > 1 ? await request("GET", path).catch(() => []) : [];
    if (target.value.trim() === name) fill(known, ...found.map((person) => html("option", { value: person.name })));
  }
  const hint = enrolmentHint(tournament);
  const attributes = { list: known.id, oninput: suggest };
  const names = [nameField("Enter a player", hint, attributes), nameField("With partner", "", attributes)];
  const asked = names.slice(0, team_size);
  /** The boxes are emptied at once, so that the next name can be typed while the room answers. */
  async function send() {
    const typed = asked.map(({ input }) => input.value);
    for (const { input } of asked) input.value = "";
    asked[0].input.focus();
    try {
      await ask("POST", "/entrants", { names: typed.filter((name, index) => index === 0 || name.trim()) });
    } catch (error) {
      if (asked.some(({ input }) => input.value))
        throw new Error(`${typed[0]} was not entered. ${/** @type {Error} */ (error).message}`);
      for (const [index, { input }] of asked.entries()) input.value = typed[index];
      throw error;
    }
    asked[0].input.form?.scrollIntoView({ block: "nearest" }); // the longer list has pushed it down
  }
  return form(send, ...asked.map(({ field }) => field), known, html("button.button", "Enter"));
}

/** @param {string} label @param {string} hint @param {import("../../lib/dom.js").Attributes} [attributes] */
export function nameField(label, hint, attributes = {}) {
  const input = html("input", { type: "text", maxlength: 40, autocomplete: "off", ...attributes });
  return { input, field: labelled(input, label, hint) };
}
