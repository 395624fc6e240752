/** Draws a season's report, for the room's page and for the one that `backroom season` writes. */

import { fill, html } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { counted, signed } from "../../lib/words.js";
import { rating } from "../reviews/words.js";
import { leakBars, luckBars, matchTable, scoreGrid } from "./charts.js";
import { PrTrend } from "./trend.js";
import { dateWords, marginWords } from "./words.js";

/** @import {Figures, MatchFigures, SeasonReport} from "../../lib/api-types.js" */
/** @import {Attributes, Child} from "../../lib/dom.js" */

/** @typedef {(figures: Pick<Figures, "name" | "search">) => Attributes} Link Gives the attributes of a link to a figure's positions. */

const ROWS_AT_FIRST = 7;
const FEWEST_MONTHS = 4;
/** In each half. A few rare blunders make most of a PR, so the margin of fewer decisions is too narrow. */
const FEWEST_TO_COMPARE = 100;
const EVERYTHING = { name: "All decisions", search: {} };

/** @param {SeasonReport} report */
export const summaryOf = ({ matches, decisions }) =>
  `${counted(matches, "match", "matches")} and ${counted(decisions, "decision")}. Press any figure to see its positions.`;

/** @param {Figures} row */
const withPr = ({ decisions, pr }) => `${counted(decisions, "decision")} · PR ${rating(pr)}`;

/** @param {string} id @param {string} title @param {string} about @param {Child[]} content */
const panel = (id, title, about, ...content) =>
  html("section.card.panel", { id }, html("h3", title), about !== "" && html("p.soft", about), ...content);

/** Whether the later half of the decisions differs from the earlier by more than chance would. @param {MatchFigures[]} halves */
function progressOf([earlier, later]) {
  if (later?.pr == null || later.margin === null || earlier.pr === null || earlier.margin === null) return null;
  if (Math.min(earlier.decisions, later.decisions) < FEWEST_TO_COMPARE) return null;
  const change = later.pr - earlier.pr;
  const isClear = Math.abs(change) > Math.hypot(earlier.margin, later.margin);
  return {
    later,
    verdict: !isClear ? "Too close to say" : change < 0 ? "Yes" : "No, worse",
    words: `PR ${rating(later.pr)} since ${dateWords(String(later.search.since))}, and ${rating(earlier.pr)} before`,
  };
}

export class ReportView {
  #trend = new PrTrend();
  /** The lists that the reader has opened in full. @type {Set<string>} */
  #opened = new Set();
  /** @type {"months" | "matches" | null} */
  #period = null;

  /** @param {HTMLElement} element @param {Link} link */
  constructor(element, link) {
    this.element = element;
    this.link = link;
  }

  /** @param {SeasonReport} report */
  show(report) {
    const { link } = this;
    const money = report.by_score.filter(({ key }) => key === "money");
    const ideas = report.by_idea.filter(({ key }) => key !== "cube" && key !== "other");
    /** @param {string} id @param {string} heading @param {MatchFigures[]} rows @param {(row: MatchFigures) => string} [name] */
    const table = (id, heading, rows, name) =>
      panel(
        id,
        `By ${heading.toLowerCase()}`,
        "",
        this.#some(id, rows, (some) => matchTable(heading, some, link, name)),
      );
    /** @param {string} id @param {Figures[]} rows @param {(row: Figures) => string} detail */
    const bars = (id, rows, detail) => this.#some(id, rows, (some) => leakBars(some, link, detail));
    fill(
      this.element,
      this.#tiles(report),
      this.#overTime(report),
      html(
        "header",
        html("h2", "Where you lose"),
        html("p.soft", "Each figure is equity lost, and the greatest comes first."),
      ),
      html(
        "div.panels",
        panel("by-kind", "By kind of position", "", leakBars(report.by_kind, link, withPr)),
        panel(
          "by-idea",
          "By the coach's idea",
          ideas.length ? "" : "The coach has found no mistake in your plays to explain.",
          bars("ideas", ideas, ({ decisions }) => counted(decisions, "mistake")),
        ),
        panel(
          "cube-errors",
          "By cube error",
          "",
          leakBars(report.cube_errors, link, ({ decisions }) => counted(decisions, "time")),
        ),
        panel(
          "by-score",
          "By score",
          money.length < report.by_score.length
            ? "Points needed: yours down the side, and your opponent's across."
            : "",
          scoreGrid(report.by_score, link),
          leakBars(money, link, withPr, report.by_score),
        ),
        report.by_variant.length > 1 && panel("by-variant", "By game", "", bars("games", report.by_variant, withPr)),
      ),
      html(
        "header",
        html("h2", "Results and luck"),
        html("p.soft", "Net luck is what the dice gave you, less what they gave your opponent, in equity."),
      ),
      html(
        "div.panels",
        panel("by-luck", "Won and lost, by how the dice ran", "", luckBars(report.by_luck, link)),
        table("by-month", "Month", [...report.by_month].reverse(), ({ key, name }) => (key ? dateWords(key) : name)),
        table("by-opponent", "Opponent", report.by_opponent),
        table("by-event", "Event", report.by_event),
        table("by-length", "Length", report.by_length),
      ),
    );
  }

  /** @param {SeasonReport} report */
  #tiles({ pr, margin, by_task, matches, won, lost, luck, net_luck, halves, against_self, with_other_variants }) {
    /** @param {string} id @param {Parameters<Link>[0]} figures @param {string} label @param {Child[]} figure @param {string} detail */
    const tile = (id, figures, label, figure, detail) =>
      html(
        "a.card.tile",
        { ...this.link(figures), id },
        html("span.eyebrow", label),
        html("strong", ...figure),
        html("small.soft", detail),
      );
    const tasks = by_task.map((each) => `${each.name} ${rating(each.pr)}`).join(" · ");
    const progress = progressOf(halves);
    const ofWhole = with_other_variants ? "Of whole matches, with their other games. " : "";
    const unsettled = matches - won - lost - against_self;
    const others = [
      unsettled && `${unsettled} unfinished or level`,
      against_self && `${against_self} against yourself`,
    ];
    return html(
      "div.tiles",
      tile("pr", EVERYTHING, "PR", [rating(pr), " ", html("small", marginWords(margin))], tasks),
      tile(
        "progress",
        progress?.later ?? EVERYTHING,
        "Getting better?",
        [html("span.in-words", progress?.verdict ?? "Too soon to say")],
        progress?.words ??
          (halves.length
            ? `It takes ${FEWEST_TO_COMPARE} earlier decisions, and as many later`
            : "It takes matches from different days"),
      ),
      tile(
        "results",
        EVERYTHING,
        "Won–lost",
        [`${won}–${lost}`],
        ofWhole + (others.filter(Boolean).join(" · ") || counted(matches, "match", "matches")),
      ),
      tile(
        "luck",
        EVERYTHING,
        "Net luck",
        [signed(net_luck, 1)],
        `${ofWhole}Yours ${signed(luck, 1)} · theirs ${signed(luck - net_luck, 1)}`,
      ),
    );
  }

  /** @param {SeasonReport} report */
  #overTime({ by_month, latest }) {
    const months = by_month.filter(({ key }) => key);
    const undated = by_month.find(({ key }) => !key)?.matches ?? 0;
    const isInOrder = months.length > 0;
    const aboutUndated = isInOrder
      ? `This leaves out ${counted(undated, "match", "matches")} with no date.`
      : "No match has a date, so these are in no order of time.";
    const points = {
      months: months.map((figures) => ({ figures, label: dateWords(figures.key), tick: dateWords(figures.key) })),
      matches: latest.map((figures, index) => ({ figures, label: figures.name, tick: String(index + 1) })),
    };
    const period = (months.length && this.#period) || (months.length >= FEWEST_MONTHS ? "months" : "matches");
    /** @type {import("../../lib/forms.js").Field} */
    const field = {
      label: "Show",
      choices: [
        ["months", "Months"],
        ["matches", "Latest matches"],
      ],
    };
    const choose = (/** @type {any} */ chosen) =>
      this.#trend.show(points[(this.#period = /** @type {keyof typeof points} */ (chosen))], this.link);
    this.#trend.show(points[period], this.link);
    return html(
      "section.card.panel",
      { id: "over-time", class: !isInOrder && "is-unordered" },
      html(
        "div.panel-head",
        html("h2", isInOrder ? "PR over time" : "PR by match"),
        isInOrder && control("period", field, period, choose),
      ),
      this.#trend.element,
      html(
        "p.soft",
        "Lower is better. The band is how far each figure could be out by chance: 19 times in 20, no further.",
        undated > 0 && ` ${aboutUndated}`,
      ),
    );
  }

  /** A long list, of which the reader sees the top until he asks for more. @template Row @param {string} id @param {Row[]} rows @param {(rows: Row[]) => Child} draw */
  #some(id, rows, draw) {
    if (rows.length <= ROWS_AT_FIRST + 1 || this.#opened.has(id)) return draw(rows);
    const open = () => {
      this.#opened.add(id);
      fill(list, draw(rows));
    };
    const more = html(
      "button.button.quiet.show-all",
      { onclick: open },
      `Show all ${rows.length.toLocaleString("en")}`,
    );
    const list = html("div", draw(rows.slice(0, ROWS_AT_FIRST)), more);
    return list;
  }
}
