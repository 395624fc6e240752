/** A club season's page: its table, its nights and its points. */

import { failedWith, insist, request } from "../../lib/api.js";
import { catalogue, gameName } from "../../lib/catalogue.js";
import { confirm, once, toast } from "../../lib/dialogs.js";
import { byId, fill, html, icon } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { keepFresh } from "../../lib/keep-fresh.js";
import { patch } from "../../lib/patch.js";
import { counted, dayWords } from "../../lib/words.js";
import { FORMATS } from "../tournaments/words.js";
import { AWARDS, openSeasonForm } from "./plan-form.js";
import { tableOf } from "./table.js";

/** @import {ClubNight, ClubSeasonPlan, ClubSeasonView, TournamentListing} from "../../lib/api-types.js" */
/** @import {Value} from "../../lib/forms.js" */

const STAGES = { "signing-up": "Not started", playing: "In play", cancelled: "Called off", finished: "" };

const page = byId("season");
const path = `/seasons/${page.dataset.id}`;
/** @type {ClubSeasonView} */
let season;

/** @param {string} method @param {string} rest @param {object} [body] */
const ask = (method, rest, body) => request(method, path + rest, body).then(show);

/** @param {ClubNight} night @param {number} index */
function nightLine({ id, title, game, format, stage, at }, index) {
  const words = `${title} will no longer count for this season. The tournament itself stays.`;
  const remove = () => confirm("Take out a night", words, "Take it out", () => ask("DELETE", `/nights/${id}`));
  const facts = [STAGES[stage] || dayWords(at), gameName(game), FORMATS[format]];
  return html(
    "li",
    html("span.number", index + 1),
    html("div", html("a", { href: `/tournaments/${id}` }, html("bdi", title)), html("small.soft", facts.join(" · "))),
    "operator" in page.dataset &&
      html("button.button.quiet.square", { "aria-label": `Take out ${title}`, onclick: remove }, icon("close")),
  );
}

/** @param {ClubSeasonPlan} plan */
function pointsOf(plan) {
  const lines = [
    ["Places, from first", plan.places.join(", ")],
    ...AWARDS.map(([name, label]) => [label, plan[name]]),
    ["Nights that count", plan.best_nights ? `Each player's best ${plan.best_nights}` : "All"],
  ];
  return lines.flatMap(([name, words]) => (words ? [html("dt", name), html("dd", words)] : []));
}

/** @param {ClubSeasonView} latest */
function show(latest) {
  season = latest;
  const { plan, nights, rows } = season;
  const played = nights.filter(({ stage }) => stage === "finished").length;
  const list = html("ol.plain-list.season-nights", ...nights.map(nightLine));
  fill(byId("title"), plan.title);
  fill(byId("progress"), `${counted(played, "night")} played · ${counted(rows.length, "player")}`);
  patch(byId("season-table"), html("h2", "Table"), ...tableOf(season, page.dataset.viewer ?? ""));
  patch(byId("nights"), nights.length ? list : html("p.soft", "No tournament counts for it yet."));
  patch(byId("points"), ...pointsOf(plan));
  page.ariaBusy = "false";
}

async function addNight() {
  /** @type {TournamentListing[]} */
  const latest = await request("GET", "/tournaments");
  const others = latest.filter(({ id }) => !season.nights.some((night) => night.id === id));
  if (!others.length) throw new Error("There is no other tournament to add. Open one under Tournaments.");
  others.sort((one, other) => other.updated - one.updated);
  /** @type {[Value, string][]} */
  const choices = others.map(({ id, title, stage, started, updated }) => [
    id,
    `${title} · ${STAGES[stage] || dayWords(started ?? updated)}`,
  ]);
  let [chosen] = choices[0];
  const hint = "It gives points once it is finished. An older one can be added from its own page.";
  const field = control("night", { label: "Tournament", hint, choices, asList: true }, chosen, (id) => (chosen = id));
  confirm("Add a night", field, "Add it", () => ask("PUT", `/nights/${chosen}`));
}

/** What he left alone stays as another operator may have set it meanwhile.
 * @param {Record<string, unknown>} before @param {object} given */
async function replan(before, given) {
  const own = Object.entries(given).filter(([name, value]) => String(value) !== String(before[name]));
  const { plan } = await request("GET", path);
  await ask("PUT", "", { ...plan, ...Object.fromEntries(own) });
}

function edit() {
  const { plan } = season;
  const words = "Its table and its points are gone for good. Its tournaments stay.";
  const send = () => request("DELETE", path).then(() => location.assign("/seasons"));
  const onclick = () => confirm("Delete the season", words, "Delete it", send, "danger");
  openSeasonForm(
    (given) => replan({ ...plan }, given),
    plan,
    html("button.button.danger", { onclick }, "Delete the season"),
  );
}

const loading = catalogue.then(() => insist("GET", path)).then(show, toast);

/** A table that he has changed meanwhile is left as it is. */
async function lookAgain() {
  const shown = season;
  if (!shown) return;
  try {
    const latest = await request("GET", path);
    if (season === shown) show(latest);
  } catch (error) {
    if (failedWith(error, 401, 403, 404)) location.reload(); // and that page says why
  }
}

keepFresh(lookAgain, 4);
byId("print").addEventListener("click", () => print());
document.getElementById("add-night")?.addEventListener(
  "click",
  once(() => loading.then(addNight)),
);
document.getElementById("edit")?.addEventListener(
  "click",
  once(() => loading.then(edit)),
);
