/** The page of a poker table's finished hands, as this viewer saw them. The address's fragment is the hand's number. */

import { historyOf, insist } from "../../lib/api.js";
import { cardChip } from "../../lib/cards/deck.js";
import { formatChips, signedChips } from "../../lib/chips.js";
import { openDialog } from "../../lib/dialogs.js";
import { byId, classes, fill, html, markCurrent } from "../../lib/dom.js";
import { group } from "../../lib/forms.js";
import { counted } from "../../lib/words.js";
import { GAME_NAMES, nameAt, ordinal, stakesOf } from "./narration.js";
import { handsOf, Replayer } from "./replayer.js";
import { sum, wholePot } from "./scene.js";
import { stoppedEarly } from "./status.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {PokerView} from "./api-types.js" */
/** @import {Hand} from "./replayer.js" */

const id = encodeURIComponent(byId("history").dataset.table ?? "");

/** @param {Hand} hand @param {Set<number>} mine His sittings. */
function gainIn({ end }, mine) {
  const own = end.entrants.filter(({ participant }) => mine.has(participant));
  return own.length ? sum(own.map(({ stack, began }) => stack - began)) : null;
}

/** @param {Table<PokerView>} table @param {Hand[]} hands @param {Set<number>} mine @param {number} rebuys His. */
function resultWords(table, hands, mine, rebuys) {
  const [{ tournament }, { options }] = [table.view, table];
  if (!mine.size) return "";
  if (!tournament) return `Your result is ${signedChips(sum(hands.map((hand) => gainIn(hand, mine) ?? 0)))}.`;
  // A sit-and-go's stacks only decide the places, and the places pay.
  const placed = tournament.places.find(({ participant }) => mine.has(participant));
  if (!placed) return stoppedEarly(table) || "You are still in the sit-and-go.";
  if (tournament.takes_late_entries && !table.over) return `You went out ${ordinal(placed.place)}, unless more enter.`;
  const prize = placed.prize ? `, for a prize of ${formatChips(placed.prize)}` : "";
  const paid = rebuys ? `entry and ${counted(rebuys, "rebuy")}` : "entry";
  const result = ` After your ${paid}, your result is ${signedChips(placed.prize - options.entry * (1 + rebuys))}.`;
  return `You finished ${ordinal(placed.place)}${prize}.${result}`;
}

/** @param {Hand} hand @param {Set<number>} mine */
function handLink(hand, mine) {
  const { number, end } = hand;
  const gain = gainIn(hand, mine);
  const cards = end.entrants.find(({ participant }) => mine.has(participant))?.cards ?? end.board;
  const result = gain === null ? `Pot ${formatChips(wholePot(end))}` : signedChips(gain);
  return html(
    "a",
    { href: `#${number}` },
    html("span.number", `#${number}`),
    ...cards.map(cardChip),
    html("span", { class: classes("gain", (gain ?? 0) < 0 && "down") }, result),
  );
}

/** @param {number} number The hand that is open. */
function offerExports(number) {
  /** @param {string} title @param {string} path @param {string} phh */
  const links = (title, path, phh) => {
    /** @param {string} suffix @param {string} words */
    const link = (suffix, words) =>
      html("a.button", { href: `/api/tables/${id}/poker/${path}.${suffix}`, download: true }, words);
    return group(title, html("div.button-row", link(phh, "PHH"), link("txt", "PokerStars-style text")));
  };
  openDialog(
    "Export",
    links(`Hand ${number}`, `hands/${number}`, "phh"),
    links("All the hands", "hands", "phhs"),
    html("p.soft", "An export holds only the cards that you saw. Of a very long game it has the latest 1,000 hands."),
  );
}

/** @param {Table} table */
async function showHistory(table) {
  if (table.page !== "poker") throw new Error("This is not a poker table.");
  const log = await historyOf(table);
  const hands = handsOf(log);
  if (!hands.length) throw new Error("No hand has been finished here yet.");
  const mine = new Set(log.filter(({ type }) => type === "hole_cards_dealt").map(({ participant }) => participant));
  const isShared = hands.some(({ end }) => end.entrants.filter(({ participant }) => mine.has(participant)).length > 1);
  const replayer = new Replayer(table.seats.length, {
    isMe: (participant) => !isShared && mine.has(participant),
    nameOf: (participant) => nameAt(table, participant),
  });
  const rebuys = log.filter(({ type, participant }) => type === "rebought" && mine.has(participant)).length;
  const result = isShared ? "" : resultWords(table, hands, mine, rebuys);
  fill(byId("summary"), `${counted(hands.length, "hand has", "hands have")} been played. ${result}`);
  const links = hands.map((hand) => handLink(hand, mine));
  fill(byId("hands"), ...links.map((link) => html("li", link)).reverse());
  byId("history").hidden = byId("export").hidden = false;
  function openChosen() {
    const hand = hands.find(({ number }) => location.hash === `#${number}`) ?? hands[hands.length - 1];
    const { terms, rake } = hand.end;
    const game = table.options.dealers_choice && terms && GAME_NAMES[terms.variant];
    const facts = [`Hand ${hand.number}`, game, terms && stakesOf(terms), rake > 0 && `rake ${formatChips(rake)}`];
    fill(byId("hand-title"), facts.filter(Boolean).join(" · "));
    markCurrent(byId("hands"), links[hands.indexOf(hand)]);
    replayer.open(hand);
    byId("review").hidden = gainIn(hand, mine) === null;
    byId("review").setAttribute("href", `/tables/${id}/hands/review#${hand.number}`);
    byId("export").onclick = () => offerExports(hand.number);
  }
  addEventListener("hashchange", () => {
    openChosen();
    byId("felt").scrollIntoView({ block: "nearest" });
  });
  openChosen();
}

insist("GET", `/tables/${id}`)
  .then(showHistory)
  .catch((error) => fill(byId("summary"), error.message));
