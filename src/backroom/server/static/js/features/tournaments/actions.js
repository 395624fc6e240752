/** The buttons at the head of a tournament's page. */

import { confirm, once, openDialog } from "../../lib/dialogs.js";
import { byId, html } from "../../lib/dom.js";
import { control, named } from "../../lib/forms.js";
import { counted } from "../../lib/words.js";
import { headcount, nameField, signUp, withdraw } from "./entrants.js";
import { ask, current, unlessChanged } from "./live.js";
import { LONGEST_TITLE, MOST_ROUNDS, openPlanForm } from "./plan-form.js";
import { entrantOf, isDrawnByRound, matchesOf, presentRound } from "./words.js";

/** @import {GameView, TournamentPlan, TournamentView} from "../../lib/api-types.js" */

const AT_A_TABLE = 4;
const FEWEST_FOR_A_CONSOLATION = 4;
const FEWEST_FOR_A_LAST_CHANCE = 8;
const REOPENS = "The tournament goes on, so it has no winner and gives no season points until it ends again.";

/** @param {TournamentPlan} plan @param {number} entrants */
function flightWarning({ format, consolation, last_chance }, entrants) {
  const dropped = [
    consolation && entrants < FEWEST_FOR_A_CONSOLATION && "consolation",
    last_chance && entrants < FEWEST_FOR_A_LAST_CHANCE && "last chance",
  ].filter(Boolean);
  return format === "knockout" && dropped.length > 0 && `With so few, there will be no ${dropped.join(" or ")}.`;
}

/** @param {TournamentPlan["format"]} format @param {number} entrants @param {number} rounds */
function repeatWarning(format, entrants, rounds) {
  const each = format === "social" ? AT_A_TABLE : 2;
  const inARound = (Math.floor(entrants / each) * each) / 2;
  if (rounds * inARound <= (entrants * (entrants - 1)) / 2) return "";
  return `In ${counted(rounds, "round")}, some will ${format === "social" ? "be partners" : "meet"} more than once.`;
}

function start() {
  const { plan, team_size } = current();
  const players = headcount(current());
  const [entrants, isSocial] = [Math.floor(players / team_size), plan.format === "social"];
  const least = isSocial ? AT_A_TABLE : 2 * team_size;
  if (players < least) throw new Error(`It cannot start until ${least} players have entered.`);
  const words = [
    `This makes the draw for ${counted(players, "player")}.`,
    players % team_size && "The last to come alone has no partner, and will be left out.",
    isSocial && players % AT_A_TABLE && `In each round ${players % AT_A_TABLE} will sit out, by turns.`,
    flightWarning(plan, entrants),
    isDrawnByRound(plan) ? repeatWarning(plan.format, entrants, plan.rounds) : "Nobody can enter afterwards.",
  ];
  const send = unlessChanged(
    (now) => [headcount(now), now.plan],
    () => ask("POST", "/start"),
  );
  confirm("Start", words.filter(Boolean).join(" "), "Make the draw", send);
}

function changeRounds() {
  const tournament = current();
  const { plan, round_count, entrants } = tournament;
  const results = matchesOf(tournament).filter(({ pairing: { how } }) => how === "played" || how === "walkover");
  const fewest = results.at(-1)?.round.number ?? 1;
  const staying = entrants.filter(({ withdrawn }) => !withdrawn).length;
  const effect = html("p.soft", { "aria-live": "polite" });
  let rounds = round_count;
  const choices = named(Array.from({ length: MOST_ROUNDS - fewest + 1 }, (_, more) => fewest + more));
  const field = control("rounds", { label: "Rounds in all", choices, asList: true }, rounds, (value) => {
    rounds = Number(value);
    const dropped = `The draw for round ${presentRound(tournament)} is dropped, and the tournament ends.`;
    const reopens = tournament.stage === "finished" && rounds > round_count && round_count === presentRound(tournament);
    const words = [reopens && REOPENS, repeatWarning(plan.format, staying, rounds)];
    effect.textContent = rounds < presentRound(tournament) ? dropped : words.filter(Boolean).join(" ");
  });
  const send = unlessChanged(presentRound, () => ask("PUT", "/plan", { ...current().plan, rounds }));
  confirm("Change the rounds", html("div.fields", field, effect), "Save", send);
}

/** @param {GameView} game */
function replan(game) {
  const send = unlessChanged(
    ({ plan }) => plan,
    (changed) => ask("PUT", "/plan", changed),
  );
  openPlanForm([game], send, { before: current().plan });
}

function rename() {
  const { input, field } = nameField("Title", "", { value: current().plan.title, maxlength: LONGEST_TITLE });
  confirm("Rename the tournament", field, "Save", () => ask("PUT", "/plan", { ...current().plan, title: input.value }));
}

/** How a night is cut short with its winner, places and points kept. @param {TournamentView} tournament */
function finishingWords(tournament) {
  const { plan, round_count, rounds } = tournament;
  const present = presentRound(tournament);
  const results =
    plan.format === "social"
      ? "enter the score of each table that is left, as it stands"
      : "give each match that is left a result (“Neither came” is one)";
  if (!isDrawnByRound(plan)) return results;
  const hasResult = rounds.at(-1)?.pairings.some(({ how }) => how === "played" || how === "walkover");
  if (present > 1 && !hasResult) return `press Rounds and choose ${present - 1}`;
  return present < round_count ? `press Rounds and choose ${present}, and then ${results}` : results;
}

function cancel() {
  const { plan, stage } = current();
  const tables = plan.on_boards ? "" : "Its tables will be closed. ";
  const lost = "It will have no winner and no final places, and give no points to any season.";
  const words =
    stage === "signing-up"
      ? "Its entries are lost, and it cannot be opened again."
      : html(
          "div.fields",
          html("p", html("strong", lost), ` ${tables}It cannot be started again. The matches that were played stand.`),
          html("p", `To end it early and keep all that, go back and ${finishingWords(current())}.`),
        );
  const send = unlessChanged(
    (tournament) => tournament.stage,
    () => ask("POST", "/cancel"),
  );
  confirm("Call off the tournament", words, "Call it off", send, "danger");
}

function handOver() {
  if (!("operator" in byId("tournament").dataset)) {
    const words = "Only an operator can name another director. Ask one to open this page, and press Hand over.";
    return void openDialog("Name a director", html("p", words));
  }
  const { input, field } = nameField("Member's name", "Operators can still direct it too.");
  confirm("Name a director", field, "Hand it over", () => ask("PUT", "/director", { name: input.value }));
}

/** @param {TournamentView} tournament @param {GameView} game */
export function actionsOf(tournament, game) {
  const { stage, plan, you_direct, takes_entries } = tournament;
  const own = entrantOf(tournament, tournament.you);
  const [isIn, isOpen] = [own && !own.withdrawn, stage === "signing-up" || stage === "playing"];
  const hasStarted = stage === "playing" || stage === "finished";
  const button = (/** @type {string} */ words, /** @type {string} */ style, /** @type {() => unknown} */ press) =>
    html("button", { class: `button ${style}`, id: `do-${words.split(" ")[0]}`, onclick: once(press) }, words);
  return [
    you_direct && stage === "signing-up" && button("Start", "primary", start),
    takes_entries && !isIn && button(own ? "Come back" : "Sign up", you_direct ? "" : "primary", () => signUp(null)),
    isOpen && own && isIn && button("Withdraw", "", () => withdraw(own.number, "/entry")),
    you_direct && stage === "signing-up" && button("Edit", "quiet", () => replan(game)),
    you_direct && hasStarted && isDrawnByRound(plan) && button("Rounds", "quiet", changeRounds),
    you_direct && hasStarted && button("Rename", "quiet", rename),
    you_direct && tournament.rounds.length > 0 && button("Print", "quiet", () => print()),
    isOpen && you_direct && button("Hand over", "quiet", handOver),
    isOpen && you_direct && button("Call off", "quiet", cancel),
  ].filter((each) => each instanceof HTMLElement);
}
