/** A player's name and rating, as they stand on any page. The `person` macro of the templates is its twin. */

import { classes, html } from "./dom.js";
import { signed } from "./words.js";

/** @import {Person, RatingChange, RatingView} from "./api-types.js" */

/** @param {Pick<Person, "id" | "name"> & Partial<Person>} player */
export function nameplate(player) {
  const labels = [
    player.program && "bot",
    player.kind === "guest" && !player.name.endsWith("(guest)") && "guest",
    player.banned && "banned",
  ];
  return html(
    "span.nameplate",
    player.kind === "deleted"
      ? html("span.soft", player.name)
      : html("a", { href: `/players/${player.id}` }, html("bdi", player.name)),
    ...labels.flatMap((label) => (label ? [" ", html("span.badge", label)] : [])),
  );
}

/** @param {RatingView} rating */
export function ratingMark({ rating, provisional }) {
  const title = provisional ? "A provisional rating, from only a few games" : "Rating";
  return html("span.rating-mark", { title }, rating, provisional && "?");
}

/** @param {RatingChange} change */
export function changeMark({ before, after, change }) {
  const style = classes("change-mark", change > 0 && "up", change < 0 && "down");

  return html("span", { class: style, title: `From ${before} to ${after}` }, change ? signed(change) : "±0");
}
