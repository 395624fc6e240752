/** The findings in words, and each round's workings. */

import { dieIcon } from "../board/dice.js";
import { cardChip } from "../cards/deck.js";
import { fill, html } from "../dom.js";
import { realDraws, standingOf } from "./findings.js";

/** @import {Draw, Round} from "./audit.js" */
/** @import {Findings, Receipts, Standing} from "./findings.js" */

/** @type {Record<Standing, string>} */
const STANDINGS = { yours: "After your nonce", others: "After a player's nonce", untouched: "Before any nonce" };

/** @param {number} number @param {string} noun */
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Such as "1 throw and 9 deals". @param {{throws: number, deals: number}} counts */
export const drawnInWords = ({ throws, deals }) =>
  [throws && count(throws, "throw"), deals && count(deals, "deal")].filter(Boolean).join(" and ");

/** @param {Findings} findings @returns {[string, string][]} Each with its heading. */
export function proofs({ yours, others, untouched, receipts, missingNonces }) {
  /** @type {[string, string][]} */
  const proven = [
    ["Sealed in advance", "What the room opened after each round is what it had committed to before."],
    ["Played as drawn", "Every die and card in the record is the one that the secret and the nonces give."],
  ];
  const all = yours + others + untouched;
  const share = `${yours === all ? "Every draw" : `${yours.toLocaleString("en")} of ${count(all, "draw")}`} came after one of them`;
  const kept = `The record has ${count(receipts - missingNonces, "random number")} from this browser. ${share}`;
  return yours ? [...proven, ["Stirred by you", `${kept}, so the room could not have chosen the result.`]] : proven;
}

/** @param {Findings} findings */
export function doubts({ others, untouched, receipts, missingNonces, unopenedCards, setByHand }) {
  const unkept = receipts ? "this browser has no receipt for" : "only the browsers that played have receipts for";
  return [
    missingNonces > 0 &&
      `The record lacks ${count(missingNonces, "nonce")} that this browser sent. That is right only for an action that never reached the room.`,
    untouched > 0 && `${count(untouched, "draw")} came before any player's nonce, so the room had the choice.`,
    others > 0 && `${count(others, "draw")} came after nonces that ${unkept}.`,
    setByHand && "The first dice of this resumed game were set by its options, not thrown.",
    unopenedCards > 0 && "Cards that you never saw stay sealed for good, so nothing shows that each deck was whole.",
  ].filter((doubt) => doubt !== false);
}

/** @param {Draw} draw @param {Standing} standing */
function drawItem({ dice, sides, cards = [] }, standing) {
  const faces = dice?.map((die) => (sides === 6 ? dieIcon(die) : `${die} of ${sides}`));
  const shown = faces
    ? html("span", { class: "drawn", role: "img", "aria-label": dice?.join(" and ") }, ...faces)
    : html(
        "span",
        { class: "drawn" },
        ...cards.map((card) => (card ? cardChip(card) : html("i", { title: "Sealed" }))),
      );
  const words = html("span", { class: "unseen" }, STANDINGS[standing]);
  return html("li", { class: standing, title: STANDINGS[standing] }, shown, words);
}

/** @param {Round} round @param {Receipts} receipts */
function workings(round, receipts) {
  const kept = round.nonces.filter((nonce) => receipts[round.commitment]?.includes(nonce));
  const facts = [
    ["Commitment", round.commitment],
    ["Secret", round.secret ?? "Kept, since it would show the folded hands"],
    ["Nonces", `${round.nonces.length}, of which this browser sent ${kept.length}`],
  ];
  const draws = realDraws(round).map((draw) => drawItem(draw, standingOf(draw, round, receipts)));
  return [
    html("dl", {}, ...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)])),
    html("ol", { class: "draws plain-list" }, ...draws),
  ];
}

/** A table may have thousands, so each is drawn only when it is opened. @param {Round} round @param {string} noun @param {Receipts} receipts */
export function roundItem(round, noun, receipts) {
  const body = html("div");
  const draws = realDraws(round);
  const deals = draws.filter(({ cards }) => cards).length;
  const drawn = html("span", { class: "soft" }, drawnInWords({ throws: draws.length - deals, deals }));
  const ontoggle = () => fill(body, ...workings(round, receipts));
  return html("details", { ontoggle }, html("summary", {}, `${noun} ${round.number + 1}`, drawn), body);
}
