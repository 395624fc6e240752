/** A sit-and-go's rising blinds on the page: the clock, the list of levels, and the sign for a break. */

import { roomTime } from "../../lib/api.js";
import { openDialog } from "../../lib/dialogs.js";
import { dataTable, fill, html } from "../../lib/dom.js";
import { durationWords } from "../../lib/terms.js";
import { counted } from "../../lib/words.js";
import { timeWords } from "../../table/clocks.js";
import { nameAt, stakesOf } from "./narration.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {Level, PokerView, Terms, Tournament} from "./api-types.js" */

const TICK_MS = 250;

/** @type {Table["timer"]} */
let timer = null;
let ticking = 0;

const timeLeft = () => (timer ? timeWords(Math.min(timer.seconds, timer.left ?? (timer.due ?? 0) - roomTime())) : "");

function tick() {
  clearTimeout(ticking);
  for (const face of document.querySelectorAll(".level-clock"))
    if (face.textContent !== timeLeft()) fill(face, timeLeft());
  if (timer?.due) ticking = setTimeout(tick, TICK_MS);
}

/** @param {Table} table */
export function setLevelClock(table) {
  timer = table.timer;
  tick();
}

/** It keeps time by itself while it is in the page. */
const clockFace = () => html("span.level-clock", { role: "timer" }, timeLeft());

/** What comes next, where the blinds go by hands. @param {Tournament} tournament */
export const nextRise = ({ hands_to_rise, next_terms, schedule }) =>
  schedule.length ? "" : `${stakesOf(next_terms)} in ${counted(hands_to_rise, "hand")}`;

/** For a button. @param {Table<PokerView>} table @param {Tournament} tournament */
export function levelLabel(table, { level, in_break }) {
  if (in_break) return in_break === "due" ? ["Break next"] : ["Break ", clockFace()];
  return table.timer ? [`Level ${level} · `, clockFace()] : [`Level ${level}`];
}

/** @param {Level} level @param {Terms} terms */
const stakesAt = ({ small_blind, big_blind, ante }, terms) =>
  stakesOf({ ...terms, small_blind, big_blind, ante, small_bet: big_blind, big_bet: 2 * big_blind });

/** @param {Table<PokerView>} table */
export function showLevels({ view: { tournament, terms } }) {
  if (!tournament) return;
  const { schedule, level, in_break } = tournament;
  /** @param {boolean} isNow @param {string} name @param {string} stakes @param {number} seconds */
  const row = (isNow, name, stakes, seconds) => {
    const time = isNow && timer ? [clockFace(), " left"] : [seconds ? durationWords(seconds) : "To the end"];
    return html("tr", { "aria-current": isNow && "true" }, html("td", name), html("td", stakes), html("td", ...time));
  };
  const rows = schedule.flatMap((each, place) => {
    const isNow = place + 1 === level;
    const own = row(isNow && !in_break, `${place + 1}`, stakesAt(each, terms), schedule[place + 1] ? each.seconds : 0);
    return each.break_after ? [own, row(isNow && Boolean(in_break), "Break", "", each.break_after)] : [own];
  });
  const heads = ["Level", terms.betting === "limit" ? "Bets" : "Blinds", "Time"];
  openDialog(
    "Levels",
    dataTable({ class: "score-sheet prize-sheet" }, heads, rows),
    html("p.soft", "A hand keeps the blinds that it began with, and a break waits for the end of the hand."),
  );
}

/** Over the felt, for as long as a break lasts. @param {Table<PokerView>} table */
export function breakSign(table) {
  const { tournament } = table.view;
  if (tournament?.in_break !== "on" || table.over || table.recess) return [];
  const awaited = table.waiting_for.map((each) => (each === table.participant ? "you" : nameAt(table, each)));
  return [
    html("strong", "Break ", clockFace()),
    html("span", `Next: ${stakesOf(tournament.next_terms)}`),
    html("span", `It ends early if all are ready. Not yet: ${awaited.join(", ")}.`),
  ];
}
