/** The season's page in the room. Its address keeps the period and the game that it is on. */

import { toast } from "../../lib/dialogs.js";
import { byId, fill, html } from "../../lib/dom.js";
import { patch } from "../../lib/patch.js";
import { listenForFiles } from "../reviews/drop-zone.js";
import { Importer } from "../reviews/importer.js";
import { drawNotices, Loader, loadWithOwnTables } from "./frame.js";
import { ReportView, summaryOf } from "./report.js";
import { dateWords, NAMES, queryText } from "./words.js";

/** @import {SeasonView} from "../../lib/api-types.js" */

/** @type {[days: number, words: string][]} */
const PERIODS = [
  [30, "The last 30 days"],
  [91, "The last 3 months"],
  [365, "The last year"],
];

const scope = Object.fromEntries(new URLSearchParams(location.search));
const view = new ReportView(byId("report"), ({ search }) => ({
  href: `/study/search?${queryText({ ...scope, ...search })}`,
}));
/** @type {Loader<SeasonView>} */
const loader = new Loader(() => `/me/season?${queryText(scope)}`, show);
const importer = new Importer(() => loader.loadSoon());
let lastDrawn = "";

/** @param {string} name @param {string} label @param {[string, string][]} choices */
function chooser(name, label, choices) {
  const change = (/** @type {any} */ { target }) => {
    if (target.value) scope[name] = target.value;
    else delete scope[name];
    history.replaceState(history.state, "", `?${queryText(scope)}`);
    loader.load();
  };
  const options = choices.map(([value, words]) =>
    html("option", { value, selected: value === (scope[name] ?? "") }, words),
  );
  return html("select", { id: name, "aria-label": label, onchange: change }, ...options);
}

/** @param {string[]} variants */
function drawScope(variants) {
  /** @type {[string, string][]} */
  const periods = PERIODS.map(([days, words]) => [
    new Date(Date.now() - days * 864e5).toISOString().slice(0, 10),
    words,
  ]);
  if (scope.since && !periods.some(([day]) => day === scope.since))
    periods.push([scope.since, `Since ${dateWords(scope.since)}`]);
  /** @type {[string, string][]} */
  const games = variants.map((key) => [key, NAMES.variant[key]]);
  patch(
    byId("scope"),
    variants.length > 0 && chooser("since", "Period", [["", "All time"], ...periods]),
    variants.length > 1 && chooser("variant", "Game", [["", "All games"], ...games]),
  );
}

/** @param {SeasonView | null} season */
function show(season) {
  const { standing, variants = [], report } = season ?? {};
  drawScope(variants);
  drawNotices(standing, loader);
  byId("first-steps").hidden = variants.length > 0 && byId("importing").hidden;
  fill(
    byId("summary"),
    report?.matches ? summaryOf(report) : variants.length > 0 && "You have no match of that period.",
  );
  const drawn = JSON.stringify([scope, report]);
  if (drawn === lastDrawn) return;
  lastDrawn = drawn;
  if (report?.matches) view.show(report);
  else fill(byId("report"));
}

listenForFiles((files) => {
  byId("first-steps").hidden = false;
  importer.add(files);
}, toast);
loadWithOwnTables(loader);
