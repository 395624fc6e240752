/** A chouette: the order, each share and cube, the score sheet, and advice on the captain's board. */

import { disc } from "../board/men.js";
import { other } from "../board/position.js";
import { classes, fill, html } from "../dom.js";
import { openDialog } from "../forms.js";
import { playerCard, signed } from "../table/players.js";
import { counted, endingWords } from "./tables/narration.js";
import { TablesPage } from "./tables/page.js";
import { boardSteps } from "./tables/shapes.js";
import { gameJustEnded, sideDetails } from "./tables/standing.js";

/** @import {Prompt, Table} from "../api.js" */
/** @import {Scene} from "../board/board.js" */
/** @import {Side} from "../board/position.js" */
/** @import {Shell} from "../table/shell.js" */
/** @import {Company} from "./tables/page.js" */
/** @import {MadeStep, TablesView} from "./tables/shapes.js" */
/** @import {Offer} from "./tables/turn.js" */
/** @typedef {{participant: number, count: number, cube: {value: number, owner: Side | null}, offered: boolean}} Share */
/**
 * @typedef {object} ChouetteFields
 * @property {boolean} individual_cubes
 * @property {Side} box_side
 * @property {number} box
 * @property {number} captain
 * @property {number[]} order
 * @property {Share[]} shares
 * @property {number | null} deciding
 * @property {number[]} gains
 * @property {{participant: number, choice: string | null, steps: MadeStep[]}[]} advice
 * @property {{game: number, order: number[], gains: number[], scores: number[]}[]} sheet
 */
/** @typedef {Table<TablesView & ChouetteFields>} ChouetteTable */

/** @implements {Company} */
class Chouette {
  panel = html("div", { class: "sheet", id: "sheet", tabindex: 0, role: "region", "aria-label": "Score sheet" });
  #sheetShown = "";
  #adviceTried = 0;

  /** @param {TablesPage} page */
  constructor(page) {
    this.page = page;
    this.cast = page.cast;
    this.shell = page.shell;
  }

  /** @param {ChouetteTable} table @param {Scene} scene @param {number[]} acting */
  showPlayers(table, scene, acting) {
    const order = table.status === "waiting" ? table.participants.map((one) => one.participant) : table.view.order;
    const cards = order.map((participant, rank) => this.#card(table, scene, participant, rank, acting.includes(participant)));
    fill(this.shell.slots.players, html("ol", { class: classes("player-list crowd plain-list", order.length > 4 && "many") }, ...cards));
    this.#showSheet(table);
  }

  /** @param {ChouetteTable} table @param {Scene} scene @param {number} participant @param {number} rank @param {boolean} acting */
  #card({ view }, { position }, participant, rank, acting) {
    const inPlay = view.shares.length > 0;
    const share = view.shares.find((each) => each.participant === participant);
    const isBox = inPlay ? participant === view.box : rank === 0;
    const isCaptain = inPlay ? participant === view.captain : rank === 1;
    const side = isBox ? view.box_side : other(view.box_side);
    const out = inPlay && !isBox && !share;
    const role = isBox ? "Box" : isCaptain ? "Captain" : out ? "Out" : "Team";
    return playerCard({
      picture: disc(this.cast.colour(side)),
      name: this.cast.who(participant),
      details: [role, share && share.count > 1 && `${share.count} shares`, ...(inPlay && (isBox || isCaptain) ? sideDetails(view, position, side) : [])],
      token: share && view.board.terms.cube ? this.#cubeToken(view, share) : null,
      score: [signed((view.scores[participant] ?? 0) + (view.gains[participant] ?? 0))],
      acting,
      out,
    });
  }

  /** @param {ChouetteTable["view"]} view @param {Share} share */
  #cubeToken(view, { cube: { value, owner }, offered }) {
    const place = owner === null ? "centred" : owner === view.box_side ? "boxed" : "held";
    const words = `Cube at ${value}, ${offered ? "doubled" : { centred: "in the centre", boxed: "with the box", held: "his to turn" }[place]}`;
    return html("span", { class: `cube-token ${offered ? "offered" : place}`, role: "img", "aria-label": words, title: words }, offered ? `${2 * value}?` : value);
  }

  /** Running totals, a line for each game. @param {ChouetteTable} table */
  #showSheet({ view: { sheet, order }, participants }) {
    const players = participants.map((one) => one.participant).filter((one) => order.includes(one) || sheet.at(-1)?.order.includes(one));
    const names = players.map((one) => this.cast.who(one));
    const subject = JSON.stringify([sheet.at(-1), names]);
    if (subject === this.#sheetShown) return;
    this.#sheetShown = subject;
    const initials = (/** @type {string} */ name) => (name.includes(" ") ? name.split(" ").map((word) => [...word][0]).join("") : [...name].slice(0, 3).join(""));
    const lines = sheet.map(({ game, scores, order: ranks }) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, game),
        ...players.map((one) => html("td", { class: one === ranks[0] && "was-box" }, ranks.includes(one) ? signed(scores[one]) : "")),
      ),
    );
    const head = html("tr", {}, html("th", { scope: "col" }, "Game"), ...names.map((name) => html("th", { scope: "col", title: name }, players.length > 4 ? initials(name) : name)));
    fill(this.panel, html("table", {}, html("thead", {}, head), html("tbody", {}, ...lines)));
    this.panel.scrollTop = this.panel.scrollHeight;
  }

  /** @param {ChouetteTable} table @param {Offer} usual @returns {Offer} */
  amend(table, usual) {
    const { prompt, extras, view } = table;
    const offer = (extras && !prompt && this.#offerToAdvise(table, extras)) || { ...usual };
    const plays = [...new Map(view.advice.filter(({ steps }) => steps.length).map((advice) => [advice.choice, advice])).values()].slice(-2);
    const arrows = plays.map(({ steps }, order) => ({ side: other(view.box_side), steps: boardSteps(steps), tone: order ? /** @type {const} */ ("other") : undefined }));
    offer.overlay = { arrows, ...offer.overlay };
    const { mover } = this.page.turn;
    if (prompt?.kind === "play" && mover && plays.length && !view.board.terms.touch_move) {
      const press = () => mover.copy(plays[this.#adviceTried++ % plays.length].steps);
      offer.choices = [{ id: "follow", label: "Try advice", key: "a", repeats: true, press }, ...offer.choices];
    }
    if (prompt?.kind === "take" && view.individual_cubes && view.deciding !== null && view.deciding !== prompt.participant) {
      offer.words = `${this.cast.name(view.deciding)} doubles: take, or drop?`;
    }
    if (prompt?.kind === "cube" && prompt.choices.length > 2) {
      offer.choices = [{ id: "double-some", label: "Double some", press: () => this.#chooseCubes(prompt) }, ...offer.choices];
    }
    return offer;
  }

  /** @param {ChouetteTable} table @param {Prompt} extras @returns {Offer | null} */
  #offerToAdvise({ view: { board, advice } }, extras) {
    const { turn, moment } = this.page;
    const silence = extras.choices.find(({ id }) => id === "no-advice");
    const doublets = extras.choices.filter(({ id }) => id.startsWith("advise:")).map((choice) => turn.button(extras, choice));
    const hasSpoken = advice.some(({ participant }) => participant === extras.participant);
    const pass = { id: "no-advice", label: "No advice", press: silence && !hasSpoken ? () => this.shell.act(extras, { choice: silence.id }) : null };
    if (!extras.guided) return doublets.length ? { words: "Advise the captain on a doublet", primary: pass, choices: doublets, overlay: {} } : null;
    const offer = turn.offerPlay(extras, `${extras.id}@${moment}`, board, hasSpoken ? "The captain is deciding on" : "Show the captain how to play", "Suggest");
    return turn.mover?.draft.trail.length ? offer : { ...offer, primary: pass };
  }

  /** The box picks whose cubes to double. @param {Prompt} prompt */
  #chooseCubes(prompt) {
    const holders = prompt.choices.flatMap(({ id }) => id.match(/^double:(\d+)$/)?.[1] ?? []);
    const boxes = holders.map(() => html("input", { type: "checkbox", role: "switch" }));
    const double = () => {
      const chosen = holders.filter((_, index) => boxes[index].checked);
      dialog.close();
      if (chosen.length) this.shell.act(prompt, { choice: chosen.length === holders.length ? "double" : `double:${chosen.join(",")}` });
    };
    const dialog = openDialog(
      "Whose cubes?",
      ...holders.map((holder, index) => html("label", { class: "field switch" }, html("span", { class: "field-name" }, this.cast.name(Number(holder))), boxes[index])),
      html("button", { class: "button primary", onclick: double }, "Double these"),
    );
  }

  /** @param {ChouetteTable} table */
  verdict(table) {
    const { box_side, scores, order } = table.view;
    const ended = gameJustEnded(table);
    if (table.over) {
      const ranked = scores.map((score, participant) => ({ score, participant })).sort((one, next) => next.score - one.score);
      return { title: "The chouette is over", detail: ranked.map(({ score, participant }) => `${this.cast.who(participant)}\u00a0${signed(score)}`).join(" · ") };
    }
    if (!ended) return null;
    const gain = ended.gains[table.participant ?? -1];
    const next = order.length > 2 ? `Next, ${this.cast.whom(order[0])} in the box against ${this.cast.whom(order[1])}.` : "Three are needed to go on.";
    if (ended.winner === null) return { title: "A draw", detail: next };
    return {
      title: `The ${ended.winner === box_side ? "box" : "team"} wins`,
      score: gain === undefined ? counted(ended.points, "point") : signed(gain),
      detail: `Won ${endingWords(this.cast, ended)}. ${next}`,
    };
  }
}

/** @param {Shell} shell */
export const mount = (shell) => new TablesPage(shell, (page) => new Chouette(page));
