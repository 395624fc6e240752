/** Asks the reader which player he was, so that the match reaches his season. */

import { once, toast } from "../../../lib/dialogs.js";
import { byId, fill, html } from "../../../lib/dom.js";
import { requestAsPlayer } from "../../../lib/identity.js";
import { recall, remember } from "../../../lib/storage.js";
import { addOwnName } from "../own-names.js";

/** @import {ReviewView} from "../../../lib/api-types.js" */

const MOST_REMEMBERED = 100;

/** The reviews in which he has said that he did not play. @returns {string[]} */
const watched = () => recall("reviews-watched", []);

/** Puts the question if it is open. The button shows the answer, and asks again. @param {ReviewView} review @param {() => void} answered */
export function playedAsButton(review, answered) {
  const question = byId("who");
  const button = html("button.button.quiet", {
    id: "played-as",
    title: "Which player were you?",
    onclick: () => show(true),
  });
  const always = html("input", { type: "checkbox", id: "own-name", checked: true });
  /** @param {boolean} isAsking */
  const show = (isAsking) => {
    [question.hidden, button.hidden] = [!isAsking, isAsking];
    fill(button, html("span", `You: ${review.players[review.played_as[0]]?.name ?? "watching"}`));
  };
  /** @param {string} label @param {number[]} played_as */
  const answer = (label, played_as) => {
    const claim = async () => {
      await requestAsPlayer("PUT", `/reviews/${review.id}/me`, { played_as });
      if (played_as.length && !review.table && always.checked) await addOwnName(label);
      review.played_as = played_as;
      if (!played_as.length) remember("reviews-watched", [review.id, ...watched()].slice(0, MOST_REMEMBERED));
      toast(`It is on your list${played_as.length ? ", and counts in your season" : ""}.`);
      show(false);
      answered();
    };
    return html("button.button", { onclick: once(claim) }, html("span", label));
  };
  const answers = review.players.map(({ name }, index) => answer(name, [index]));
  fill(
    question,
    html("strong", "Which player were you?"),
    ...answers,
    answer("I did not play", []),
    !review.table && html("label", always, "Remember the name for my other files"),
  );
  show(!review.played_as.length && !watched().includes(review.id));
  return button;
}
