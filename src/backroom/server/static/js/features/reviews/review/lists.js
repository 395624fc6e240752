/** The players' ratings, the list of games and the list of moves. */

import { classes, dataTable, html } from "../../../lib/dom.js";
import { counted, signed } from "../../../lib/words.js";
import { VARIANTS } from "../variants.js";
import { actionWords, diceWords, MARK_SIGNS, rating, scoreWords, sideDisc, signedEquity } from "../words.js";

/** @import {GameLine, MatchGame} from "../../../lib/api-types.js" */
/** @import {Summary} from "../words.js" */
/** @import {Moment} from "./moments.js" */

const COLUMNS = [
  ["PR", "Performance rating: 500 times the equity lost in a decision. Lower is better"],
  ["Plays", "The PR of the plays alone"],
  ["Cube", "The PR of the cube decisions alone"],
  ["Luck", "What the dice gave, in equity"],
  ...Object.entries(MARK_SIGNS).map(([mark, sign]) => [sign, mark === "doubtful" ? "Doubtful" : `${mark}s`, mark]),
];

/** @type {Record<string, string>} */
const HOW = {
  resigned: " by resignation",
  dropped: " on a pass",
  "timed-out": " on time",
  "walked-out": " by forfeit",
};

/** @param {Summary} summary @param {GameLine} game The one being shown. */
export function ratingsTable({ players }, game) {
  const rows = players.map((player, index) => {
    const side = game.players.indexOf(index);
    const ratings = [player.pr, player.play_pr, player.cube_pr].map(rating);
    const figures = [...ratings, signed(player.luck, 2), player.doubtful, player.errors, player.blunders];
    const name = html("span", side >= 0 && sideDisc(side), html("span", player.name));
    const title = counted(player.decisions, "decision");
    return html("tr", { title }, html("th", { scope: "row" }, name), ...figures.map((figure) => html("td", figure)));
  });
  const heads = COLUMNS.map(([label, title, tone]) => html("th", { scope: "col", title, class: tone }, label));
  return dataTable({}, [html("td"), ...heads], rows);
}

/** @param {Summary} summary @param {number} shown */
export function gameOptions({ games, reviewed, players }, shown) {
  const hasBoards = games.some(({ board }) => board);
  const changesVariant = games.some(({ variant }) => variant !== games[0].variant);
  return games.map(({ number, board, score, variant, players: bySide }, place) => {
    const sides = bySide.map((player, side) => ({ name: players[player].name, score: score[side] }));
    const which = hasBoards ? `board ${board + 1}` : `at ${scoreWords(sides)}`;
    const words = [
      `Game ${number}, ${which}`,
      changesVariant && VARIANTS[variant].name,
      !reviewed.includes(place) && "waiting",
    ];
    return html("option", { selected: place === shown }, words.filter(Boolean).join(" · "));
  });
}

/** @param {Summary} summary @param {MatchGame} game */
export function resultWords({ players }, { result, players: bySide }) {
  if (!result) return "The game was not finished";
  if (result.winner === null) return "The game is drawn";
  return `${players[bySide[result.winner]].name} wins ${counted(result.points, "point")}${HOW[result.how] ?? ""}`;
}

/** One line for each moment, and one for the result. @param {Summary} summary @param {MatchGame} game @param {Moment[]} moments @param {(at: number) => void} goTo @param {(moment: Moment) => unknown} noteOn */
export function moveLines(summary, game, moments, goTo, noteOn) {
  const lines = moments.map((moment) => {
    const {
      action,
      found: { mark, loss = 0 },
    } = moment;
    const noted = Boolean(noteOn(moment)) && html("span.noted", { title: "It has a note" });
    const partner = !game.players.includes(action.player) && `${summary.players[action.player].name}: `;
    const sign = mark && html("span.mark", { title: `${mark}, ${signedEquity(-loss)}` }, MARK_SIGNS[mark]);
    const dice = html("span.dice", action.kind === "play" && action.stage ? diceWords(action.stage) : "");
    return {
      tone: mark,
      content: [sideDisc(action.side), dice, html("span.what", partner, actionWords(action)), noted, sign],
    };
  });
  return [...lines, { tone: "result", content: [resultWords(summary, game)] }].map(({ tone, content }, at) =>
    html("li", html("button", { class: classes("move", tone), tabindex: -1, onclick: () => goTo(at) }, ...content)),
  );
}
