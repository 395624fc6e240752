/** The reader's own notes and tags on a review. What he has typed and not saved waits in his browser. */

import { openDialog } from "../../../lib/dialogs.js";
import { html } from "../../../lib/dom.js";
import { form, labelled } from "../../../lib/forms.js";
import { requestAsPlayer } from "../../../lib/identity.js";
import { recall, remember } from "../../../lib/storage.js";

/** @import {Note} from "../../../lib/api-types.js" */

const LONGEST_NOTE = 10_000;
const [MOST_TAGS, LONGEST_TAG] = [12, 30];
const MOST_DRAFTS = 20;

/** @returns {[key: string, text: string, tags: string][]} */
const drafts = () => recall("note-drafts", []);

/** @param {string} key @param {[string, string] | null} typed */
function keepDraft(key, typed) {
  const others = drafts().filter(([other]) => other !== key);
  remember("note-drafts", typed ? [[key, ...typed], ...others].slice(0, MOST_DRAFTS) : others);
}

export class Notes {
  /** @param {string} review Its id. @param {Note[]} notes */
  constructor(review, notes) {
    this.review = review;
    this.kept = new Map(notes.map((note) => [String(note.at), note]));
  }

  /** @param {Note["at"]} at */
  on(at) {
    return this.kept.get(String(at));
  }

  /** @param {Note["at"]} at @param {() => void} saved */
  edit(at, saved) {
    const [key, note] = [`${this.review} ${at}`, this.on(at)];
    const [, words = note?.text, tagged = note?.tags.join(", ")] = drafts().find(([other]) => other === key) ?? [];
    /** @type {() => void} */
    const oninput = () => keepDraft(key, [text.value, tags.value]);
    const text = html("textarea", { id: "note-text", rows: 6, maxlength: LONGEST_NOTE, oninput }, words);
    const tags = html("input", { id: "note-tags", type: "text", autocapitalize: "off", value: tagged, oninput });
    const save = async () => {
      const list = tags.value.split(",").flatMap((tag) => tag.trim() || []);
      if (list.length > MOST_TAGS || list.some((tag) => tag.length > LONGEST_TAG))
        throw new Error(`Give at most ${MOST_TAGS} tags, of up to ${LONGEST_TAG} letters each.`);
      /** @type {Note} */
      const kept = await requestAsPlayer("PUT", `/reviews/${this.review}/notes`, { at, text: text.value, tags: list });
      if (kept.text || kept.tags.length) this.kept.set(String(at), kept);
      else this.kept.delete(String(at));
      keepDraft(key, null);
      dialog.close();
      saved();
    };
    const dialog = openDialog(
      at ? "Your note on this move" : "Your note on the match",
      form(
        save,
        labelled(text, "Note", "Only you can see it, and it goes into the files that you download."),
        labelled(tags, "Tags", "With commas between them. A search finds only your own decisions by them."),
        html("button.button.primary", "Save"),
      ),
    );
    text.focus();
  }
}
