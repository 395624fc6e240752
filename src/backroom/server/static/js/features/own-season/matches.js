/** The list of a player's matches. Its address keeps the search and the page. */

import { request } from "../../lib/api.js";
import { confirm, once, toast } from "../../lib/dialogs.js";
import { byId, fill, html, icon } from "../../lib/dom.js";
import { patch } from "../../lib/patch.js";
import { counted, dayWords, signed } from "../../lib/words.js";
import { listenForFiles } from "../reviews/drop-zone.js";
import { Importer } from "../reviews/importer.js";
import { lengthWords, noteShown, rating } from "../reviews/words.js";
import { drawNotices, drawPager, editOwnNames, Loader, loadWithOwnTables } from "./frame.js";
import { dateWords, NAMES, queryText } from "./words.js";

/** @import {MatchLine, MatchList} from "../../lib/api-types.js" */

const TYPING_MS = 250;
const RESULTS = { won: "Won", lost: "Lost", neither: "" };

const [text, result] = ["text", "result"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const given = new URLSearchParams(location.search);
[text.value, result.value] = [given.get("text") ?? "", given.get("result") ?? ""];
let page = Number(given.get("page")) || 1;
let typing = 0;

const query = () =>
  queryText(
    Object.fromEntries(
      Object.entries({ text: text.value.trim(), result: result.value, page }).filter(([, value]) => value),
    ),
  );
/** @type {Loader<MatchList>} */
const loader = new Loader(() => `/me/matches?${query()}`, show);
const importer = new Importer(() => loader.loadSoon());

/** @param {number} to */
function turnTo(to) {
  page = to;
  history.replaceState(history.state, "", `?${query()}`);
  return loader.load();
}

/** His own first. @param {MatchLine} match */
const inOwnOrder = ({ players, played_as }) =>
  players
    .map((_, index) => index)
    .sort((one, other) => Number(played_as.includes(other)) - Number(played_as.includes(one)));

/** @param {MatchLine} match */
const titleOf = (match) =>
  inOwnOrder(match)
    .map((index) => match.players[index])
    .join(match.players.length > 2 ? ", " : " v ");

/** @param {MatchLine} match */
function askToDelete(match) {
  const stays = match.table
    ? "The table keeps its review."
    : "Its address stops working, unless somebody else has it on his list.";
  const remove = () => request("DELETE", `/reviews/${match.id}/me`).then(() => loader.load());
  confirm(
    "Delete this match?",
    `${titleOf(match)} leaves your season, and your notes on it are lost. ${stays}`,
    "Delete",
    remove,
    "danger",
  );
}

/** @param {MatchLine} match */
function line(match) {
  const { id, details, variant, later_variants, progress, pr, net_luck, note, tags } = match;
  const facts = [
    details.date ? dateWords(details.date) : `Added ${dayWords(match.added)}`,
    variant !== "standard" && [variant, ...later_variants].map((key) => NAMES.variant[key]).join(", "),
    lengthWords(match.length),
    match.table ? "In this room" : details.event,
  ];
  const points = inOwnOrder(match).map((index) => match.scores[index]);
  const scores = points.length === 2 && (Math.min(...points) < 0 ? signed(points[0]) : points.join("–"));
  const figures =
    progress < 1
      ? [html("span.badge", progress ? `${Math.floor(100 * progress)}% reviewed` : "Waiting")]
      : match.played_as.length
        ? [html("strong", `PR ${rating(pr)}`), html("small.soft", `Net luck ${signed(net_luck ?? 0, 1)}`)]
        : [html("span.badge", match.unclaimed ? "Side not known" : "Not yours")];
  return html(
    "li",
    { id: `match-${id}` },
    html("span.outcome", { class: `is-${match.result}` }, html("strong", RESULTS[match.result]), html("span", scores)),
    html(
      "div.match-words",
      html("a", { href: `/reviews/${id}` }, titleOf(match)),
      html("p.soft", facts.filter(Boolean).join(" · ")),
      noteShown({ text: note, tags }),
    ),
    html("div.match-figures", ...figures),
    html(
      "button.button.quiet.square",
      { "aria-label": `Delete ${titleOf(match)}`, title: "Delete", onclick: () => askToDelete(match) },
      icon("close"),
    ),
  );
}

/** @param {MatchList | null} list */
function show(list) {
  const { standing, count = 0, pages = 0, matches = [] } = list ?? {};
  if (pages && page > pages) return void turnTo(pages);
  const all = counted(standing?.listed ?? 0, "match", "matches");
  const found = count === standing?.listed ? all : `${count.toLocaleString("en")} of ${all}`;
  fill(
    byId("summary"),
    standing?.listed ? `${found}. Only you can see this list.` : "Bring your files, or finish a game in this room.",
  );
  byId("finder").hidden = !standing?.listed;
  byId("matches").hidden = !matches.length;
  drawNotices(standing, loader);
  patch(byId("matches"), ...matches.map(line));
  drawPager(page, pages, turnTo);
}

text.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => turnTo(1), TYPING_MS);
});
result.addEventListener("change", () => turnTo(1));
byId("finder").addEventListener("submit", (event) => event.preventDefault());
byId("own-names").addEventListener(
  "click",
  once(() => editOwnNames(() => loader.load())),
);
listenForFiles((files) => importer.add(files).then(() => loader.load()), toast);
loadWithOwnTables(loader);
