/** The review of a viewer's hands at a poker table. The address's fragment is the number of the hand that is open. */

import { historyOf, insist, messageOf } from "../../../lib/api.js";
import { cardChip } from "../../../lib/cards/deck.js";
import { signedChips } from "../../../lib/chips.js";
import { byId, classes, fill, html, keepingFocus, markCurrent } from "../../../lib/dom.js";
import { counted, signed } from "../../../lib/words.js";
import { GAME_NAMES, nameAt, narrate, written } from "../narration.js";
import { handsOf } from "../replayer.js";
import { advance, EMPTY_SCENE, sum } from "../scene.js";
import { decisionCard, inBlinds } from "./decision.js";
import { showWinnings } from "./graph.js";
import { styleTiles } from "./style.js";

/** @import {Table} from "../../../lib/api.js" */
/** @import {BetReview, HandResult, HandReview, PokerSitting} from "../../../lib/api-types.js" */
/** @import {PokerView} from "../api-types.js" */
/** @import {Hand} from "../replayer.js" */

const id = encodeURIComponent(byId("review").dataset.table ?? "");
const askedSeat = new URLSearchParams(location.search).get("seat") ?? "";
const seatQuery = /^\d$/.test(askedSeat) ? `seat=${askedSeat}` : "";
const MARKS = ["blunder", "error", "doubtful"];

/** Of the decisions that are marked. @param {BetReview[]} decisions */
const costOf = (decisions) => sum(decisions.map(({ mark, made }) => (mark ? (made.cost ?? 0) : 0)));

/** It has no cost and so no mark, however much was at stake. @param {BetReview} decision */
const breaksRuleOfThumb = ({ solved, made, options }) =>
  !solved && !options.some(({ move, frequency }) => frequency && move === made.move);

class ReviewPage {
  /** @type {Map<number, BetReview[]>} By the hand's number, as they come. */
  #decisions = new Map();
  #isByCost = false;
  #failure = "";

  /** @param {Table<PokerView>} table @param {PokerSitting} sitting @param {Hand[]} logged */
  constructor(table, sitting, logged) {
    this.table = table;
    this.sitting = sitting;
    this.logged = new Map(logged.map((hand) => [hand.number, hand]));
    byId("order").onclick = () => {
      this.#isByCost = !this.#isByCost;
      fill(byId("order"), this.#isByCost ? "Latest first" : "Costliest first");
      this.#drawList();
      byId("hands").scrollTop = 0;
    };
    addEventListener("hashchange", () => {
      this.#drawList();
      this.#drawHand();
      byId("story").scrollIntoView({ block: "nearest" });
    });
  }

  get #open() {
    const { hands } = this.sitting;
    return hands.find(({ number }) => location.hash === `#${number}`) ?? hands[hands.length - 1];
  }

  /** The open hand is always asked for first, and then the latest that are missing. */
  async load() {
    const missing = () =>
      [this.#open, ...this.sitting.hands.toReversed()].find(({ number }) => !this.#decisions.has(number));
    this.#drawHand();
    for (let hand = missing(); hand; hand = missing()) {
      this.#drawList();
      try {
        /** @type {HandReview[]} */
        const reviews = await insist("GET", `/tables/${id}/poker/review/decisions?through=${hand.number}&${seatQuery}`);
        const wasWaiting = !this.#decisions.has(this.#open.number);
        this.#decisions.set(hand.number, []);
        for (const { number, decisions } of reviews) this.#decisions.set(number, decisions);
        if (wasWaiting) this.#drawHand();
      } catch (error) {
        this.#failure = messageOf(error);
        this.#drawHand();
        break;
      }
    }
    this.#drawList();
  }

  /** @param {HandResult} hand */
  #blindsLost({ number, big_blind }) {
    return costOf(this.#decisions.get(number) ?? []) / big_blind;
  }

  #progress() {
    const { hands } = this.sitting;
    const done = hands.filter(({ number }) => this.#decisions.has(number)).length;
    const retry = () => {
      this.#failure = "";
      this.load();
    };
    if (this.#failure)
      return [html("span.problem", this.#failure), " ", html("button.button", { onclick: retry }, "Try again")];
    if (done < hands.length) return [`Reviewing: ${done} of ${counted(hands.length, "hand")}.`];
    const all = [...this.#decisions.values()].flat();
    const [solved, marked] = [all.filter((each) => each.solved), all.filter((each) => each.mark)];
    const unlike = all.filter(breaksRuleOfThumb).length;
    const rest = unlike ? ` By its rule of thumb, the master differs on ${counted(unlike, "decision")}.` : "";
    if (!solved.length) return [`${counted(all.length, "decision")}. None could be solved, so none has a cost.${rest}`];
    const cost = inBlinds(sum(hands.map((hand) => this.#blindsLost(hand))), 1);
    const total = marked.length
      ? `Your ${counted(marked.length, "mistake")} cost about ${cost}.`
      : "No mistake was found in those.";
    return [`${solved.length} of ${counted(all.length, "decision")} solved. ${total}${rest}`];
  }

  #drawList() {
    const hands = this.sitting.hands.toReversed();
    if (this.#isByCost) hands.sort((one, other) => this.#blindsLost(other) - this.#blindsLost(one));
    const links = hands.map((hand) => {
      const decisions = this.#decisions.get(hand.number) ?? [];
      const worst = MARKS.find((mark) => decisions.some((each) => each.mark === mark));
      return html(
        "a",
        { href: `#${hand.number}`, id: `hand-${hand.number}` },
        html("span.number", `#${hand.number}`),
        ...hand.cards.map(cardChip),
        worst && html("span", { class: `cost ${worst}` }, `cost ${inBlinds(this.#blindsLost(hand), 1)}`),
        !worst && decisions.some(breaksRuleOfThumb) && html("span.cost", "differs"),
        html("span", { class: classes("gain", hand.won < 0 && "down") }, signedChips(hand.won)),
      );
    });
    const list = byId("hands");
    const wasOpen = list.querySelector("[aria-current]")?.id;
    keepingFocus(() => fill(list, ...links.map((link) => html("li", link))));
    const current = links[hands.indexOf(this.#open)];
    if (current.id === wasOpen) current.ariaCurrent = "true";
    else markCurrent(list, current);
    fill(byId("progress"), ...this.#progress());
  }

  #drawHand() {
    const { number, cards, big_blind, all_in, expected, won } = this.#open;
    const { events = [], end = EMPTY_SCENE } = this.logged.get(number) ?? {};
    const me = end.entrants.find((entrant) => entrant.cards.includes(cards[0]))?.participant;
    const naming = {
      isMe: (/** @type {number} */ him) => him === me,
      nameOf: (/** @type {number} */ him) => nameAt(this.table, him),
    };
    const decisions = this.#decisions.get(number);
    const { tournament, options } = this.table.view;
    const forPrizes = (tournament?.prizes.filter(Boolean).length ?? 0) > 1;
    const items = [];
    let [scene, actions] = [EMPTY_SCENE, 0];
    for (const event of events) {
      scene = advance(scene, event);
      const line = narrate(event, scene, naming);
      const action = event.type === "acted" ? actions++ : -1;
      const decision = decisions?.find((each) => each.action === action);
      const kind = decision ? "own" : event.type.endsWith("board_dealt") && "street";
      if (line)
        items.push(
          html("li", { class: kind }, ...written(line), decision && decisionCard(decision, big_blind, forPrizes)),
        );
    }
    const worth = `Your all-in was worth about ${signedChips(Math.round(expected))} on average, and came to ${signedChips(won)}.`;
    const waiting = !decisions && html("li.own", this.#failure || "Reviewing this hand.");
    const game = options.dealers_choice && end.terms && html("li", `The game is ${GAME_NAMES[end.terms.variant]}`);
    fill(byId("lines"), waiting, game, ...items, all_in && html("li.street", worth));
    fill(byId("hand-title"), `Hand ${number} `, html("span.in-a-row", ...cards.map(cardChip)));
    byId("replay").setAttribute("href", `/tables/${id}/hands#${number}`);
  }
}

/** @param {Table<PokerView>} table @param {PokerSitting} sitting */
function summaryOf({ view }, { hands }) {
  const blinds = sum(hands.map(({ won, big_blind }) => won / big_blind));
  const result = `${signedChips(sum(hands.map(({ won }) => won)))}${view.tournament ? " in the sit-and-go's chips" : ""}`;
  return `Over ${counted(hands.length, "hand")}, your result is ${result}, or ${signed(blinds, 1)} big blinds (bb).`;
}

async function showReview() {
  /** @type {PokerSitting} */
  const sitting = await insist("GET", `/tables/${id}/poker/review?${seatQuery}`);
  if (!sitting.hands.length) throw new Error("You have not finished a hand here, so there is nothing to review.");
  const table = await insist("GET", `/tables/${id}`);
  const page = new ReviewPage(table, sitting, handsOf(await historyOf(table)));
  const shown = seatQuery ? Number(askedSeat) : sitting.seats[0];
  const seatLink = (/** @type {number} */ seat) =>
    html("a", { class: classes("button", seat === shown && "primary"), href: `?seat=${seat}` }, `Seat ${seat + 1}`);
  fill(byId("seats"), ...sitting.seats.map(seatLink));
  fill(byId("summary"), summaryOf(table, sitting));
  fill(byId("style"), ...styleTiles(sitting.style));
  byId("seats").hidden = !sitting.seats.length;
  byId("review").hidden = false;
  showWinnings(byId("graph"), byId("graph-key"), sitting.hands);
  const loading = page.load();
  if (location.hash) byId("story").scrollIntoView();
  await loading;
}

showReview().catch((error) => fill(byId("summary"), messageOf(error)));
