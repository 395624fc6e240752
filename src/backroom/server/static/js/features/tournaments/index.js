/** The list of tournaments. */

import { request, roomTime } from "../../lib/api.js";
import { catalogue, gameName } from "../../lib/catalogue.js";
import { toast } from "../../lib/dialogs.js";
import { byId, html, update } from "../../lib/dom.js";
import { keepFresh } from "../../lib/keep-fresh.js";
import { counted, dayWords, joined, momentWords } from "../../lib/words.js";
import { openPlanForm } from "./plan-form.js";
import { kindWords } from "./words.js";

/** @import {GameView, TournamentListing} from "../../lib/api-types.js" */

const PAGE = 50;

const page = byId("tournaments");

/** Finished ones beyond the first page. @type {TournamentListing[]} */
const earlier = [];

/** @param {TournamentListing} tournament */
function news({ stage, format, players, starts_at, winners, started, updated }) {
  if (stage === "finished") {
    const names = winners.map(({ name }) => html("strong", html("bdi", name)));
    const day = dayWords(started ?? updated); // a new title or a correction does not move the night
    const lead = format === "social" && names.length > 1 ? "Shared by " : "Won by ";
    return [names.length > 0 && lead, ...joined(names, " & "), names.length > 0 && " · ", day];
  }
  const isTimed = stage === "signing-up" && starts_at && starts_at > roomTime();
  return [counted(players, "player"), isTimed && ` · starts ${momentWords(starts_at)}`];
}

/** @param {TournamentListing} tournament  */
function card(tournament) {
  const link = html(
    "a.card.tournament-card",
    { href: `/tournaments/${tournament.id}` },
    html("h3", html("bdi", tournament.title)),
    html("span.soft", gameName(tournament.game), " · ", kindWords(tournament)),
    html("span", ...news(tournament)),
  );
  return html("li", link);
}

async function show() {
  /** @type {[GameView[], TournamentListing[]]} */
  const [, latest] = await Promise.all([catalogue, request("GET", "/tournaments")]);
  const all = [...new Map([...earlier, ...latest].map((each) => [each.id, each])).values()];
  all.sort((one, other) => other.updated - one.updated);
  for (const stage of ["signing-up", "playing", "finished"]) {
    const cards = all.filter((each) => each.stage === stage).map((each) => card(each));
    byId(stage).hidden = !cards.length;
    update(byId(`${stage}-list`), ...cards);
  }
  if (!earlier.length) byId("earlier").hidden = byId("finished-list").childElementCount !== PAGE;
  byId("none").hidden = all.length > 0;
  page.ariaBusy = "false";
}

async function showEarlier() {
  const found = await request("GET", `/tournaments?stage=finished&skip=${byId("finished-list").childElementCount}`);
  earlier.push(...found);
  await show();
  byId("earlier").hidden = found.length < PAGE;
}

async function announce() {
  const games = (await catalogue).filter(({ team_size }) => team_size);
  const send = async (/** @type {object} */ plan) =>
    location.assign(`/tournaments/${(await request("POST", "/tournaments", plan)).id}`);
  openPlanForm(games, send, { isOperator: "operator" in page.dataset });
}

byId("earlier").addEventListener("click", () => showEarlier().catch(toast));
document.getElementById("announce")?.addEventListener("click", () => announce().catch(toast));
keepFresh(show);
show().catch(toast);
