/** A finished game, deal by deal, with all hands open and each decision valued. */

import { motion } from "../../lib/animation.js";
import { messageOf, request } from "../../lib/api.js";
import { cardChip, cardName } from "../../lib/cards/deck.js";
import { choiceList, openDialog } from "../../lib/dialogs.js";
import { classes, fill, html } from "../../lib/dom.js";
import { capitalised, percent, signed } from "../../lib/words.js";
import { howItEnded, narrate, whoScored } from "./narration.js";
import { teamCards } from "./panels.js";
import { advance, emptyScene } from "./scene.js";
import { isCard, shortLabel } from "./turn.js";

/** @import {DealReview as WholeReview, EuchreDecision} from "../../lib/api-types.js" */
/** @import {TableEvent} from "../../lib/api.js" */
/** @import {Felt} from "./felt.js" */
/** @import {Players} from "./players.js" */
/** @import {Scene} from "./scene.js" */

/** @typedef {Omit<WholeReview, "events"> & {events: TableEvent[]}} DealReview */
/** @typedef {{scene: Scene, scores: number[], words: string, event: TableEvent, decision?: EuchreDecision}} Step */

const STOPS = ["card_played", "deal_ended", "conceded"];

/** @param {EuchreDecision} decision @param {Players} players */
function judgement({ choice, best, mark, values, loss }, players) {
  if (choice === best) return "The best choice.";
  const better = isCard(best) ? `the ${cardName(best)}` : `“${values.find(({ id }) => id === best)?.label}”`;
  if (!mark) return `About as good as ${better}.`;
  if (players.shell.table.options.deals)
    return `${capitalised(mark)}: ${better} is worth ${loss.toFixed(2)} more points.`;
  const [hoped, had] = [best, choice].map((each) => values.find(({ id }) => id === each)?.winning_chance ?? 0);
  return `${capitalised(mark)}: ${better} wins ${percent(hoped - had)} more games.`;
}

/**
 * The figure that ranks the choices comes first. Of choices too close to tell apart the room prefers the natural one,
 * so any that is shown as level with it, or ahead, is gold too.
 * @param {EuchreDecision} decision @param {string} upCard @param {boolean} byPoints As over a fixed number of deals.
 */
function valueChips({ choice, best, values }, upCard, byPoints) {
  /** @param {EuchreDecision["values"][number]} value */
  const shown = ({ points, winning_chance }) =>
    Number(byPoints ? points.toFixed(2) : (100 * winning_chance).toFixed(1));
  const bar = shown(values.find(({ id }) => id === best) ?? values[0]);
  const chips = values.map((value) => {
    const [points, chance] = [signed(value.points, 2), percent(value.winning_chance)];
    return html(
      "li",
      { class: classes(value.id === choice && "chosen", shown(value) >= bar && "best") },
      html("span.value-name", ...shortLabel(value, upCard)),
      html("span", byPoints ? points : chance, " ", html("small", byPoints ? chance : points)),
    );
  });
  const key = byPoints ? "Expected points, and chance to win" : "Chance to win, and expected points";
  return html(
    "div",
    html("p.values-key", { "aria-hidden": "true" }, key),
    html("ul.values.plain-list", { "aria-label": `${key}, for each choice` }, ...chips),
  );
}

/** @param {DealReview} deal @param {Players} players */
function stepsOf({ events, decisions, scores }, players) {
  /** @type {Step[]} */
  const steps = [];
  let scene = emptyScene();
  events.forEach((event, index) => {
    scene = advance(scene, event);
    const decision = decisions.find((each) => each.event === index);
    const isDealt = event.type === "hand_dealt" && scene.hands.flat().every(Boolean);
    const words =
      narrate(isDealt ? events[0] : event, scene, players) || `${players.who(event.seat ?? 0)} kept the hand.`;
    if (isDealt || decision || STOPS.includes(event.type))
      steps.push({ scene, scores: event.scores ?? scores, words, event, decision });
  });
  return steps;
}

export class Review {
  /** @type {DealReview | null} */
  #deal = null;
  /** @type {Step[]} */
  #steps = [];
  #at = 0;
  #wanted = 0;
  /** @type {HTMLElement[]} */
  #lines = [];

  /** @param {Players} players @param {Felt} felt @param {string[]} summaries Of each deal. @param {() => void} close */
  constructor(players, felt, summaries, close) {
    this.players = players;
    this.felt = felt;
    this.summaries = summaries;
    this.close = close;
  }

  /** @param {number} number From 1. @param {number} at The step to begin at; -1 is the last. */
  async open(number, at = 0) {
    const { actionBar, table } = this.players.shell;
    this.#wanted = number;
    actionBar.say(`Studying deal ${number}…`, "");
    try {
      const deal = await request("GET", `/tables/${table.id}/euchre/deals/${number}`);
      if (this.#wanted !== number) return;
      [this.#deal, this.#steps] = [deal, stepsOf(deal, this.players)];
      this.#list(deal);
      this.#go(at < 0 ? this.#steps.length - 1 : at);
    } catch (error) {
      if (!this.#deal) this.close();
      actionBar.warn(messageOf(error));
    }
  }

  /** Stops waiting for any deal. */
  abandon() {
    this.#wanted = 0;
  }

  /** @param {string} key @returns {boolean} Whether it meant anything. */
  hear(key) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) this.#mover(by)?.();
    return Boolean(by);
  }

  /** What takes one step that way, into the next deal if need be. @param {number} by */
  #mover(by) {
    if (this.#steps[this.#at + by]) return () => this.#go(this.#at + by);
    const number = (this.#deal?.number ?? 0) + by;
    return this.summaries[number - 1] ? () => this.open(number, Math.min(by, 0)) : null;
  }

  /** @param {number} at */
  #go(at) {
    this.#at = at;
    this.draw(motion(250));
    const { words, decision } = this.#steps[at];
    this.players.shell.actionBar.announce(`${words} ${decision ? judgement(decision, this.players) : ""}`);
  }

  /** @param {DealReview} deal */
  #list({ number, kitty }) {
    this.#lines = this.#steps.map(({ words, decision }, index) => {
      const mark = decision?.mark && html("span", { class: `badge ${decision.mark}` }, decision.mark);
      return html("li", html("button.review-step", { onclick: () => this.#go(index) }, html("span", words), mark));
    });
    const undealt = html("p.undealt.soft", "Not dealt:", ...kitty.map(cardChip));
    const title = html("h2.eyebrow.record-title", `Deal ${number} of ${this.summaries.length}`);
    fill(this.players.shell.slots.record, title, undealt, html("ol.moves.review-steps.plain-list", ...this.#lines));
  }

  #chooseDeal() {
    const buttons = this.summaries.map((summary, index) => {
      const onclick = () => this.open(index + 1);
      return html("button.button.deal-choice", { onclick }, html("b", index + 1), summary);
    });
    const key =
      "Under each choice are the chance of winning the game and the points that it could expect from the deal, on what that player knew. The first figure ranks them. The best is gold, as is any too close to tell from it, and the one chosen is ringed.";
    openDialog("The deals", html("p.soft", key), choiceList(...buttons));
  }

  draw(duration = 0) {
    const step = this.#steps[this.#at];
    if (!step) return;
    const { scene, scores, words, event, decision } = step;
    const { players, felt } = this;
    const { actionBar, slots } = players.shell;
    const isEnd = event.type === "deal_ended";
    felt.draw(
      scene,
      {
        open: true,
        acting: this.#at && !isEnd ? [event.seat] : [],
        marked: event.card,
        sweep: scene.tricks.at(-1)?.winner,
      },
      duration,
    );
    fill(felt.panel, decision && valueChips(decision, scene.upCard ?? "", Boolean(players.shell.table.options.deals)));
    fill(slots.players, teamCards(scene, scores, players));
    players.shell.showFacts([`Review of deal ${scene.deal}`]);
    if (isEnd) actionBar.say(whoScored(event, players), howItEnded(event, scene, players));
    else actionBar.say(words, decision ? judgement(decision, players) : event.card ? "There was no choice." : "");
    actionBar.offer({ label: "Next", press: this.#mover(1), repeats: true }, [
      { id: "close", label: "Close", press: this.close },
      { id: "deals", label: "Deals", press: () => this.#chooseDeal() },
      { id: "back", label: "Back", press: this.#mover(-1), repeats: true },
    ]);
    this.#lines.forEach((line, index) => (line.ariaCurrent = String(index === this.#at)));
    this.#lines[this.#at].scrollIntoView({ block: "nearest" });
  }
}
