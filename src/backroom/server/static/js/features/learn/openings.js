/** The openings: a row for each roll, and the chosen one on the board. */

import { messageOf } from "../../lib/api.js";
import { dieIcon } from "../../lib/dice.js";
import { byId, classes, fill, html } from "../../lib/dom.js";
import { requestAsPlayer } from "../../lib/identity.js";
import { DiagramBoard, withArrows } from "./diagram-board.js";

/** @import {BookEntry, BookPlay} from "../../lib/api-types.js" */

const LEAST_SHOWN = 0.0005; // less is shown as 0.000

const diagramBoard = new DiagramBoard();

/** @param {BookEntry} opening @param {BookPlay} taught */
function comment({ best }, { play, loss, mark, remark }) {
  if (play.play === best.play) return "Scarne and the engine agree.";
  if (loss < LEAST_SHOWN) return `The engine finds nothing to choose between this and ${best.play}.`;
  if (!mark)
    return `The engine likes ${best.play}, but there is little in it: Scarne's play gives up ${loss.toFixed(3)}.`;
  return `Scarne's play gives up ${loss.toFixed(3)} of a point a game. ${remark}`;
}

/** @param {BookEntry} opening @param {BookPlay} taught @param {HTMLElement} row */
function show(opening, taught, row) {
  const { dice, best } = opening;
  for (const each of byId("book").querySelectorAll("button")) each.ariaPressed = String(each === row);
  const made = taught.play.play === best.play ? [] : taught.play.steps;
  diagramBoard.show({ position: byId("book").dataset.start ?? "", dice }, withArrows({ best: best.steps, made }));
  fill(
    byId("comment"),
    html("strong", `${dice.join("-")}. `),
    comment(opening, taught),
    html("span.soft", ` In his notation, his play is ${taught.as_written}.`),
  );
}

/** @param {BookEntry} opening @param {BookPlay} taught */
function drawRow(opening, taught) {
  const { dice, best } = opening;
  const agrees = taught.play.play === best.play;
  /** @type {HTMLElement} */
  const row = html(
    "button.book-row",
    { "data-roll": dice.join("-"), onclick: () => show(opening, taught, row) },
    html("span.roll", { role: "img", "aria-label": dice.join("-") }, ...dice.map((die) => dieIcon(die))),
    html("span", taught.play.play),
    html("span", { class: classes(agrees && "soft") }, agrees ? "the same" : best.play),
    html(
      "span",
      { class: classes("figure", taught.mark && "costly") },
      agrees || taught.loss < LEAST_SHOWN ? "" : `−${taught.loss.toFixed(3)}`,
    ),
  );
  return row;
}

fill(byId("diagram"), diagramBoard.board.element);
diagramBoard.show({ position: byId("book").dataset.start ?? "" });
try {
  /** @type {BookEntry[]} */
  const openings = await requestAsPlayer("GET", "/learn/openings");
  const rowsOf = (/** @type {boolean} */ doublets) =>
    openings
      .filter(({ dice }) => (dice[0] === dice[1]) === doublets)
      .flatMap((opening) => opening.scarne.map((taught) => drawRow(opening, taught)));
  fill(byId("plain"), ...rowsOf(false));
  fill(byId("doublets"), ...rowsOf(true));
  byId("book").querySelector("button")?.click();
} catch (error) {
  fill(byId("comment"), messageOf(error));
}
