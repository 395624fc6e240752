/** A chouette: the order, each share and cube, the score sheet, and advice on the captain's board. */

import { openDialog } from "../../lib/dialogs.js";
import { html, update } from "../../lib/dom.js";
import { form, labelled } from "../../lib/forms.js";
import { counted, signed } from "../../lib/words.js";
import { tieToChoice } from "../../table/choices.js";
import { other } from "./board/position.js";
import { drawOrder, drawSheet } from "./chouette-panels.js";
import { withoutPinMarks } from "./play-words.js";
import { gameJustEnded } from "./players.js";
import { boardSteps } from "./variants.js";

/** @import {PromptView} from "../../lib/api-types.js" */
/** @import {Table} from "../../lib/api.js" */
/** @import {ChouetteView} from "./api-types.js" */
/** @import {Scene} from "./board/board.js" */
/** @import {Play} from "./board/marks.js" */
/** @import {Players} from "./players.js" */
/** @import {BoardPage, Format} from "./table.js" */
/** @import {Offer} from "./turn.js" */

/** More than two plays' arrows cannot be told apart. */
const PLAYS_DRAWN = 2;
const MOST_ADVISERS_NAMED = 2;

/** Each different suggestion with those who make it, the best supported first. @param {ChouetteView} view */
function suggestions({ advice }) {
  const choices = new Set(advice.flatMap(({ choice }) => choice ?? []));
  const all = [...choices].map((choice) => {
    const given = advice.filter((each) => each.choice === choice);
    return { choice, steps: given[0].steps, by: given.map(({ participant }) => participant) };
  });
  return all.sort((one, next) => next.by.length - one.by.length);
}

/** @param {ChouetteView} view */
const playsAdvised = (view) => suggestions(view).flatMap(({ steps }) => (steps.length ? [steps] : []));

/** @param {ChouetteView} view @returns {Play[]} */
function adviceArrows(view) {
  return playsAdvised(view)
    .slice(0, PLAYS_DRAWN)
    .map((steps, order) => ({
      side: other(view.box_side),
      steps: boardSteps(steps),
      tone: order ? "other" : undefined,
    }));
}

/** Such as "Advice: 24/13 (Cy, Di); 24/18 13/8 (Ed)". @param {Players} players @param {ChouetteView} view */
function adviceWords(players, view) {
  const lines = suggestions(view).map(({ choice, by }) => {
    const names =
      by.length > MOST_ADVISERS_NAMED ? `${by.length} partners` : by.map((one) => players.whom(one)).join(", ");
    return `${withoutPinMarks(view.board.terms.variant, choice)} (${names})`;
  });
  return lines.length ? `Advice: ${lines.join("; ")}` : undefined;
}

/** @param {BoardPage} page @param {ChouetteView} view @param {PromptView} extras @returns {Offer | null} */
function offerToAdvise({ turn, shell }, { board, advice }, extras) {
  const hasSpoken = advice.some(({ participant }) => participant === extras.participant);
  const keepSilent = () => shell.act(extras, { choice: "no-advice" });
  const pass = hasSpoken ? null : { label: "No advice", press: keepSilent };
  if (extras.guided) {
    const asking = hasSpoken ? "The captain is deciding on" : "Show the captain how to play";
    const offer = turn.offerPlay(extras, `${extras.id}@${turn.moment}`, board, asking, "Suggest");
    return turn.mover?.draft.trail.length ? offer : { ...offer, primary: pass };
  }
  const choices = extras.choices.filter(({ id }) => id.startsWith("advise:")).map((one) => turn.button(extras, one));
  return choices.length ? { words: "Advise the captain on a doublet", primary: pass, choices, overlay: {} } : null;
}

/** @implements {Format} */
export class Chouette {
  panel = html("div.sheet", { id: "sheet", tabindex: 0, role: "region", "aria-label": "Score sheet" });
  /** How often the captain has tried advice on the decision at that moment. */
  #tried = { moment: 0, count: 0 };

  /** @param {BoardPage} page */
  constructor(page) {
    this.page = page;
    this.players = page.players;
    this.shell = page.shell;
    new ResizeObserver(() => (this.panel.scrollTop = this.panel.scrollHeight)).observe(this.panel);
  }

  /** @param {Table<ChouetteView>} table @param {Scene} scene @param {number[]} acting */
  showPlayers(table, { position }, acting) {
    update(this.shell.slots.players, drawOrder(this.players, table, position, acting));
    if (update(this.panel, drawSheet(this.players, table))) this.panel.scrollTop = this.panel.scrollHeight;
  }

  /** @param {Table<ChouetteView>} table @param {Offer} usual @returns {Offer} */
  amend({ prompt, extras, view }, usual) {
    const offer = (extras && !prompt && offerToAdvise(this.page, view, extras)) || { ...usual };
    offer.overlay = { arrows: adviceArrows(view), ...offer.overlay };
    if (!view.board.offer) offer.note = adviceWords(this.players, view);
    const { mover, moment } = this.page.turn;
    if (this.#tried.moment !== moment) this.#tried = { moment, count: 0 };
    const plays = playsAdvised(view);
    if (prompt?.kind === "play" && mover && plays.length && !view.board.terms.touch_move) {
      const press = () => mover.copy(plays[this.#tried.count++ % plays.length]);
      offer.choices.unshift({ id: "follow", label: "Try advice", key: "a", repeats: true, press });
    }
    const { individual_cubes, deciding } = view;
    if (prompt?.kind === "take" && individual_cubes && deciding !== null && deciding !== prompt.participant) {
      offer.words = `${this.players.name(deciding)} doubles: take, or drop?`;
      if (view.shares.filter(({ offered }) => offered).length > 1) offer.note = "You answer each cube in turn";
    }
    if (prompt?.kind === "take" && !individual_cubes && prompt.participant === view.box) {
      const doubled = view.shares.filter(({ offered }) => offered);
      const names = doubled.map(({ participant }) => this.players.name(participant)).join(", ");
      const shares = doubled.reduce((total, { count }) => total + count, 0);
      offer.note = `Doubled for ${counted(shares, "share")}, by ${names}`;
    }
    if (prompt?.kind === "cube" && individual_cubes && prompt.participant !== view.box) {
      offer.words = `${this.players.whoseTurn(prompt)}: double your cube?`;
    }
    if (prompt?.kind === "cube" && prompt.choices.length > 2) {
      offer.choices.unshift({ id: "double-some", label: "Double some", press: () => this.#chooseCubes(prompt, view) });
    }
    return offer;
  }

  /** The box picks whose cubes to double. @param {PromptView} prompt @param {ChouetteView} view */
  #chooseCubes(prompt, { shares }) {
    const holders = prompt.choices.flatMap(({ id }) => id.match(/^double:(\d+)$/)?.[1] ?? []);
    const boxes = holders.map(() => html("input", { type: "checkbox", role: "switch" }));
    const double = async () => {
      const chosen = holders.filter((_, index) => boxes[index].checked);
      if (!chosen.length) throw new Error("Choose at least one cube.");
      dialog.close();
      this.shell.act(prompt, { choice: chosen.length === holders.length ? "double" : `double:${chosen.join(",")}` });
    };
    const label = (/** @type {number} */ holder) =>
      `${this.players.name(holder)}, to ${2 * (shares.find((share) => share.participant === holder)?.cube.value ?? 1)}`;
    const switches = holders.map((holder, index) => labelled(boxes[index], label(Number(holder)), "", "field switch"));
    const dialog = openDialog("Whose cubes?", form(double, ...switches, html("button.button.primary", "Double these")));
    tieToChoice("double", dialog);
  }

  /** @param {Table<ChouetteView>} table */
  verdict(table) {
    const { box_side, scores, order, sheet } = table.view;
    const { players } = this;
    const { narrator } = this.page.commentary;
    const ended = gameJustEnded(table);
    if (table.over) {
      const totals = [...new Set(scores.map((_, participant) => players.person(participant)))]
        .map((person) => ({ person, score: players.total(scores, person) }))
        .sort((one, next) => next.score - one.score)
        .map(({ person, score }) => `${players.who(person)}\u00a0${signed(score)}`);
      return { title: "The chouette is over", detail: `${narrator.lastWords(ended)} Totals: ${totals.join(" · ")}` };
    }
    if (!ended) return null;
    const me = table.participant ?? -1;
    const next =
      order.length > 2
        ? `Next: ${players.whom(order[0])} in the box against ${players.whom(order[1])}.`
        : "Three are needed to go on.";
    const hasPlayed = players.total(ended.gains, me) !== 0 || sheet.at(-1)?.order.includes(me);
    return {
      title: ended.winner === null ? "A draw" : `The ${ended.winner === box_side ? "box" : "team"} wins`,
      score: hasPlayed ? `${signed(players.total(ended.gains, me))} for you` : undefined,
      detail: `${narrator.result.reason}. ${next}`,
    };
  }
}
