/** The director's dialog for one match: its result, more time, another pairing, or playing it again. */

import { failedWith } from "../../lib/api.js";
import { confirm, once, openDialog, toast } from "../../lib/dialogs.js";
import { html } from "../../lib/dom.js";
import { control, form, labelled } from "../../lib/forms.js";
import { durationWords } from "../../lib/terms.js";
import { ask, current } from "./live.js";
import { mayChange, openPairingForm } from "./pairing-form.js";
import {
  entrantOf,
  hasBrackets,
  isDrawnByRound,
  lengthWords,
  matchesOf,
  redrawWords,
  teamsOf,
  teamWords,
} from "./words.js";

/** @import {PairingView, TournamentRound, TournamentView} from "../../lib/api-types.js" */
/** @import {Value} from "../../lib/forms.js" */

const MINUTES_TO_ADD = [1, 5, 15, 1440];
const NEITHER = 0;

/** What saving a result will do besides. @param {TournamentView} tournament @param {PairingView} pairing */
function consequences({ plan, official }, { status }) {
  const isCorrection = status === "decided";
  return [
    (status === "playing" || status === "waiting") && "This closes their table.",
    isCorrection &&
      hasBrackets(plan) &&
      `A new winner redraws any later matches${plan.on_boards ? "" : ", and closes their tables"}.`,
    isCorrection && isDrawnByRound(plan) && "Rounds that are drawn already stay as they are.",
    plan.rated && (official ? "Ratings follow what you enter." : "What you enter here changes no rating."),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @typedef {{fields: HTMLElement[], read: () => object}} Questions `read` refuses answers that make no result. */

/** At a social. @param {TournamentView} tournament @param {PairingView} pairing @returns {Questions} */
function scoreQuestions(tournament, pairing) {
  const teams = teamsOf(pairing);
  const boxes = teams.map((_, side) =>
    html("input", { type: "number", inputmode: "numeric", min: 0, required: true, value: pairing.scores?.[side] }),
  );
  function read() {
    if (!boxes.every(({ validity }) => validity.valid)) throw new Error("Give each side's points, as a whole number.");
    return { scores: boxes.map(({ valueAsNumber }) => valueAsNumber) };
  }
  return {
    fields: boxes.map((box, side) => labelled(box, teamWords(tournament, ...teams[side]), "", "field score")),
    read,
  };
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing @returns {Questions} */
function winnerQuestions(tournament, round, pairing) {
  /** @type {{winner: Value, walkover: Value}} */
  const given = { winner: pairing.winner, walkover: pairing.how === "walkover" };
  const bounds = { min: 0, max: round.length - 1, value: pairing.loser_score, disabled: given.walkover };
  const score = html("input", { type: "number", inputmode: "numeric", id: "loser-score", ...bounds });
  /** @type {[Value, string][]} */
  const choices = pairing.sides.map((number) => [number, teamWords(tournament, number)]);
  const absent = tournament.plan.format === "league" ? "" : ", and is withdrawn";

  function read() {
    if (given.winner === null) throw new Error("Choose the winner.");
    const walkover = given.walkover || given.winner === NEITHER;
    if (!walkover && !score.validity.valid) throw new Error(`The loser's score is from 0 to ${round.length - 1}.`);
    const loser_score = walkover || score.value === "" ? null : score.valueAsNumber;
    return { winner: given.winner || null, walkover, loser_score };
  }

  const fields = [
    control("winner", { label: "Winner", choices: [...choices, [NEITHER, "Neither came"]] }, given.winner, (winner) => {
      given.winner = winner;
    }),
    labelled(score, "Loser's score", "It may be left out."),
    control(
      "walkover",
      { label: "Walkover", hint: `Whoever did not come loses${absent}.` },
      given.walkover,
      (walkover) => {
        given.walkover = score.disabled = Boolean(walkover);
      },
    ),
  ];
  return { fields, read };
}

/** @param {TournamentView} tournament @param {TournamentRound} round @param {PairingView} pairing @param {(body: object) => Promise<void>} send */
function resultForm(tournament, round, pairing, send) {
  const { fields, read } = pairing.partners
    ? scoreQuestions(tournament, pairing)
    : winnerQuestions(tournament, round, pairing);
  const element = form(
    async () => send({ ...read(), stamp: pairing.stamp }),
    ...fields,
    html("p.soft", consequences(tournament, pairing)),
    html("button.button.primary", pairing.how ? "Correct the result" : "Save the result"),
  );
  element.classList.add("ruling-form");
  return element;
}

/** Why a result cannot be cleared, if it cannot. @param {TournamentView} tournament @param {PairingView} pairing */
function barToClearing(tournament, pairing) {
  const numbers = teamsOf(pairing).flat();
  const gone = numbers.filter((number) => entrantOf(tournament, number)?.withdrawn);
  const isBarred = gone.length > 0 && (pairing.partners ? pairing.how : pairing.how === "withdrawal");
  return isBarred && `It cannot be played again after the withdrawal of ${teamWords(tournament, ...gone)}.`;
}

/** @param {string} id A match's. */
export function openRuling(id) {
  const tournament = current();
  const { round, pairing } = matchesOf(tournament).find((each) => each.pairing.id === id) ?? {};
  if (!round || !pairing) return;
  const { status } = pairing;
  /** @type {typeof ask} */
  async function send(method, rest, body) {
    try {
      await ask(method, `/matches/${id}${rest}`, body);
    } catch (error) {
      if (!failedWith(error, "terms-changed")) throw error;
      toast(error); // and the draw behind the dialog shows how it stands now
    }
    dialog.close();
  }
  const addTime = (/** @type {number} */ minutes) => {
    const words = durationWords(60 * minutes);
    const onclick = once(() => send("POST", "/time", { seconds: 60 * minutes }).then(() => toast(`Added ${words}.`)));
    return html("button.button", { onclick }, `+${words}`);
  };
  const call = pairing.how ? "Clear the result" : "Begin the match again";
  const cost = pairing.how
    ? `The result is taken back, and the match is played from its beginning. ${redrawWords(tournament.plan)}`
    : "The play so far is lost, and the match is played from its beginning.";
  const clear = () => send("DELETE", `/result?${new URLSearchParams({ stamp: pairing.stamp })}`);
  const again = html("button.button.danger", { onclick: () => confirm(call, cost, call, clear, "danger") }, call);
  const bar = barToClearing(tournament, pairing);
  function changePairing() {
    dialog.close();
    openPairingForm(id);
  }
  const opener = document.activeElement?.id ?? "";
  const dialog = openDialog(
    `${round.name}, ${lengthWords(tournament.plan, round.length)}`,
    resultForm(tournament, round, pairing, (body) => send("PUT", "/result", body)),
    (status === "waiting" || status === "playing") &&
      html(
        "div.ruling-more",
        html("span.field-name", status === "waiting" ? "More time to sit down" : "More time on each clock"),
        html("div.button-row", ...MINUTES_TO_ADD.map(addTime)),
      ),
    mayChange(tournament, round, pairing) && html("button.button", { onclick: changePairing }, "Change the pairing"),
    ["decided", "halted", "playing"].includes(status) && (bar ? html("p.soft", bar) : again),
  );
  dialog.addEventListener("close", () => document.getElementById(opener)?.focus());
}
