/** The score sheet: running totals, a line for each game, with the box underlined. */

import { html } from "../../dom.js";
import { signed } from "../../table/players.js";

/** @import {Cast} from "../tables/cast.js" */
/** @import {ChouetteTable} from "./shapes.js" */

const MOST_FULL_NAMES = 4;

/** @param {string} name */
function shorten(name) {
  const words = name.split(" ").map((word) => [...word]);
  return (words.length > 1 ? words.map((letters) => letters[0]) : words[0]).slice(0, 3).join("");
}

/** @param {Cast} cast @param {ChouetteTable} table */
export function drawSheet(cast, { view: { sheet, order } }) {
  const players = [...new Set([...order, ...(sheet.at(-1)?.order ?? [])])].sort((one, next) => one - next);
  const names = players.map((one) => cast.who(one));
  const heads = names.map((name) =>
    html("th", { scope: "col", title: name }, names.length > MOST_FULL_NAMES ? shorten(name) : name),
  );
  const lines = sheet.map(({ game, scores, order: ranks }) => {
    const cells = players.map((one) =>
      html("td", { class: one === ranks[0] && "was-box" }, ranks.includes(one) && signed(scores[one])),
    );
    return html("tr", {}, html("th", { scope: "row" }, game), ...cells);
  });
  const head = html("tr", {}, html("th", { scope: "col" }, "Game"), ...heads);
  const caption = !lines.length && html("caption", {}, "The totals after each game are kept here.");
  return html("table", {}, caption, html("thead", {}, head), html("tbody", {}, ...lines));
}
