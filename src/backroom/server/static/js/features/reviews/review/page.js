/** The review page, whether its review comes from the room or from inside its own file. */

import { openDialog, toast } from "../../../lib/dialogs.js";
import { byId, fill, html, isForThePage, markCurrent } from "../../../lib/dom.js";
import { patch } from "../../../lib/patch.js";
import { counted, percent } from "../../../lib/words.js";
import { Inspector } from "../inspector/inspector.js";
import { StudyBoard } from "../study-board.js";
import { VARIANTS } from "../variants.js";
import { lengthWords, matchTitle, noteShown, scoreWords } from "../words.js";
import { chancesAfter, Graph } from "./graph.js";
import { gameOptions, moveLines, ratingsTable, resultWords } from "./lists.js";
import { boardStateOf, caseOf, headingOf, keepAsked, momentsOf } from "./moments.js";

/** @import {Side} from "../../../games/backgammon/board/position.js" */
/** @import {Analysis, GameReview} from "../../../lib/api-types.js" */
/** @import {Child} from "../../../lib/dom.js" */
/** @import {Case} from "../inspector/inspector.js" */
/** @import {Question, Subject} from "../links.js" */
/** @import {Summary} from "../words.js" */
/** @import {Notes} from "./notes.js" */
/** @import {Moment} from "./moments.js" */

/** @typedef {GameReview & {moments: Moment[]}} Loaded */
/**
 * @typedef {object} Source
 * @property {(place: number) => Promise<GameReview>} game Resolves once that game is reviewed.
 * @property {((question: Question) => Promise<Analysis>) | null} ask
 * @property {(subject: Subject, mover: Side, length: number) => Child[]} links
 * @property {Child[]} tools
 * @property {Notes} [notes] The reader's own. Without them, the file's comments are shown.
 * @property {(place: number, game: GameReview, moment: Moment, reload: () => Promise<unknown>) => Pick<Case, "ask" | "answered">} [keeping]
 *   How a moment's deeper searches and rollouts are kept, if they are.
 */

export class ReviewPage {
  #place = 0;
  #at = 0;
  /** Of the action that is shown; none at the end of a game. @type {number | undefined} */
  #index;
  /** @type {Loaded | null} */
  #game = null;
  /** @type {Map<number, Promise<Loaded>>} */
  #games = new Map();
  /** The second looks that each game waited for at the last update. @type {number[]} */
  #looksDue = [];
  #board = new StudyBoard(byId("board"));
  #graph = new Graph(byId("graph"), (at) => this.#goTo(at));
  #chooser = /** @type {HTMLSelectElement} */ (byId("games"));

  /** @param {Summary} summary @param {Source} source */
  constructor(summary, source) {
    this.summary = summary;
    this.source = source;
    this.inspector = new Inspector(byId("inspector"), source.ask, (chosen, made) =>
      this.#board.point(this.#game?.moments[this.#at]?.mover ?? 0, chosen, made),
    );
    this.#listen();
    const [place = 0, index = 0] = location.hash.match(/\d+/g)?.map(Number) ?? [];
    this.#open(Math.min(place, summary.games.length - 1), (moments) =>
      moments.findIndex((each) => each.index >= index),
    );
  }

  /** @param {Summary} summary */
  update(summary) {
    this.summary = summary;
    const { details, length, players, games, warnings, progress } = summary;
    const variants = new Set(games.map(({ variant }) => VARIANTS[variant].name));
    const score = players.length === 2 && scoreWords(players);
    const facts = [[...variants].join(", "), lengthWords(length), score, details.event, details.date];
    const showWarnings = () => openDialog("Warnings", ...warnings.map((warning) => html("p", warning)));
    document.title = `${matchTitle(summary)} · Review`;
    fill(byId("title"), matchTitle(summary));
    fill(
      byId("facts"),
      [...facts, progress < 1 && `${Math.floor(100 * progress)}% reviewed`].filter(Boolean).join(" · "),
    );
    fill(byId("ratings"), ratingsTable(summary, games[this.#place]));
    if (document.activeElement !== this.#chooser) fill(this.#chooser, ...gameOptions(summary, this.#place));
    if (progress) byId("progress").setAttribute("value", String(progress));
    byId("review").dataset.progress = String(progress);
    this.#followSecondLooks(summary.second_looks ?? []);
    if (byId("tools").childElementCount) return;
    fill(
      byId("tools"),
      warnings.length > 0 &&
        html("button.button.quiet.danger", { onclick: showWarnings }, counted(warnings.length, "warning")),
      html("button.button.quiet", { title: "Turn the board (F)", onclick: () => this.#board.flip() }, "Flip"),
      ...this.source.tools,
    );
  }

  /** The reader's side in this game, or White if he did not play in it. @returns {Side} */
  get #ownSide() {
    const { games, played_as = [] } = this.summary;
    const own = games[this.#place].players.findIndex((each) => played_as.includes(each));
    return Math.max(own, 0);
  }

  /** Turns the board and the graph to the reader's side. */
  faceReader() {
    this.#board.restyle({ near: this.#ownSide });
    if (this.#game && this.#board.scene) this.#showChances(this.#game);
  }

  /** Its line stays when they are done, so that the page does not jump. @param {number[]} due */
  #followSecondLooks(due) {
    const changed = [...this.#games.keys()].filter((place) => due[place] !== this.#looksDue[place]);
    this.#looksDue = due;
    for (const place of changed) this.#reload(place).catch(toast);
    const left = due.reduce((sum, count) => sum + count, 0);
    if (left) byId("second-looks").hidden = false;
    const words = left ? `Looking again, deeper, at ${counted(left, "marked decision")}…` : "The deeper look is done.";
    fill(byId("second-looks"), words);
  }

  /** Takes in a game's new judgements, and leaves the reader where he is. @param {number} place */
  async #reload(place) {
    const loading = this.#load(place);
    const reloading = loading.then(async (older) => {
      const game = await this.source.game(place);
      const moments = momentsOf(game);
      keepAsked(older.moments, moments);
      return Object.assign(older, game, { moments });
    });
    this.#games.set(
      place,
      reloading.catch(() => loading),
    );
    if ((await reloading) === this.#game) this.#refresh();
  }

  /** A deeper look may have made a moment of a choice not to double, so the reader's is found again by its action. */
  #refresh() {
    if (!this.#game) return;
    const [lines, list] = [this.#moveLines(this.#game), byId("moves")];
    if (lines.length === list.childElementCount)
      lines.forEach((line, at) => patch(list.children[at], ...line.children));
    else {
      const at = this.#game.moments.findIndex(({ index }) => index === this.#index);
      this.#at = at < 0 ? this.#game.moments.length : at;
      fill(list, ...lines);
      markCurrent(list, lines[this.#at]);
    }
    this.#showMoment(this.#game, "refresh");
  }

  /** @param {Moment} moment */
  #noteOn({ index, action }) {
    return this.source.notes?.on([this.#place, index]) ?? (action.comment ? { text: action.comment, tags: [] } : null);
  }

  /** @param {Moment} moment */
  #noteParts(moment) {
    const [{ notes }, note] = [this.source, this.#noteOn(moment)];
    const onclick = () => notes?.edit([this.#place, moment.index], () => this.#refresh());
    const button = notes && html("button.button.quiet", { id: "note", onclick }, note ? "Edit note" : "Add a note");
    return [note && noteShown(note), button];
  }

  /** @param {Loaded} loaded */
  #moveLines({ game, moments }) {
    return moveLines(
      this.summary,
      game,
      moments,
      (at) => this.#goTo(at),
      (moment) => this.#noteOn(moment),
    );
  }

  #listen() {
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowUp: () => this.#seekMistake(-1),
      ArrowDown: () => this.#seekMistake(1),
      Home: () => this.#goTo(0),
      End: () => this.#goTo(Infinity),
      PageUp: () => this.#open(this.#place - 1),
      PageDown: () => this.#open(this.#place + 1),
      f: () => this.#board.flip(),
    };
    const buttons = {
      before: "ArrowLeft",
      next: "ArrowRight",
      "mistake-before": "ArrowUp",
      "mistake-next": "ArrowDown",
    };
    for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
    this.#chooser.addEventListener("change", () => this.#open(this.#chooser.selectedIndex));
    addEventListener("keydown", (event) => {
      if (!keys[event.key] || !isForThePage(event)) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  /** @param {number} place */
  #load(place) {
    const loading =
      this.#games.get(place) ?? this.source.game(place).then((game) => ({ ...game, moments: momentsOf(game) }));
    this.#games.set(place, loading);
    loading.catch(() => this.#games.delete(place));
    return loading;
  }

  /** @param {number} place @param {(moments: Moment[]) => number} choose Where in the game to begin. */
  async #open(place, choose = () => 0) {
    if (!this.summary.games[place]) return;
    [this.#place, this.#game] = [place, null];
    const { number } = this.summary.games[place];
    this.update(this.summary);
    this.#chooser.selectedIndex = place;
    fill(byId("waiting-words"), `Reviewing game ${number}…`);
    byId("review").ariaBusy = String(!this.#board.scene || !this.summary.reviewed.includes(place));
    const game = await this.#load(place).catch(toast);
    if (!game || place !== this.#place) return;
    this.#game = game;
    if (!this.#board.scene) this.faceReader();
    fill(byId("moves"), ...this.#moveLines(game));
    byId("review").ariaBusy = "false";
    this.#goTo(choose(game.moments));
  }

  /** @param {number} way */
  #step(way) {
    const at = this.#at + way;
    if (!this.#game || (at >= 0 && at <= this.#game.moments.length)) return this.#goTo(at);
    return this.#open(this.#place + way, (moments) => (way > 0 ? 0 : moments.length));
  }

  /** Looks on through the games that are reviewed. @param {number} way */
  async #seekMistake(way) {
    const [from, at] = [this.#place, this.#at];
    let place = from;
    for (; this.summary.reviewed.includes(place); place += way) {
      const { moments } = await this.#load(place);
      const ahead = moments.flatMap(({ found }, order) =>
        found.mark && (place !== from || way * (order - at) > 0) ? order : [],
      );
      const nearest = ahead.at(way > 0 ? 0 : -1);
      if (nearest !== undefined) return place === from ? this.#goTo(nearest) : this.#open(place, () => nearest);
    }
    const unreviewed = this.summary.games[place];
    if (unreviewed) toast(`Game ${unreviewed.number} is still being reviewed.`);
    else toast(`There is no ${way > 0 ? "later" : "earlier"} mistake.`);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    if (!this.#game) return;
    const { game, moments } = this.#game;
    const at = (this.#at = Math.max(0, Math.min(wanted, moments.length)));
    const moment = moments.at(at);
    this.#index = moment?.index;
    this.#board.display(boardStateOf(game, moment));
    markCurrent(byId("moves"), /** @type {HTMLElement} */ (byId("moves").children[at]));
    history.replaceState(history.state, "", `#${this.#place}-${moment?.index ?? game.actions.length - 1}`);
    this.#showMoment(this.#game, "show");
    const heading = byId("inspector").querySelector(".inspector-heading")?.children ?? [];
    fill(
      byId("spoken"),
      [...heading]
        .filter(({ id }) => id !== "note")
        .map((part) => part.textContent)
        .join(". "),
    );
  }

  /** @param {Loaded} loaded @param {"show" | "refresh"} how */
  #showMoment(loaded, how) {
    const { game, moments } = loaded;
    const moment = moments.at(this.#at);
    fill(byId("standing"), ...this.#board.pipLine(html("span.soft", game.crawford ? "pips · Crawford" : "pips")));
    this.#showChances(loaded);
    if (!moment) return this.inspector.say(html("h2", { id: "deed" }, resultWords(this.summary, game)));
    const heading = () => [
      ...headingOf(moment, this.summary.players[moment.action.player].name, this.#looksDue[this.#place] > 0),
      ...this.#noteParts(moment),
    ];
    const known = caseOf(game, moment);
    if (!known) return this.inspector.say(...heading());
    const place = this.#place;
    const keeping = this.source.keeping?.(place, loaded, moment, () => this.#reload(place));
    const links = () => this.source.links(known.subject, moment.mover, this.summary.length);
    this.inspector[how]({ ...known, ...keeping, heading, links });
  }

  /** @param {Loaded} loaded */
  #showChances({ game, moments }) {
    const [at, side] = [this.#at, this.#ownSide];
    const chances = chancesAfter(moments, side)[Math.min(at, moments.length - 1)] ?? { game: 0.5 };
    const { name } = this.summary.players[game.players[side]];
    this.#graph.show(moments, at, side);
    fill(
      byId("graph-caption"),
      html("span", `${name}'s chances`),
      html("span", `Game ${percent(chances.game)}`),
      chances.match !== undefined && html("span.match", `Match ${percent(chances.match)}`),
    );
  }
}
