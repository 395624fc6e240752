/** The clocks. Any number of faces may be made, and those that are in the page keep time by themselves. */

import { roomTime } from "../lib/api.js";
import { byId, classes, fill, html } from "../lib/dom.js";
import { sound } from "../lib/sound.js";

/** @import {Table} from "../lib/api.js" */

const TICK_MS = 200;
const COUNTED_FROM = 60; // seconds, where the whole time is of no interest
const SHORT_OF_TIME = 10;
/** What the room does for one who is silent, where that is no penalty. By the prompt's kind. @type {Record<string, string>} */
const ON_SILENCE = { "go-on": "starts in ", rebuy: "decide in " };

/** @type {Table | null} */
let table = null;
let timer = 0;
let warnedOf = 0;

/** Such as "4:07", "5 h 12 m" or "2 d 3 h". @param {number} seconds */
export function timeWords(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [whole / 86400, (whole / 3600) % 24, (whole / 60) % 60].map(Math.floor);
  if (days || hours) return days ? `${days} d ${hours} h` : `${hours} h ${minutes} m`;
  return `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

/** Seconds in all, and how many of them are the delay. @param {number | null | undefined} participant */
function timeLeft(participant) {
  const deadline = table?.deadlines.find((each) => each.participant === participant);
  if (!deadline) return null;
  const left = Math.max(0, Math.min(deadline.seconds, deadline.due - roomTime()));
  return { deadline, left, delay: Math.max(0, left - deadline.bank) };
}

/** @param {HTMLElement} face */
function paint(face) {
  const participant = Number(face.dataset.clock);
  const running = timeLeft(participant);
  const bank = table?.participants[participant]?.bot
    ? undefined
    : (table?.banks?.[participant] ?? (table?.options.bank_seconds || undefined));
  let [words, delay] = ["", 0];
  if (bank !== undefined) {
    words = timeWords(running?.deadline.bank ? running.left - running.delay : bank);
    delay = Math.ceil(running?.delay ?? 0);
  } else if (running && (table?.options.days_per_move || running.left <= COUNTED_FROM)) {
    words = timeWords(running.left);
  }
  const parts = [delay > 0 && html("small", { title: "The delay, before the bank runs" }, `${delay} s + `), words];
  const style = classes("clock", running && "running", running && running.left <= SHORT_OF_TIME && "short");
  if (face.className !== style) face.className = style;
  if (face.textContent !== `${delay > 0 ? `${delay} s + ` : ""}${words}`) fill(face, ...parts.filter(Boolean));
}

/** One participant's bank, or else his time to act once that matters. Empty otherwise. @param {number} participant */
export function clockFace(participant) {
  const face = html("span", { role: "timer", "data-clock": participant });
  paint(face);
  return face;
}

function tick() {
  clearTimeout(timer);
  for (const face of document.querySelectorAll("[data-clock]")) if (face instanceof HTMLElement) paint(face);
  const mine = timeLeft(table?.participant);
  const shown = mine ?? timeLeft(table?.deadlines[0]?.participant);
  const left = Math.ceil(shown?.left ?? 0);
  const outcome = (mine && ON_SILENCE[table?.prompt?.kind ?? ""]) || "";
  byId("countdown").hidden = left <= 0 || left > (table?.banks && !outcome ? SHORT_OF_TIME : COUNTED_FROM);
  byId("countdown").textContent = `${outcome}${left} s`;
  if (mine?.deadline.bank && mine.left <= SHORT_OF_TIME && warnedOf !== mine.deadline.due) {
    warnedOf = mine.deadline.due;
    sound("hurry");
  }
  if (table?.deadlines.length) timer = setTimeout(tick, TICK_MS);
}

/** The clocks follow the room, and do not wait for the stage to catch up. @param {Table} newest */
export function setClocks(newest) {
  table = newest;
  tick();
}
