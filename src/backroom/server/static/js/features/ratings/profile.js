/** A player's page. Choosing one of his games narrows everything to it, and the address keeps the choice. */

import { request } from "../../lib/api.js";
import { catalogue, gameName } from "../../lib/catalogue.js";
import { toast } from "../../lib/dialogs.js";
import { byId, fill, html, svg } from "../../lib/dom.js";
import { nameplate, ratingMark } from "../../lib/nameplate.js";
import { counted, dayWords, titled } from "../../lib/words.js";
import { luck } from "./dice.js";
import { pastGame } from "./past-game.js";
import { Trend } from "./trend.js";

/** @import {Career, History, Profile, TournamentListing, WinsAndLosses} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** @param {WinsAndLosses} record */
const recordWords = ({ won, lost, drawn }) => `${won} won, ${lost} lost${drawn ? `, ${drawn} level` : ""}`;

/** @param {Child} opponent @param {WinsAndLosses} record */
function line(opponent, record) {
  const { won, lost, drawn } = record;
  const bar = svg(
    "svg",
    { viewBox: `0 0 ${won + drawn + lost} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect.wins", { width: won, height: 1 }),
    svg("rect.losses", { x: won + drawn, width: lost, height: 1 }),
  );
  return html("li", opponent, html("span.soft.aside", recordWords(record)), bar);
}

/** @param {Profile} profile @param {string | undefined} viewer */
function rivalries({ rivals, against_you }, viewer) {
  const others = rivals.filter(({ player }) => !player || player.id !== viewer);
  return [
    ...(against_you ? [line(html("strong", "Against you"), against_you)] : []),
    ...others.map((each) =>
      line(each.player ? nameplate(each.player) : html("span", `${titled(each.bot ?? "a")} bot`), each),
    ),
  ];
}

const MOST_TOURNAMENTS = 10;

const { player = "", viewer } = byId("profile").dataset;
const chosen = new URLSearchParams(location.search).get("game");
const only = chosen ? { game: chosen } : undefined;

/** @param {string} id @param {Child[] | false} content */
function showSection(id, content) {
  byId(id).hidden = !content;
  if (content) fill(byId(id), ...content);
}

/** @param {string | null} game @param {Child} figure @param {string} remark @param {number | null} [rank] */
function careerCard(game, figure, remark, rank) {
  const link = { class: "card career", href: game ? `?game=${game}` : location.pathname };
  return html(
    "a",
    { ...link, "aria-current": game === chosen && "page" },
    html("span.eyebrow", game ? gameName(game) : "All games", rank && ` · No. ${rank}`),
    html("strong", figure),
    html("small", remark),
  );
}

/** @param {Career[]} careers */
function careerCards(careers) {
  const sum = (/** @type {"won" | "lost" | "drawn"} */ how) => careers.reduce((total, each) => total + each[how], 0);
  const all = { won: sum("won"), lost: sum("lost"), drawn: sum("drawn") };
  return [
    careerCard(null, (all.won + all.lost + all.drawn).toLocaleString("en"), recordWords(all)),
    ...careers.map((each) =>
      careerCard(each.game, each.rating ? ratingMark(each.rating) : "Unrated", recordWords(each), each.rank),
    ),
  ];
}

/** @param {Profile} profile */
function showGraphs({ game, rating_graph, pr_graph }) {
  const name = gameName(game ?? "");
  byId("ratings").hidden = !rating_graph.length;
  fill(byId("rating-title"), `${name} rating`);
  const ratings = new Trend(byId("rating-graph"), { name: "Rating", digits: 0, leastRange: 40 });
  ratings.show(rating_graph.map(({ at, rating }) => ({ at, value: rating })));

  const decisions = pr_graph.reduce((total, point) => total + point.decisions, 0);
  const mean = pr_graph.reduce((total, point) => total + point.pr * point.decisions, 0) / decisions;
  byId("prs").hidden = !pr_graph.length;
  fill(byId("pr-title"), `${name} PR`);
  fill(byId("pr-words"), `${mean.toFixed(1)} over ${counted(decisions, "reviewed decision")}. Lower is better.`);
  const prs = new Trend(byId("pr-graph"), { name: "PR", digits: 1, leastRange: 4 });
  prs.show(pr_graph.map(({ at, pr }) => ({ at, value: pr })));
}

/** @param {number} [before] @returns {Promise<History>} */
const historyBefore = (before) =>
  request(
    "GET",
    `/players/${player}/games?${new URLSearchParams({ ...only, ...(before && { before: `${before}` }) })}`,
  );

/** @param {History} page */
function addHistory(page) {
  const [list, earlier] = [byId("history"), byId("earlier")];
  list.append(...page.games.map((game) => pastGame(game, player)));
  byId("no-games").hidden = list.hasChildNodes();
  earlier.hidden = !page.more;
  earlier.onclick = async () => {
    earlier.toggleAttribute("disabled", true);
    await historyBefore(page.games.at(-1)?.id).then(addHistory, toast);
    earlier.toggleAttribute("disabled", false);
  };
}

/** @param {TournamentListing} tournament */
function entered({ id, title, stage, winners }) {
  const won = winners.some((winner) => winner.id === player);
  const label = won ? "Winner" : { "signing-up": "Entered", playing: "In play", finished: "", cancelled: "" }[stage];
  const link = html("a", { href: `/tournaments/${id}` }, html("bdi", title));
  return html("li", link, " ", label && html("span", { class: won ? "badge strong" : "badge" }, label));
}

async function load() {
  /** @type {[Profile, History, TournamentListing[], unknown]} */
  const [profile, page, tournaments] = await Promise.all([
    request("GET", `/players/${player}?${new URLSearchParams(only)}`),
    historyBefore(),
    request("GET", `/players/${player}/tournaments`),
    catalogue,
  ]);
  fill(byId("joined"), `· here since ${dayWords(profile.joined)}`);
  showSection("careers", profile.careers.length > 0 && careerCards(profile.careers));
  showGraphs(profile);
  addHistory(page);
  const rivals = rivalries(profile, viewer);
  const events = tournaments.filter(({ stage }) => stage !== "cancelled").slice(0, MOST_TOURNAMENTS);
  const list = (/** @type {string} */ title, /** @type {string} */ style, /** @type {Child[]} */ lines) =>
    lines.length > 0 && [html("h2", title), html("ul", { class: `plain-list ${style}` }, ...lines)];
  showSection("rivals", list("Head to head, in games of two sides", "rivalries", rivals));
  showSection("entered", list("Tournaments", "entered", events.map(entered)));
  showSection("dice", profile.dice.throws > 0 && luck(profile.dice));
  byId("profile").ariaBusy = "false";
}

load().catch(toast);
