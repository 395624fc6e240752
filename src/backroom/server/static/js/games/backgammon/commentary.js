/** Where the narration goes: the list of moves, the action bar, a screen reader, and a banner. */

import { gameName } from "../../lib/catalogue.js";
import { formatChips, signedChips } from "../../lib/chips.js";
import { dieIcon } from "../../lib/dice.js";
import { html } from "../../lib/dom.js";
import { showRemark } from "../../table/remarks.js";
import { Narrator } from "./narration.js";
import { isCutShort, notation } from "./play-words.js";

/** @import {TableEvent} from "../../lib/api.js" */
/** @import {MoveList} from "../../table/move-list.js" */
/** @import {Played} from "./api-types.js" */
/** @import {Telling} from "./narration.js" */
/** @import {Players} from "./players.js" */

/** The line of the play that follows them shows these. */
const UNLISTED = ["thrown", "doublet_named"];
/** These do not push the last play, or the result, out of the action bar. */
const PASSING = ["thrown", "paid", "advised"];

export class Commentary {
  /** What last happened, for the action bar's second line. */
  before = "";
  /** Whether that has happened since the dice in play were thrown or passed on. */
  interrupts = false;
  /** Who won and lost how many chips, once the latest game or the match has been paid for. */
  chipsMoved = "";
  /** @type {Telling} */
  #latest = {};

  /** @param {Players} players @param {MoveList} moves */
  constructor(players, moves) {
    this.moves = moves;
    this.players = players;
    this.narrator = new Narrator(players);
  }

  /** @param {TableEvent} event */
  note(event) {
    const { type } = event;
    const { words, note } = (this.#latest = this.narrator.tell(event));
    if (type === "game_started") this.chipsMoved = "";
    if (type === "chips_paid") {
      this.chipsMoved = this.#chipsWords(/** @type {any} */ (event));
      this.#remark(this.chipsMoved && `Chips: ${this.chipsMoved}`);
    }
    if (type === "thrown" || type === "played" || type === "doublet_named") this.interrupts = false;
    if (type === "resignation_offered" || type === "captain_changed") this.interrupts = true;
    if (!words) return;
    this.before = note || (PASSING.includes(type) ? this.before : words);
    if (type === "game_started") this.#heading(event);
    else if (type === "played") this.#play(/** @type {any} */ (event));
    else if (!UNLISTED.includes(type)) this.#remark(words);
    this.#remark(note);
  }

  /** Tells the event that was last noted, as it happens. @returns {[string, string]} For the action bar. */
  announce() {
    const { words, note } = this.#latest;
    for (const sentence of [words, note]) if (sentence) this.players.shell.actionBar.announce(sentence);
    return [words || this.before, words && words !== this.before ? this.before : ""];
  }

  /** Puts it in a banner if it is easy to miss. There it lasts while play goes on, at any speed. */
  stress() {
    const { words, note, stressed } = this.#latest;
    const sentence = stressed && (note ?? words);
    if (sentence) showRemark(`${sentence}.`);
  }

  /** @param {string | false | undefined} words */
  #remark(words) {
    if (words) this.moves.add("remark", () => [words]);
  }

  /** @param {TableEvent} started */
  #heading({ number, terms, crawford }) {
    const rotates = this.players.table.game === "tavli";
    this.moves.add("heading", () => [
      `Game ${number}`,
      rotates && ` · ${gameName(terms.variant)}`,
      crawford && " · Crawford",
    ]);
  }

  /** @param {Played} played */
  #play(played) {
    const { players } = this;
    const [{ side, stage, steps }, { white }, { variant }] = [played, players, this.narrator.game.terms];
    const isPart = steps.length > 0 && isCutShort(played);
    const badge = [isPart && `${steps.length} of ${stage.steps}`, stage.kind !== "roll" && stage.kind].filter(Boolean);
    this.moves.add("play", () => {
      const colour = players.colour(side, white);
      const label = `${colour === "light" ? "White" : "Black"} ${stage.high}-${stage.low}`;
      return [
        html(
          "span.dice",
          { role: "img", "aria-label": label },
          dieIcon(stage.high, colour),
          dieIcon(stage.low, colour),
        ),
        steps.length ? notation(variant, played, players.swapsColours(white)) : html("span.remark", "No play"),
        badge.length > 0 && html("span.badge", badge.join(" · ")),
      ];
    });
  }

  /** @param {{gains: number[], rakes: number[]}} paid */
  #chipsWords({ gains, rakes }) {
    const moved = gains.flatMap((gain, one) => (gain ? [`${this.players.whom(one)}\u00a0${signedChips(gain)}`] : []));
    const rake = rakes.reduce((sum, each) => sum + each, 0);
    return `${moved.join(", ")}${rake ? `, after a rake of ${formatChips(rake)}` : ""}`;
  }
}
