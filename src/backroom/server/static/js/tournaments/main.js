/** A tournament's page, live. */

import { insist } from "../api.js";
import { byId, fill, html, update } from "../dom.js";
import { counted } from "../ratings/words.js";
import { toast } from "../toast.js";
import { confirm, nameField } from "./asking.js";
import { conditions } from "./conditions.js";
import { drawOf } from "./draw.js";
import { enrolmentForm, entrantList, signUp } from "./entrants.js";
import { ask, current, follow } from "./following.js";
import { openPlanForm } from "./plan-form.js";
import { summons } from "./summons.js";
import { entrantOf, kindWords } from "./words.js";

/** @import {Game} from "../api.js" */
/** @import {Tournament} from "./shapes.js" */

const page = byId("tournament");

const headcount = (/** @type {Tournament} */ { entrants }) => entrants.flatMap(({ players }) => players).length;

function withdraw() {
  const send = () => ask("DELETE", "/entry");
  if (current().stage === "signing-up") send().catch(toast);
  else confirm("Withdraw", "You will lose any match that is drawn and not yet played.", "Withdraw", send);
}

function start() {
  const players = headcount(current());
  const odd = players % current().team_size ? " The last to come alone has no partner, and will be left out." : "";
  confirm("Start", `This makes the draw for ${counted(players, "player")}.${odd}`, "Make the draw", () =>
    ask("POST", "/start"),
  );
}

/** @param {Game} game */
function replan(game) {
  openPlanForm([game], (plan) => ask("PUT", "/plan", plan).then(() => location.reload()), { before: current().plan });
}

function cancel() {
  const words = "Its tables will be closed, and it cannot be started again. The matches that were played stand.";
  confirm("Cancel the tournament", words, "Cancel it", () => ask("POST", "/cancel"));
}

function handOver() {
  const { input, field } = nameField("Member's name", "Operators can still direct it too.");
  confirm("Name a director", field, "Hand it over", () => ask("PUT", "/director", { name: input.value }));
}

/** @param {Tournament} tournament @param {Game} game */
function actions(tournament, game) {
  const { stage, you_direct, takes_entries } = tournament;
  const own = entrantOf(tournament, tournament.you);
  const [isIn, isOpen] = [own && !own.withdrawn, stage === "signing-up" || stage === "playing"];
  const button = (/** @type {string} */ words, /** @type {string} */ style, /** @type {() => void} */ onclick) =>
    html("button", { class: `button ${style}`, id: `do-${words.split(" ")[0]}`, onclick }, words);
  const enter = () => signUp(null).catch(toast);
  return [
    you_direct && stage === "signing-up" && button("Start", "primary", start),
    takes_entries && !isIn && button(own ? "Come back" : "Sign up", you_direct ? "" : "primary", enter),
    isOpen && isIn && button("Withdraw", "", withdraw),
    you_direct && stage === "signing-up" && button("Edit", "quiet", () => replan(game)),
    you_direct && tournament.rounds.length > 0 && button("Print", "quiet", () => print()),
    isOpen && "operator" in page.dataset && button("Hand over", "quiet", handOver),
    isOpen && you_direct && button("Cancel", "quiet", cancel),
  ].filter((each) => each instanceof HTMLElement);
}

/** Keeps the focus, and how far each bracket is scrolled, through a redrawing. @param {() => void} redraw */
function steadily(redraw) {
  const focused = document.activeElement?.id;
  const scrolled = [...page.querySelectorAll(".bracket")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
  redraw();
  for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo({ left: scrollLeft });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Tournament} tournament @param {Game[]} games */
function show(tournament, games) {
  const { plan, entrants, stage, rounds, round_count } = tournament;
  const round = plan.format === "swiss" && stage === "playing" && ` · Round ${rounds.length} of ${round_count}`;
  const [call, enrolment] = [summons(tournament), byId("enrolment")];
  const [game] = games.filter(({ key }) => key === plan.game);
  fill(byId("terms"), kindWords(plan), round);
  fill(byId("entrants-title"), entrants.length ? counted(headcount(tournament), "player") : "Entrants");
  update(byId("actions"), ...actions(tournament, game));
  update(byId("call"), ...(call ? [call] : []));
  update(byId("draw"), ...drawOf(tournament));
  update(byId("entrants"), entrantList(tournament));
  update(byId("conditions"), ...conditions(tournament, game));
  enrolment.hidden = !(tournament.you_direct && tournament.takes_entries);
  if (!enrolment.hidden && !enrolment.hasChildNodes()) fill(enrolment, enrolmentForm(tournament));
  page.dataset.stage = stage;
  page.ariaBusy = "false";
}

insist("GET", "/games")
  .then((games) => follow((tournament) => steadily(() => show(tournament, games))))
  .catch(toast);
