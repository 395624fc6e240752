/** A deck of the player's own decisions. A card that he gets right comes back in days, and a wrong one in minutes. */

import { roomTime } from "../../lib/api.js";
import { byId, fill, html } from "../../lib/dom.js";
import { counted, momentWords } from "../../lib/words.js";
import { ExercisePage } from "./exercise.js";

/** @import {CardVerdict, DeckQueue} from "../../lib/api-types.js" */

const page = new ExercisePage();
const path = `/learn/decks/${encodeURIComponent(byId("table").dataset.deck ?? "")}`;

/** @param {number} waiting @param {number} learned */
const showTally = (waiting, learned) =>
  fill(byId("tally"), waiting + learned > 0 && `${waiting} to go · ${learned} put right`);

/** @param {boolean} gather Whether to look for new cards. @returns {Promise<DeckQueue>} */
async function fetchQueue(gather) {
  const queue = await page.fetch("GET", `${path}?gather=${gather}`);
  const { name, waiting, learned } = queue.deck;
  fill(byId("subject"), name);
  showTally(waiting, learned);
  return queue;
}

/** @param {CardVerdict} verdict */
function aboutTheCard({ right, due, note, source }) {
  const days = Math.max(1, Math.round((due - roomTime()) / 86_400));
  const href = source && `/reviews/${source.match}#${source.place}-${source.action}`;
  return html(
    "div.about-card",
    note !== "" && html("p.own-note", note),
    html(
      "p.soft",
      { id: "comes-back" },
      right ? `It comes back in ${counted(days, "day")}. ` : "It comes back soon. ",
      href && html("a", { href }, "See it in its match"),
    ),
  );
}

let queue = await fetchQueue(true);
while (queue.next) {
  const verdict = /** @type {CardVerdict} */ (await page.work(queue.next.question, `/learn/cards/${queue.next.id}`));
  byId("work").append(aboutTheCard(verdict));
  if (verdict.right) showTally(queue.deck.waiting - 1, queue.deck.learned + 1);
  await page.choose(verdict.right ? "Next" : "Go on: it will come back");
  queue = await fetchQueue(false);
}

const { id, next_due } = queue.deck;
const isOfBlunders = id === "blunders";
const whenEmpty = isOfBlunders
  ? "Review a game of yours, or play with the tutor, and every blunder that you made comes here."
  : "Its search finds nothing yet. It will take in whatever it finds in your later matches.";
page.rest(
  next_due ? "All put right" : isOfBlunders ? "No blunders yet" : "No cards yet",
  next_due ? `The next card comes back at ${momentWords(next_due)}.` : whenEmpty,
  "Your decks",
  "/study/decks",
);
