/** The search of a player's decisions. Its address is the search. */

import { openDialog } from "../../lib/dialogs.js";
import { byId, fill, html, icon } from "../../lib/dom.js";
import { form, labelled } from "../../lib/forms.js";
import { requestAsPlayer } from "../../lib/identity.js";
import { patch } from "../../lib/patch.js";
import { counted } from "../../lib/words.js";
import { drawPager, Loader, secondLooksNotice } from "./frame.js";
import { positionCard } from "./positions.js";
import { searchFields } from "./search-fields.js";
import { conditionsOf, queryText } from "./words.js";

/** @import {DeckView, SearchResults} from "../../lib/api-types.js" */

const LONGEST_NAME = 60;

const LEAST_MISTAKE = 0.03;

const deckButton = /** @type {HTMLButtonElement} */ (byId("make-deck"));
const query = () => Object.fromEntries(new URLSearchParams(location.search));
/** @type {Loader<SearchResults>} */
const loader = new Loader(() => `/me/decisions${location.search}`, show);
/** @type {SearchResults | null} */
let results = null;

/** A field that is given as empty is cleared. @param {Record<string, string | number>} changes */
function change(changes) {
  const { page: _, ...wanted } = query();
  for (const [name, value] of Object.entries(changes))
    if (value === "") delete wanted[name];
    else wanted[name] = String(value);
  history.pushState(null, "", `?${queryText(wanted)}`);
  search();
}

function search() {
  deckButton.disabled = true;
  drawConditions();
  loader.load();
}

/** With any that an address has mangled, so that those too can be removed. */
function allConditions() {
  const { page: _page, order: _order, ...given } = query();
  const conditions = conditionsOf(given);
  for (const [name, value] of Object.entries(given))
    if (!conditions.some(([, names]) => names.includes(name))) conditions.push([`${name}: ${value}`, [name]]);
  return conditions;
}

function drawConditions() {
  const chips = allConditions().map(([words, names]) => {
    const onclick = () => change(Object.fromEntries(names.map((name) => [name, ""])));
    return html("button.button.chip", { "aria-label": `Remove: ${words}`, onclick }, html("bdi", words), icon("close"));
  });
  fill(byId("chips"), ...chips);
  patch(byId("fields"), ...searchFields(query(), results?.tags ?? [], (name, value) => change({ [name]: value })));
}

/** @param {SearchResults | null} answer */
function show(answer) {
  results = answer;
  const { count = 0, loss = 0, pages = 0, positions = [] } = answer ?? {};
  const found = `${query().like ? "The nearest " : ""}${counted(count, "decision")}, which lost ${loss.toFixed(2)} in all.`;
  fill(
    byId("summary"),
    count
      ? `${found} You are White, and the best play is in gold.`
      : answer
        ? "No decision of yours fits this search."
        : "Bring some matches, and you can search your decisions here.",
  );
  const cards = positions.map((each) =>
    positionCard(each, `/reviews/${each.address.match}#${each.address.place}-${each.address.action}`),
  );
  fill(byId("notices"), secondLooksNotice(answer?.second_looks ?? 0));
  fill(byId("positions"), ...cards);
  drawConditions();
  drawPager(Number(query().page ?? 1), pages, (page) => change({ page }));
  deckButton.disabled = !count;
}

/** A deck is for mistakes, unless he says otherwise or has chosen the decisions himself. */
function askForDeck() {
  if (!results) return;
  const { search } = results;
  const suggested =
    conditionsOf(query())
      .map(([words]) => words)
      .join(", ") || "All my decisions";
  const name = html("input", {
    id: "deck-name",
    type: "text",
    maxlength: LONGEST_NAME,
    value: suggested.slice(0, LONGEST_NAME),
  });
  const isOpen = search.loss_from === undefined && search.loss_to === undefined && !search.like;
  const mistakes = html("input", {
    id: "only-mistakes",
    type: "checkbox",
    role: "switch",
    checked: isOpen && !search.tag,
  });
  const onlyMistakes = labelled(mistakes, "Only mistakes", `Those that lost ${LEAST_MISTAKE} or more`, "field switch");
  const narrowed = new URLSearchParams([...new URLSearchParams(location.search), ["loss_from", String(LEAST_MISTAKE)]]);
  const tell = (/** @type {{count: number}} */ { count }) =>
    onlyMistakes.querySelector("small")?.append(`: ${count || "none"} of these`);
  if (isOpen) requestAsPlayer("GET", `/me/decisions?${narrowed}`).then(tell, () => {});
  const make = async () => {
    const wanted = { name: name.value, search: mistakes.checked ? { ...search, loss_from: LEAST_MISTAKE } : search };
    /** @type {DeckView} */
    const deck = await requestAsPlayer("POST", "/learn/decks", wanted);
    location.assign(`/study/decks/${deck.id}`);
  };
  openDialog(
    "Make a deck",
    form(
      make,
      html(
        "p.soft",
        "Each decision becomes a card, which comes back just before you would forget it. Those of your later matches join by themselves.",
      ),
      labelled(name, "Its name"),
      isOpen && onlyMistakes,
      html("button.button.primary", "Make the deck"),
    ),
  );
}

/** @type {HTMLDetailsElement} */ (byId("filters")).open = matchMedia("(min-width: 900px)").matches;
byId("fields").addEventListener("submit", (event) => event.preventDefault());
deckButton.addEventListener("click", askForDeck);
addEventListener("popstate", search);
search();
