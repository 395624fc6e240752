/** How a game ended, and how its points were reckoned. */

import { counted } from "../../lib/words.js";
import { MOTHER } from "./variants.js";

/** @import {GameEnded, Terms} from "./api-types.js" */
/** @import {GameFacts} from "./narration.js" */
/** @import {Players} from "./players.js" */

const RESULTS = ["", "a single game", "a gammon", "a backgammon"];

/** @param {Terms} terms @param {number} multiple */
export const resultName = ({ per_man }, multiple) => (per_man ? counted(multiple, "man", "men") : RESULTS[multiple]);

/** Who finished which board of a partnership. @param {GameFacts["finished"]} finished @param {GameFacts} game @param {Players} players */
function finishers(finished, { boards }, players) {
  const names = finished.map(({ board, winner }) => `${players.whom(boards[board][winner])} on board ${board + 1}`);
  return names.join(" and ");
}

/** @param {GameFacts} game @param {Players} players */
function drawWords(game, players) {
  if (game.finished.length)
    return `The game was drawn: ${finishers(game.finished, game, players)} finished with the same throw`;
  if (game.boards.length > 1) return "The game was drawn on every board";
  const bothMothers = game.position.every(({ pinned }) => pinned.includes(MOTHER));
  return `The game was drawn, since ${bothMothers ? "both mothers are pinned" : "neither side can ever move"}`;
}

/** @param {GameEnded} ended @param {GameFacts} game @param {Players} players */
function manner({ winner, how, multiple }, game, players) {
  const [quitter, result] = [players.whom(game.quitter), resultName(game.terms, multiple)];
  const won = game.finished.filter((board) => board.winner === winner);
  if (won.length) {
    const deed = how === "mother-pinned" ? "pinned the mother" : "bore off first";
    const lost = game.finished.length - won.length;
    return `when ${finishers(won, game, players)} ${deed}${lost ? `, ${won.length} boards to ${lost}` : ""}`;
  }
  switch (how) {
    case "mother-pinned":
      return "by pinning the mother, which counts double";
    case "dropped":
      return `when ${quitter} dropped the ${game.beavered ? "beaver" : "double"}`;
    case "resigned":
      return `when ${quitter} resigned${game.boards.length > 1 ? "" : ` ${result}`}`;
    case "walked-out":
      return `when ${quitter} walked out`;
    case "timed-out":
      return `when ${quitter} ran out of time`;
    default:
      if (game.terms.per_man) return `with ${result} left`;
      return multiple > 1 ? `with ${result}` : "by bearing off first";
  }
}

/** All that made the game worth more or less than its name says. @param {GameEnded} ended @param {GameFacts} game @param {Players} players */
function reckoning({ how, multiple }, { terms, cube, turned, stake }, { table }) {
  const isForfeit = how === "walked-out" || how === "timed-out";
  if (isForfeit && table.view.length) return ", which forfeits the match";
  const parts = [
    isForfeit && multiple > 1 && `charged as ${resultName(terms, multiple)}`,
    multiple > 1 && terms.jacoby && !turned && "counted single under the Jacoby rule",
    cube > 1 && table.options.cubes !== "individual" && `with the cube at ${cube}`,
    stake > 1 && `at ${stake} times the stake`,
  ];
  return parts.map((part) => (part ? `, ${part}` : "")).join("");
}

/**
 * `whole` is such as "Ann won 4 points when Ben resigned a gammon", and `reason` is for under a title that names her.
 * @param {GameEnded} ended @param {GameFacts} game @param {Players} players
 */
export function endingWords(ended, game, players) {
  if (ended.winner === null) return { whole: drawWords(game, players), reason: drawWords(game, players) };
  const how = `${manner(ended, game, players)}${reckoning(ended, game, players)}`;
  // In a chouette each share has its own value, which the payments give.
  const points = players.table.page === "chouette" ? "" : ` ${counted(ended.points, "point")}`;
  return { whole: `${players.sideName(ended.winner)} won${points} ${how}`, reason: `Won ${how}` };
}
