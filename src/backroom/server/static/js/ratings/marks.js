/** A rating, and a change of rating, as they stand beside a name on any page. */

import { classes, html } from "../dom.js";
import { loadStylesheet } from "../stylesheet.js";

/** @typedef {{rating: number, provisional: boolean, games: number}} Rating */
/** @typedef {{before: number, after: number, change: number}} RatingChange */

loadStylesheet("rating-marks");

/** @param {{rating: number, provisional: boolean}} rating */
export function ratingMark({ rating, provisional }) {
  const title = provisional ? "A provisional rating, from only a few games" : "Rating";
  return html("span", { class: "rating-mark", title }, rating, provisional && "?");
}

/** @param {RatingChange} change */
export function changeMark({ before, after, change }) {
  const style = classes("change-mark", change > 0 && "up", change < 0 && "down");
  const sign = change > 0 ? "+" : change < 0 ? "−" : "±";
  return html("span", { class: style, title: `From ${before} to ${after}` }, `${sign}${Math.abs(change)}`);
}
