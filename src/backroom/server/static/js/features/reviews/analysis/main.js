/** The analysis board. The room checks each setting and names it, and then the engine is asked about it. */

import { other } from "../../../games/backgammon/board/position.js";
import { messageOf, request, sleep } from "../../../lib/api.js";
import { clearToast, copy, toast } from "../../../lib/dialogs.js";
import { unbrokenThrows } from "../../../lib/dice.js";
import { byId, fill, html, isForThePage } from "../../../lib/dom.js";
import { patch } from "../../../lib/patch.js";
import { DicePad } from "../dice-pad.js";
import { Inspector } from "../inspector/inspector.js";
import { askEngine, openPosition, playOnButton } from "../links.js";
import { savePicture } from "../picture.js";
import { StudyBoard } from "../study-board.js";
import { diceWords, GROWING_STAKE } from "../words.js";
import { controls } from "./controls.js";
import { Editor } from "./editor.js";
import { AnalysisState, openingSetting } from "./state.js";

/** @import {PositionNamed} from "../../../lib/api-types.js" */
/** @import {Question} from "../links.js" */

const SETTLE_MS = 250;
const SLIDE_MS = 140;
const HOW_TO_FILL = "Press a tray, then the points for its men.";

const state = new AnalysisState(new URLSearchParams(location.search));
const board = new StudyBoard(byId("board"));
const inspector = new Inspector(byId("inspector"), askOnceChecked, (chosen) => board.point(state.mover, chosen));
const text = /** @type {HTMLInputElement} */ (byId("text"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));
const pad = new DicePad(setDice);
const editor = new Editor(board, () => state.facts, setMen);
/** Counts the changes, so that a late answer about an earlier one is dropped. */
let version = 0;
/** Settles once the room has checked the latest change. @type {Promise<unknown>} */
let checked = Promise.resolve();
/** The IDs of the board as it is now, once the room has given them. @type {PositionNamed | null} */
let named = null;
/** Settles once the latest pasted text is set up or refused. @type {Promise<unknown>} */
let pasting = Promise.resolve();

/** @param {Question} question */
async function askOnceChecked(question) {
  await checked;
  return askEngine(question);
}

/** @param {number[] | null} dice */
function setDice(dice) {
  Object.assign(state.setting, { dice, doubled: false });
  state.stage = null;
  pad.reset();
  changed();
}

/** @param {string} position */
function setMen(position) {
  state.position = position;
  changed(SETTLE_MS);
}

function undo() {
  state.undo();
  editor.letGo();
  changed();
}

/** @param {object} given @returns {Promise<PositionNamed>} */
const name = (given) => request("POST", "/analysis/position", { variant: state.rules.variant, ...given });

/** @param {string} label @param {() => unknown} act @param {string} [id] */
const tool = (label, act, id) => html("button.button.quiet", { id, onclick: act }, label);

/** Of the board as it is now, though the room may not yet have named that. @param {"xgid" | "gnu_id"} kind */
async function copyId(kind) {
  await pasting;
  const id = (named ?? (await name({ setting: state.setting })))[kind];
  if (!id) throw new Error("That kind of ID cannot hold this position.");
  await copy(id, `Copied ${id}`);
}

/** Among the visitor's own decisions. */
async function findAlike() {
  await Promise.all([pasting, checked]);
  const { variant } = state.rules;
  const query = { like: state.setting.position, ...(variant !== "standard" && { variant }) };
  location.assign(`/study/search?${new URLSearchParams(query)}`);
}

function drawTools() {
  const { xgid, gnu_id } = named ?? {};
  patch(
    byId("tools"),
    html("button.button.quiet", { id: "undo", onclick: undo, disabled: !state.canUndo }, "Undo"),
    tool("Starting position", () => setMen(state.facts.start)),
    tool("Empty the board", () => setMen("- | -")),
    tool("Open a file", () => chooser.click(), "open-file"),
    tool("Find like this", () => findAlike().catch(toast), "find-alike"),
    tool("Flip", () => board.flip()),
    xgid && tool("Copy XGID", () => copyId("xgid").catch(toast), "copy-xgid"),
    gnu_id && tool("Copy GNU ID", () => copyId("gnu_id").catch(toast), "copy-gnu-id"),
    tool("Save SVG", () => savePicture(board.element, "svg").catch(toast)),
    tool("Save PNG", () => savePicture(board.element, "png").catch(toast)),
  );
}

function draw() {
  const { setting, mover, facts, subject } = state;
  const offer = setting.doubled && { value: 2 * setting.cube, offeredTo: other(mover) };
  const cube =
    facts.cube && !state.cubeless && !setting.crawford
      ? { value: setting.cube, owner: state.cubeSide, ...offer }
      : null;
  board.display(
    { variant: state.rules.variant, position: state.position, mover, stage: subject.stage, cube },
    SLIDE_MS,
  );
  fill(byId("standing"), ...(state.lacksASide ? [HOW_TO_FILL] : board.pipLine(" pips ")));
  patch(byId("controls"), ...controls(state, (isTyping) => changed(isTyping ? SETTLE_MS : 0)));
  patch(
    byId("dice"),
    pad.element,
    subject.stage && tool(`Clear ${diceWords(subject.stage)}`, () => setDice(null), "no-dice"),
  );
  // Whatever is being typed there stays, unless the men have moved.
  if (text.defaultValue !== setting.position) text.value = text.defaultValue = setting.position;
}

function analyse() {
  const { subject, facts, mover } = state;
  const hasCube = facts.cube && !state.cubeless;
  const task = subject.stage
    ? `to play ${diceWords(subject.stage)}`
    : state.setting.doubled
      ? "has doubled"
      : "on roll";
  inspector.show({
    subject,
    topic: subject.stage ? "plays" : hasCube ? "cube" : "rolls",
    findings: {},
    heading: () => [
      html("h2", { id: "deed" }, ...unbrokenThrows(`${mover ? "Black" : "White"} ${task}`)),
      Boolean(state.doublingsLeft) && html("p.soft", GROWING_STAKE),
    ],
    links: () => [playOnButton(subject, state.setting.length)],
  });
}

/** @param {number} delay Milliseconds in which the visitor may well change something more. */
async function changed(delay = 0, isWhole = false) {
  const mine = ++version;
  state.record(isWhole);
  const isEmpty = state.lacksASide;
  const check = async () => {
    await sleep(delay);
    if (isEmpty) throw new Error(HOW_TO_FILL);
    const answer = mine === version && (await name({ setting: state.setting }));
    if (!answer || mine !== version) throw new Error("The board has changed since.");
    named = answer;
    history.replaceState(history.state, "", state.address);
  };
  [named, checked] = [null, check()];
  byId("analysis").ariaBusy = "true";
  draw();
  if (!isEmpty) analyse();
  const problem = await checked.then(() => "", messageOf);
  if (mine !== version) return;
  if (problem) inspector.say(html("p", { class: isEmpty ? "soft" : "problem" }, problem));
  drawTools();
  byId("analysis").ariaBusy = "false";
}

/** Position text says nothing of the dice, the cube or the score, so those stay. @param {string} pasted */
async function setUp(pasted) {
  const { setting, xgid } = await name({ text: pasted });
  const isText = pasted.split("|").length === 2; // a diagram has many bars
  if (isText || !xgid) state.setting.position = setting.position;
  else Object.assign(state, { setting, stage: null, cubeless: false });
  text.value = setting.position;
  clearToast();
  editor.letGo();
  changed(0, !isText);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (file) await openPosition(file, { variant: state.rules.variant }).catch(toast);
  chooser.value = "";
}

addEventListener("keydown", (event) => isForThePage(event) && pad.pressKey(event.key));
chooser.addEventListener("change", () => openFile(chooser.files?.[0]));
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}
byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  pasting = setUp(text.value).catch(toast);
});
text.addEventListener("focus", () => text.select());
addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text").trim();
  const isForAField = event.target instanceof HTMLInputElement && (event.target !== text || text.selectionStart !== 0);
  if (!pasted || isForAField) return;
  event.preventDefault();
  pasting = setUp(pasted).catch(toast);
});

name({ setting: state.setting })
  .then(({ setting }) => version || (state.setting = setting))
  .catch((error) => {
    toast(error);
    state.setting = openingSetting(state.rules.variant);
  })
  .then(() => changed());
