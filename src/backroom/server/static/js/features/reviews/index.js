/** The study's front page: bringing matches, and one's latest reviews. */

import { failedWith, messageOf, request } from "../../lib/api.js";
import { toast } from "../../lib/dialogs.js";
import { byId, fill, html } from "../../lib/dom.js";
import { hasPlayed } from "../../lib/identity.js";
import { draftOf, keepDraft } from "../../lib/storage.js";
import { dayWords } from "../../lib/words.js";
import { listenForFiles } from "./drop-zone.js";
import { Importer, isZip } from "./importer.js";
import { openPosition, sendFile } from "./links.js";
import { VARIANTS } from "./variants.js";
import { lengthWords, matchTitle, rating, scoreWords } from "./words.js";

/** @import {ReviewView} from "../../lib/api-types.js" */

const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
const encoding = /** @type {HTMLSelectElement} */ (byId("encoding"));
const button = /** @type {HTMLButtonElement} */ (byId("review-pasted"));

const LISTED = 8;

/** @returns {Record<string, string>} */
const encodingChosen = () => (encoding.value ? { encoding: encoding.value } : {});

/** @param {Blob | undefined} match */
async function bring(match) {
  if (!match || button.disabled) return;
  const named = match instanceof File ? `${match.name}: ` : "";
  fill(byId("problem"));
  Object.assign(button, { disabled: true, textContent: "Reading the match…" });
  const query = named ? encodingChosen() : {};
  try {
    const { id } = await sendFile("/reviews", match, query);
    if (!named) keepDraft("pasted-match", null);
    location.assign(`/reviews/${id}`);
  } catch (error) {
    const tell = () => fill(byId("problem"), named + messageOf(error));
    // What is no match may be a position.
    if (failedWith(error, "bad-input")) await openPosition(match, query).catch(tell);
    else tell();
  }
  Object.assign(button, { disabled: false, textContent: "Review" });
}

/** @param {ReviewView} review */
function listed(review) {
  const { id, games, length, players, progress, created } = review;

  const facts = [VARIANTS[games[0].variant].name, lengthWords(length), scoreWords(players), dayWords(created)];
  const ratings = progress < 1 ? "Being reviewed" : `PR ${players.map(({ pr }) => rating(pr)).join(" · ")}`;
  const names = html("span", html("strong", matchTitle(review)), html("span.soft", facts.join(" · ")));
  return html("li", html("a", { href: `/reviews/${id}` }, names, html("span.badge", ratings)));
}

async function listOwnReviews() {
  /** @type {ReviewView[]} */
  const reviews = await request("GET", "/me/reviews");
  fill(byId("own-list"), ...reviews.slice(0, LISTED).map(listed));
  byId("own").hidden = !reviews.length;
}

const importer = new Importer(() => (byId("to-season").hidden = false), encodingChosen);

listenForFiles((files) => {
  const isOne = files.length === 1 && !files[0].isInFolder && !isZip(files[0]) && byId("importing").ariaBusy !== "true";
  return isOne ? bring(files[0].file) : importer.add(files).then(listOwnReviews).catch(toast);
}, toast);
pasted.value ||= draftOf("pasted-match", "");
pasted.addEventListener("input", () => keepDraft("pasted-match", pasted.value));
byId("bring").addEventListener("submit", (event) => {
  event.preventDefault();
  if (pasted.value.trim()) bring(new Blob([pasted.value]));
  else fill(byId("problem"), "Choose a file, or paste a match, first.");
});
if (hasPlayed()) listOwnReviews().catch((error) => failedWith(error, 401) || toast(error));
