/** A tournament's page, live. */

import { catalogue, gameOf } from "../../lib/catalogue.js";
import { toast } from "../../lib/dialogs.js";
import { byId, fill } from "../../lib/dom.js";
import { patch } from "../../lib/patch.js";
import { counted } from "../../lib/words.js";
import { actionsOf } from "./actions.js";
import { conditionsOf } from "./conditions.js";
import { drawOf } from "./draw.js";
import { enrolmentForm, enrolmentHint, entrantList, headcount } from "./entrants.js";
import { follow } from "./live.js";
import { statusCard } from "./status.js";
import { hasBrackets, isDrawnByRound, kindWords, presentRound } from "./words.js";

/** @import {TournamentView} from "../../lib/api-types.js" */

const [page, enrolment] = [byId("tournament"), byId("enrolment")];

/** @param {TournamentView} tournament */
function show(tournament) {
  const { plan, entrants, stage, round_count, team_size } = tournament;
  const round = isDrawnByRound(plan) && stage === "playing" && ` · Round ${presentRound(tournament)} of ${round_count}`;
  const game = gameOf(plan.game);
  fill(byId("title"), plan.title);
  fill(byId("terms"), kindWords(plan), round);
  const order = hasBrackets(plan) && stage === "finished" && ", by place";
  fill(byId("entrants-title"), entrants.length ? counted(headcount(tournament), "player") : "Entrants", order);
  patch(byId("actions"), ...actionsOf(tournament, game));
  patch(byId("call"), statusCard(tournament));
  patch(byId("draw"), ...drawOf(tournament));
  patch(byId("entrants"), entrantList(tournament));
  patch(byId("conditions"), ...conditionsOf(tournament, game));
  enrolment.hidden = !(tournament.you_direct && (tournament.takes_entries || tournament.ended_early));
  if (!enrolment.hidden && enrolment.querySelectorAll("input").length !== team_size)
    fill(enrolment, enrolmentForm(tournament));
  enrolment.querySelector("small")?.replaceChildren(enrolmentHint(tournament));
  page.dataset.stage = stage;
  page.ariaBusy = "false";
}

addEventListener("beforeprint", () => document.getElementById("earlier")?.setAttribute("open", ""));
catalogue.then(() => follow(show)).catch(toast);
