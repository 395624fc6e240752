/** Entering a match that was played over the board. The room follows the entries, and says what can come next. */

import { failedWith, messageOf, request } from "../../../lib/api.js";
import { choiceList, confirm, once, openDialog } from "../../../lib/dialogs.js";
import { unbrokenThrows } from "../../../lib/dice.js";
import { byId, fill, html, isForThePage } from "../../../lib/dom.js";
import { ignoreSecondTap } from "../../../lib/double-tap.js";
import { requestAsPlayer } from "../../../lib/identity.js";
import { patch } from "../../../lib/patch.js";
import { counted } from "../../../lib/words.js";
import { DicePad } from "../dice-pad.js";
import { StudyBoard } from "../study-board.js";
import { diceWords, lengthWords } from "../words.js";
import { askDetails } from "./details.js";
import { aheadOf, hasMoves, keepDraft, openDraft } from "./drafts.js";
import { moveRows } from "./move-list.js";
import { PlayList } from "./play-list.js";

/** @import {Choice, NextEntry} from "../../../lib/api-types.js" */
/** @import {Draft, Entry} from "./drafts.js" */

const SLIDE_MS = 180;

let draft = openDraft();
/** @type {NextEntry | null} */
let next = null;
/** What was pressed while the room was answering. @type {(() => unknown)[]} */
const waiting = [];
const board = new StudyBoard(byId("board"));
const pad = new DicePad((dice) => inTurn(() => enter("dice", dice.join(""))));
const plays = new PlayList(
  (play) => board.point(next?.side ?? 0, play),
  (play) => isBusy() || enter("play", play),
);
const isBusy = () => byId("entry").ariaBusy === "true";

/** A throw is kept as its two digits. @param {string} entry */
const quoted = (entry) => `“${entry.replace(/^(\d)(\d)$/, "$1-$2")}”`;

/** @param {() => unknown} act */
function inTurn(act) {
  if (isBusy()) waiting.push(act);
  else act();
}

/** @param {Entry["kind"]} kind @param {string} text */
function enter(kind, text) {
  const ahead = aheadOf(draft.ahead, kind);
  follow({ ...draft, ahead: [{ kind, text }, ...ahead] }, { redone: draft.mending ? Infinity : 1, isNewEntry: true });
}

/** Sets aside the entries from this one on. @param {number} index @returns {Draft} */
function backTo(index) {
  const undone = (next?.taken ?? []).map(({ kind }, at) => ({ kind, text: draft.entries[at] })).slice(index);
  return { ...draft, entries: draft.entries.slice(0, index), ahead: [...undone, ...draft.ahead] };
}

function undo() {
  if (!pad.reset() && next?.taken.length) follow(backTo(draft.entries.length - 1));
}

/** @param {number} index */
function mend(index) {
  if (isBusy()) return;
  ignoreSecondTap();
  follow({ ...backTo(index), mending: true }).then(() => byId("question").scrollIntoView({ block: "nearest" }));
}

/** New terms can make an old entry illegal, so every one is taken up again. @param {Draft} amended */
function amend({ options, names }) {
  const mending = draft.mending || !draft.ahead.length;
  follow({ ...backTo(0), options, names, mending }, { redone: draft.entries.length });
}

/** @param {Draft} match @param {string[]} [redo] */
const bodyOf = ({ game, options, names, entries }, redo) => ({ game, options, names, entries, redo });

/**
 * Shows a draft, and keeps it once the room has accepted it.
 * @param {Draft} wanted
 * @param {object} how
 * @param {number} [how.redone] How many of the entries ahead to take up, for as long as they are legal.
 * @param {boolean} [how.isNewEntry] The first of those has just been made, so nothing changes if it is refused.
 * @param {boolean} [how.isAnother] It is a different match.
 */
async function follow(wanted, { redone = 0, isNewEntry = false, isAnother = false } = {}) {
  byId("entry").ariaBusy = "true";
  fill(byId("problem"));
  try {
    const redo = wanted.ahead.slice(0, redone).map(({ text }) => text);
    /** @type {NextEntry} */
    const answer = await requestAsPlayer("POST", "/analysis/entries", bodyOf(wanted, redo));
    const count = answer.taken.length - wanted.entries.length;
    if (isNewEntry && !count) throw new Error(answer.refusal ?? "");
    const ahead = wanted.ahead.slice(count);
    draft = {
      ...wanted,
      entries: [...wanted.entries, ...redo.slice(0, count)],
      ahead,
      mending: wanted.mending && ahead.length > 0,
    };
    keepDraft(draft, isAnother);
    draw((next = answer));
    if (answer.refusal)
      fill(byId("problem"), `The next entry, ${quoted(redo[count])}, no longer fits. ${answer.refusal}`);
  } catch (error) {
    fill(byId("problem"), messageOf(error));
    waiting.length = 0; // they were meant to follow what was refused
  }
  byId("entry").ariaBusy = "false";
  while (!isBusy() && waiting.length) waiting.shift()?.();
}

/** @param {NextEntry} state */
function question({ wanted, side, board: { stage, due } }) {
  const name = side === null ? "the starter" : draft.names[side];
  if (wanted === "opening") return `The opening throw: ${draft.names[0]}'s die, then ${draft.names[1]}'s`;
  if (wanted === "dice") return `What did ${name} throw?`;
  if (wanted === "play" && stage) return `How did ${name} play ${diceWords(stage)}?`;
  if (wanted === "choice") return due === "name" ? `Which doublet did ${name} name?` : `What did ${name} answer?`;
  return "The match is over, and ready to be reviewed";
}

/** @param {Choice[]} resignations */
function askResignation(resignations) {
  const offer = (/** @type {Choice} */ { id, label }) =>
    html(
      "button.button",
      { onclick: () => inTurn(() => enter("choice", id)) },
      `${draft.names[Number(id[0])]}: ${label.toLowerCase()}`,
    );
  openDialog("Who resigned?", choiceList(...resignations.map(offer)));
}

/** @param {NextEntry} state */
function draw(state) {
  const { wanted, choices, resignations, scores, taken } = state;
  const { terms, position, turn, stage, cube, offer, crawford } = state.board;
  const offered = cube && offer && { value: offer.value, offeredTo: state.side };
  board.display(
    { variant: terms.variant, position, mover: turn, stage, cube: cube && { ...cube, ...offered } },
    SLIDE_MS,
  );
  const score = draft.names.map((name, side) => `${name} ${scores[side]}`).join(", ");
  const facts = [
    lengthWords(Number(draft.options.length)),
    `Game ${state.game}${crawford ? " (Crawford)" : ""}`,
    score,
  ];
  const buttons = choices.map(({ id, label }) =>
    html("button.button", { "data-choice": id, onclick: once(() => isBusy() || enter("choice", id)) }, label),
  );
  const resign = html(
    "button.button.quiet",
    { id: "resign", onclick: () => askResignation(resignations) },
    "A resignation…",
  );
  fill(byId("facts"), facts.join(" · "));
  fill(byId("question"), ...unbrokenThrows(question(state)));
  fill(byId("entered"), ...moveRows(taken, mend));
  patch(byId("choices"), ...buttons, resignations.length > 0 && resign);
  const asker = wanted === "play" ? plays.elements : wanted === "opening" || wanted === "dice" ? [pad.element] : [];
  if (asker[0] !== byId("answers").firstElementChild) fill(byId("answers"), ...asker);
  for (const id of ["undo", "finish"]) byId(id).toggleAttribute("disabled", !taken.length);
  byId("redo").toggleAttribute("disabled", !draft.ahead.length);
  byId("aside").hidden = !draft.ahead.length;
  fill(
    byId("aside-words"),
    `${counted(draft.ahead.length, "later entry is", "later entries are")} kept, from ${quoted(draft.ahead[0]?.text ?? "")}.`,
  );
  byId("entry").dataset.wanted = wanted;
  if (wanted !== "play") return;
  plays.offer(state.plays);
  if (matchMedia("(hover: hover)").matches) plays.box.focus({ preventScroll: true });
}

/** @param {string} key */
function press(key) {
  if (key === "Backspace" && !(next?.wanted === "play" && plays.box.value)) undo();
  else if (next?.wanted !== "play") pad.pressKey(key);
  else if (key === "Enter") plays.confirm();
  else if (key.startsWith("Arrow")) plays.step(key === "ArrowDown" ? 1 : -1);
  else plays.type(key);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, repeat, ctrlKey, metaKey, altKey } = event;
  const isInBox = target === plays.box && !(ctrlKey || metaKey || altKey);
  const isText = key.length === 1 || (key === "Backspace" && isInBox && plays.box.value !== "");
  const isOfAPlay = ["Enter", "ArrowDown", "ArrowUp", " "].includes(key);
  if (!(isInBox || isForThePage(event)) || !(isText || isOfAPlay || key === "Backspace")) return;
  if (!isBusy() && (isInBox ? isText : isOfAPlay && next?.wanted !== "play")) return; // the browser's own
  event.preventDefault();
  if (!repeat || key.startsWith("Arrow")) inTurn(() => press(key));
}

async function review() {
  const { id } = await requestAsPlayer("POST", "/reviews/entered", bodyOf(draft));
  const earlier = draft.reviewed;
  /** Until then the earlier one is remembered, so a question that he closes is asked again. */
  function open() {
    keepDraft((draft = { ...draft, reviewed: id }), false);
    location.assign(`/reviews/${id}`);
  }
  const ownPart = (/** @type {string} */ method) =>
    request(method, `/reviews/${earlier}/me`).catch((error) => {
      if (!failedWith(error, 404)) throw error;
    });
  // Only the one who brought a review may deepen it, and only until he deletes it.
  if (!earlier || earlier === id || !(await ownPart("GET"))?.may_deepen) return open();
  async function replace() {
    await ownPart("DELETE");
    open();
  }
  openDialog(
    "Replace the earlier review?",
    html("p", "You reviewed this match before you changed it. If you keep both, your season counts it twice."),
    html("p.soft", "Replacing it loses any notes on the earlier one."),
    html(
      "div.button-row",
      html("button.button.primary", { onclick: once(replace) }, "Replace it"),
      html("button.button", { onclick: open }, "Keep both"),
    ),
  );
}

function finish() {
  if (isBusy()) return waiting.push(() => byId("finish").click());
  if (!draft.ahead.length) return review();
  const leftOut = counted(draft.ahead.length, "later entry", "later entries");
  return confirm("Review only this far?", `The review would leave out ${leftOut}.`, "Review this far", review);
}

function discardAhead() {
  const count = counted(draft.ahead.length, "later entry", "later entries");
  const discard = async () => inTurn(() => follow({ ...draft, ahead: [], mending: false }));
  confirm("Discard them?", `The match will end here, without ${count}.`, "Discard", discard, "danger");
}

function showDetails() {
  askDetails(
    draft,
    (amended) => inTurn(() => amend(amended)),
    (other) => inTurn(() => follow(other, { isAnother: true })),
  );
}

addEventListener("keydown", onKey);
board.element.addEventListener("click", (event) => {
  const place = next?.wanted === "play" ? board.geometry.placeAt(next.side ?? 0, board.spotOf(event)) : null;
  if (place !== null) plays.mention(place);
});
byId("undo").addEventListener("click", () => inTurn(undo));
byId("redo").addEventListener("click", () => inTurn(() => follow(draft, { redone: 1 })));
byId("redo-all").addEventListener(
  "click",
  once(() => inTurn(() => follow(draft, { redone: Infinity }))),
);
byId("discard").addEventListener("click", discardAhead);
byId("details").addEventListener("click", showDetails);
byId("finish").addEventListener("click", once(finish));

follow(draft);
if (!hasMoves(draft)) showDetails();
