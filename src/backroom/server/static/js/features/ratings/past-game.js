/** One line of a player's history. */

import { familyOf, gameName } from "../../lib/catalogue.js";
import { signedChips } from "../../lib/chips.js";
import { html } from "../../lib/dom.js";
import { changeMark, nameplate } from "../../lib/nameplate.js";
import { dayWords, joined, signed, titled } from "../../lib/words.js";

/** @import {PastGame, PastSide} from "../../lib/api-types.js" */

const MOST_NAMES = 8;

/** @param {PastSide[]} sides @param {string} [except] A player's id. */
function namesOf(sides, except) {
  const people = sides.flatMap((side) => side.players).filter(({ id }) => id !== except);
  const names = [...people.map(nameplate), ...sides.flatMap((side) => side.bots).map((bot) => `${titled(bot)} bot`)];
  return joined([...names.slice(0, MOST_NAMES), names.length > MOST_NAMES && "and others"], ", ");
}

/** @param {PastGame} game @param {string} player */
function playerNames({ sides: [own, ...others] }, player) {
  const [partners, opponents] = [namesOf([own], player), namesOf(others, player)];
  const soft = (/** @type {string} */ words) => html("span.soft", words);
  if (!opponents.length) return [soft(others.length ? "Both sides" : "Alone")];
  return [...(partners.length ? [soft("With "), ...partners, " "] : []), soft("v "), ...opponents];
}

/** Points that were raced for stand side by side, and a gain or loss stands alone. @param {PastGame} game */
function scoreWords({ sides, chips, length }) {
  const [own, other] = sides.map((side) => side.score);
  if (own === null) return "";
  const isRace = length || (sides.length === 2 && !chips && other !== null && own !== -other);
  if (isRace) return `${own}–${other}`;
  return chips ? signedChips(own) : signed(own);
}

/** @param {PastGame} game @param {string} player Whose history it is.  */
export function pastGame(game, player) {
  const { verdict, table, tournament, rating, pr } = game;
  const name = `${gameName(game.game)}${game.length ? ` to ${game.length}` : ""}`;
  const hasReview = table && familyOf(game.game).hasReviews;
  const particulars = [
    table
      ? html("a", { href: `/tables/${table}` }, name)
      : `${name}, ${game.ruled ? "by the director's ruling" : "on a real board"}`,
    dayWords(game.at),
    tournament && html("a", { href: `/tournaments/${tournament.id}` }, html("bdi", tournament.title)),
    game.private && "Private",
    hasReview && html("a", { href: `/tables/${table}/review` }, pr === null ? "Review" : `PR ${pr.toFixed(1)}`),
  ];
  const outcome = { class: "outcome", "data-verdict": verdict, title: !verdict && "This table has no result" };
  return html(
    "li",
    html("span", outcome, verdict ? { won: "Won", lost: "Lost", drawn: "Level" }[verdict] : "Void"),
    html("span.company", ...playerNames(game, player)),
    html("span.final-score", scoreWords(game)),
    html("span.particulars", ...joined(particulars, " · ")),
    html("span.effect.soft", rating && `${rating.after} `, rating && changeMark(rating)),
  );
}
