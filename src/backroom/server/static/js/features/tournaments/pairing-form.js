/** The director's dialog in which two entrants change places, which is also how a bye is moved. */

import { openDialog } from "../../lib/dialogs.js";
import { html } from "../../lib/dom.js";
import { control, form } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { ask, current } from "./live.js";
import { isDrawnByRound, isIn, matchesOf, matchWords, presentRound, teamsOf, teamWords } from "./words.js";

/** @import {PairingView, TournamentRound, TournamentView} from "../../lib/api-types.js" */
/** @import {Value} from "../../lib/forms.js" */

/** @param {PairingView} pairing */
const hasNotBegun = ({ status, how }) => status !== "playing" && how !== "played" && how !== "walkover";

/** Those who could come into it. @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing */
function candidates({ entrants, plan, team_size }, round, pairing) {
  const available = entrants.filter(({ withdrawn, players }) => !withdrawn && players.length === team_size);
  return available.flatMap(({ number }) => {
    const from = round.pairings.find((each) => isIn(each, number));
    const isFree = from ? hasNotBegun(from) && (from !== pairing || Boolean(from.partners)) : isDrawnByRound(plan);
    const areBothIdle = pairing.sides.includes(0) && (!from || from.sides.includes(0));
    return isFree && (!areBothIdle || plan.format === "swiss") ? [{ number, from, areBothIdle }] : [];
  });
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing */
export const mayChange = (tournament, round, pairing) =>
  tournament.you_direct &&
  tournament.stage === "playing" &&
  (!isDrawnByRound(tournament.plan) || round.number === presentRound(tournament)) &&
  pairing.sides.some(Boolean) &&
  hasNotBegun(pairing) &&
  candidates(tournament, round, pairing).length > 0;

/** What would follow, in words.
 * @param {TournamentView} tournament @param {PairingView} pairing @param {ReturnType<typeof candidates>[0]} coming @param {number} goes */
function outcome(tournament, pairing, { number: comes, from, areBothIdle }, goes) {
  const { format } = tournament.plan;
  const swap = (/** @type {any} */ two) =>
    two?.map((/** @type {number} */ each) => (each === comes ? goes : each === goes ? comes : each));
  const changed = areBothIdle || from === pairing || format === "league" ? [pairing] : [pairing, from];
  const lines = changed.map((old) => {
    const made = { sides: swap(old?.sides ?? [comes, 0]), partners: swap(old?.partners) };
    const together = made.partners ? teamsOf(made) : made.sides.every(Boolean) ? [made.sides] : [];
    const hasBeen = (/** @type {number[]} */ two) =>
      matchesOf(tournament).some(
        ({ pairing: past }) =>
          past.how &&
          (made.partners ? teamsOf(past) : [past.sides]).some((each) => two.every((one) => each.includes(one))),
      );
    const repeats = together.filter(hasBeen).map((two) => teamWords(tournament, ...two));
    const again = repeats.map((names) => ` ${names} have ${made.partners ? "been partners" : "met"} already.`);
    return `${matchWords(tournament, made)}.${again.join("")}`;
  });
  if (format === "league") lines.push("So that all still meet once, some matches change rounds with it.");
  return lines.map((line) => html("li", line));
}

/** @param {string} id A match's. */
export function openPairingForm(id) {
  const tournament = current();
  const { round, pairing } = matchesOf(tournament).find((each) => each.pairing.id === id) ?? {};
  if (!round || !pairing) return;
  const [own, others] = [teamsOf(pairing).flat(), candidates(tournament, round, pairing)];
  const isBye = pairing.sides.includes(0);
  /** @type {{moves: Value, comes: Value}} */
  const given = { moves: own[0], comes: null };
  const fields = html("div.fields");

  /** To change places with his own partner would change nothing. @param {number} number */
  const isBesideHim = (number) =>
    teamsOf(pairing).some((team) => team.includes(number) && team.includes(Number(given.moves)));

  function chosen() {
    const coming = others.find(({ number }) => number === given.comes && !isBesideHim(number));
    return coming && { coming, goes: coming.areBothIdle ? 0 : Number(given.moves) };
  }

  /** @param {"moves" | "comes"} name @param {string} label @param {[Value, string][]} choices */
  const question = (name, label, choices) =>
    control(name, { label, choices, asList: name === "comes" }, given[name], (value) => {
      given[name] = value;
      draw();
    });

  const draw = () => {
    /** @type {(number: number, note?: string) => [Value, string]} */
    const named = (number, note = "") => [number, teamWords(tournament, number) + note];
    const coming = others
      .filter(({ number }) => !isBesideHim(number))
      .map(({ number, from }) => named(number, !from ? " (latecomer)" : from.sides.includes(0) ? " (no match)" : ""));
    const choice = chosen();
    const lines = choice ? outcome(tournament, pairing, choice.coming, choice.goes) : [];
    patch(
      fields,
      !isBye &&
        question(
          "moves",
          "Who moves",
          own.map((number) => named(number)),
        ),
      question("comes", isBye ? "The other entrant" : "Changes places with", [[null, "Choose"], ...coming]),
      html("ul.plain-list.outcome", { "aria-live": "polite" }, ...lines),
    );
  };

  const save = async () => {
    const choice = chosen();
    if (!choice) throw new Error("Choose the other entrant.");
    await ask("PUT", `/matches/${id}/sides`, {
      entrant: choice.coming.number,
      replaces: choice.goes,
      stamp: pairing.stamp,
    });
    dialog.close();
  };

  draw();
  const element = form(
    save,
    html("p.soft", `Now: ${matchWords(tournament, pairing)}.`),
    fields,
    html("button.button.primary", "Change the draw"),
  );
  element.classList.add("ruling-form");
  const dialog = openDialog(round.name, element);
}
