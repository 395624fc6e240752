/** The dialog that describes the match being entered, begins another, or opens or deletes an earlier one. */

import { confirm, openDialog } from "../../../lib/dialogs.js";
import { html } from "../../../lib/dom.js";
import { control, group } from "../../../lib/forms.js";
import { patch } from "../../../lib/patch.js";
import { counted } from "../../../lib/words.js";
import { lengthChoices } from "../analysis/controls.js";
import { VARIANT_CHOICES, VARIANTS } from "../variants.js";
import { lengthWords } from "../words.js";
import { deleteDraft, hasMoves, otherDrafts } from "./drafts.js";

/** @import {Field, Value} from "../../../lib/forms.js" */
/** @import {Draft} from "./drafts.js" */

/** @param {Draft} draft */
const draftWords = ({ names, options, entries, ahead }) =>
  [
    names.join(" v "),
    lengthWords(Number(options.length)),
    counted(entries.length + ahead.length, "entry", "entries"),
  ].join(" · ");

/** @param {Draft} draft @param {() => void} deleted */
function deleteButton(draft, deleted, label = "Delete") {
  const remove = async () => {
    deleteDraft(draft);
    deleted();
  };
  const words = `${draftWords(draft)}. Its entries cannot be brought back. A review of it stays.`;
  const onclick = () => confirm("Delete this match?", words, "Delete it", remove, "danger");
  return html("button.button.quiet", { onclick }, label);
}

const TAVLI_LENGTHS = [3, 5, 7];

/** @param {string} game @param {number} length */
const allowsLength = (game, length) => game !== "tavli" || TAVLI_LENGTHS.includes(length);

/** As much of what was chosen as the game allows. @param {string} game @param {Draft["options"]} chosen @returns {Draft["options"]} */
function optionsFor(game, chosen) {
  const length = allowsLength(game, Number(chosen.length)) ? chosen.length : TAVLI_LENGTHS[1];
  return !length && VARIANTS[game]?.cube ? { ...chosen } : { length };
}

/** @param {Draft} present @param {(draft: Draft) => void} amend @param {(draft: Draft) => void} open Is given another match. */
export function askDetails(present, amend, open) {
  const draft = structuredClone(present);
  const chosen = { ...draft.options };
  const fields = html("div.fields");
  /** @param {() => void} act */
  const closing = (act) => () => {
    dialog.close();
    act();
  };
  const save = html("button.button.primary", { id: "save", onclick: closing(() => amend(draft)) }, "Save");
  const beginAnother = closing(() => open({ ...draft, entries: [], ahead: [], mending: false, reviewed: undefined }));
  const begin = html(
    "button.button",
    { id: "begin", onclick: beginAnother },
    hasMoves(present) ? "Begin a new match" : "Begin",
  );
  const draw = () => {
    const { game, options, names } = draft;
    /** @param {string} name @param {Field} field @param {Value} value @param {(value: any) => unknown} set */
    const term = (name, field, value, set) =>
      control(name, field, value, (answer) => {
        set(answer);
        draft.options = optionsFor(draft.game, chosen);
        draw();
      });
    const nameFields = ["White", "Black"].map((label, side) =>
      control(`name-${side}`, { label }, names[side], (name) => (names[side] = String(name).trim() || label)),
    );
    const lengths = lengthChoices().filter(([length]) => allowsLength(game, length));
    const moneyRules =
      !options.length && VARIANTS[game]?.cube ? Object.entries({ jacoby: "Jacoby rule", beaver: "Beavers" }) : [];
    patch(
      fields,
      html("div.pair", ...nameFields),
      term(
        "game",
        { label: "Game", choices: [...VARIANT_CHOICES, ["tavli", "Tavli"]] },
        game,
        (key) => (draft.game = key),
      ),
      term("length", { label: "Playing for", choices: lengths }, options.length, (length) => (chosen.length = length)),
      ...moneyRules.map(([name, label]) => term(name, { label }, Boolean(options[name]), (on) => (chosen[name] = on))),
    );
    save.hidden = !hasMoves(present) || game !== present.game;
    begin.classList.toggle("primary", save.hidden === true);
  };
  const others = otherDrafts().map((other) => {
    const opener = html("button.button", { onclick: closing(() => open(other)) }, draftWords(other));
    /** @type {HTMLElement} */
    const row = html(
      "div.kept-match",
      opener,
      deleteButton(other, () => row.remove()),
    );
    return row;
  });
  const dialog = openDialog(
    "Match details",
    fields,
    html("div.button-row", save, begin, hasMoves(present) && deleteButton(present, beginAnother, "Delete this match")),
    others.length > 0 && group("Other matches that this browser keeps", ...others),
  );
  fields.oninput = () => dialog.setAttribute("closedby", "closerequest"); // a stray tap must not lose the terms
  draw();
}
