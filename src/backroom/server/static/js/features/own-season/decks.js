/** The list of a player's decks. */

import { request } from "../../lib/api.js";
import { confirm } from "../../lib/dialogs.js";
import { byId, fill, html } from "../../lib/dom.js";
import { counted, momentWords } from "../../lib/words.js";
import { Loader } from "./frame.js";
import { conditionsOf, queryText } from "./words.js";

/** @import {DeckView} from "../../lib/api-types.js" */
/** @import {Query} from "./words.js" */

/** @type {Loader<DeckView[]>} */
const loader = new Loader(() => "/learn/decks", show);

/** @param {DeckView} deck */
function askToDelete({ id, name }) {
  const remove = () => request("DELETE", `/learn/decks/${id}`).then(() => loader.load());
  const words = `“${name}” will be gone. A card that you have answered keeps its schedule, in case it joins another deck.`;
  confirm("Delete this deck?", words, "Delete", remove, "danger");
}

/** @param {DeckView} deck */
function card(deck) {
  const { id, name, waiting, learned, next_due } = deck;
  const search = /** @type {Query} */ (deck.search);
  const conditions =
    conditionsOf(search)
      .map(([words]) => words)
      .join(" · ") || "All your decisions";
  const rest = next_due
    ? `${learned.toLocaleString("en")} put right; the next comes back at ${momentWords(next_due)}`
    : "";
  return html(
    "li.card.deck",
    html("h2", html("bdi", name)),
    html("a.soft", { href: `/study/search?${queryText(search)}` }, conditions),
    html("p.due", html("strong", waiting.toLocaleString("en")), ` to go, of ${counted(waiting + learned, "card")}`),
    html("p.soft", rest),
    html(
      "div.button-row",
      html("a.button", { class: waiting > 0 && "primary", href: `/study/decks/${id}` }, "Drill"),
      waiting + learned > 0 && html("a.button", { href: `/api/learn/decks/${id}/anki`, download: true }, "For Anki"),
      id !== "blunders" && html("button.button.quiet.danger", { onclick: () => askToDelete(deck) }, "Delete"),
    ),
  );
}

/** @param {DeckView[] | null} decks */
function show(decks) {
  const about =
    "A card comes back just before you would forget it, and a deck takes in whatever its search finds later.";
  fill(
    byId("summary"),
    decks ? about : "Bring some matches first, and any search of your decisions can become a deck.",
  );
  fill(byId("decks"), ...(decks ?? []).map(card));
}

loader.load();
