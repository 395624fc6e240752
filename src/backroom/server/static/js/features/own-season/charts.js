/** The season's bars, its grid of scores, and its tables. Every figure in them is a link to its positions. */

import { dataTable, html, svg } from "../../lib/dom.js";
import { counted, signed } from "../../lib/words.js";
import { rating } from "../reviews/words.js";
import { marginWords } from "./words.js";

/** @import {Figures, MatchFigures} from "../../lib/api-types.js" */
/** @import {Link} from "./report.js" */

/** As in the report: a score of more points to go is counted with the last. */
const AWAY = [1, 2, 3, 4, 5];
const SHADES = 5;

/** Parts side by side, each a share of the whole width. @param {[style: string, share: number][]} parts */
function bar(...parts) {
  let start = 0;
  const rects = parts.map(([style, share]) =>
    svg("rect", { class: style, x: `${100 * ((start += share) - share)}%`, width: `${100 * share}%`, height: "100%" }),
  );
  return svg("svg.bar", { "aria-hidden": "true" }, ...rects);
}

/**
 * Ranked by the equity lost.
 * @param {Figures[]} rows @param {Link} link @param {(row: Figures) => string} detail
 * @param {Figures[]} among Those of which the greatest would fill its bar.
 */
export function leakBars(rows, link, detail, among = rows) {
  const most = Math.max(...among.map(({ loss }) => loss)) || 1;
  const items = rows.map((row) =>
    html(
      "li",
      html(
        "a.bar-row",
        link(row),
        html("span", html("span.bar-name", row.name), " ", html("small.soft", detail(row))),
        html("strong", row.loss.toFixed(2)),
        bar(["leak", row.loss / most]),
      ),
    ),
  );
  return html("ol.plain-list", ...items);
}

/** Wins and losses, by how the dice ran. @param {MatchFigures[]} rows @param {Link} link */
export function luckBars(rows, link) {
  const most = Math.max(...rows.map(({ matches }) => matches)) || 1;
  const items = rows.map((row) => {
    const { name, matches, won, lost, pr } = row;
    const detail = `${counted(matches, "match", "matches")}${pr === null ? "" : ` · PR ${rating(pr)}`}`;
    return html(
      "li",
      html(
        "a.bar-row",
        link(row),
        html("span", html("span.bar-name", name), " ", html("small.soft", detail)),
        html("strong", { "aria-label": `won ${won} and lost ${lost}` }, `${won}–${lost}`),
        bar(["is-won", won / most], ["is-lost", lost / most], ["neither", (matches - won - lost) / most]),
      ),
    );
  });
  return html("ol.plain-list", ...items);
}

/** @param {Figures[]} rows @param {Link} link */
export function scoreGrid(rows, link) {
  const inMatches = rows.filter(({ key }) => key !== "money");
  const most = Math.max(...inMatches.map(({ loss }) => loss)) || 1;
  const away = (/** @type {number} */ points) => (points === AWAY.length ? `${points}+` : String(points));
  /** @param {number} mine @param {number} theirs */
  const cell = (mine, theirs) => {
    const row = rows.find(({ key }) => key === `${mine}-${theirs}`);
    if (!row) return html("td");
    const about = `${row.name}: ${row.loss.toFixed(2)} lost in ${counted(row.decisions, "decision")}`;
    const shade = `shade-${Math.ceil(SHADES * Math.sqrt(row.loss / most))}`;
    const figures = [
      html("strong", row.loss.toFixed(row.loss < 100 ? 1 : 0)),
      " ",
      html("small", `PR ${rating(row.pr)}`),
    ];
    return html("td", html("a", { ...link(row), class: shade, title: about }, ...figures));
  };
  const heads = [html("td"), ...AWAY.map(away)];
  const lines = AWAY.map((mine) =>
    html("tr", html("th", { scope: "row" }, away(mine)), ...AWAY.map((theirs) => cell(mine, theirs))),
  );
  return inMatches.length > 0 && dataTable({ class: "score-grid" }, heads, lines);
}

/** @param {string} heading @param {MatchFigures[]} rows @param {Link} link @param {(row: MatchFigures) => string} name */
export function matchTable(heading, rows, link, name = (row) => row.name) {
  const heads = [heading, "Won–lost", "Net luck", "PR"];
  const lines = rows.map((row) =>
    html(
      "tr",
      html("th", { scope: "row" }, html("a", link(row), html("bdi", name(row)))),
      html("td", `${row.won}–${row.lost}`),
      html("td", signed(row.net_luck, 1)),
      html("td", html("strong", rating(row.pr)), " ", html("small.soft", marginWords(row.margin))),
    ),
  );
  return dataTable({ class: "figures" }, heads, lines);
}
