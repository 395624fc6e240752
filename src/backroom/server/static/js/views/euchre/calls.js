/** The choices that are not cards, as buttons on the felt. */

import { cardChip, SUIT_NAMES, suitSign } from "../../cards/deck.js";
import { classes, html } from "../../dom.js";

/** @import {Choice, Prompt} from "../../api.js" */
/** @import {Child} from "../../dom.js" */

/** @param {string} choice */
export const isCard = (choice) => /^[9TJQKA][cdhs]$/.test(choice);

/** The key for a call, which is a capital for going alone. @param {string} choice */
export function keyFor(choice) {
  const key = choice.startsWith("name") ? choice.at(-1) : choice[0];
  return choice.includes("-alone") ? key?.toUpperCase() : key;
}

/** A choice in few words. @param {Choice} choice @param {string} upCard @returns {Child[]} */
export function shortLabel({ id, label }, upCard) {
  if (isCard(id)) return [cardChip(id)];
  if (!/^(order|name)/.test(id)) return [label];
  const sign = suitSign(id.split(":")[1] ?? upCard[1]);
  return [sign, id.includes("-alone") ? "Alone" : label];
}

/** @param {Prompt} prompt @param {string} upCard @param {string | undefined} hinted @param {(choice: string) => void} choose */
export function callButtons({ kind, choices }, upCard, hinted, choose) {
  const buttons = choices.map((choice) => {
    const { id, label } = choice;
    const attributes = {
      class: classes("button", id === hinted && "marked"),
      "data-choice": id,
      "aria-label": id.startsWith("order") ? `${label}: ${SUIT_NAMES[upCard[1]]}` : label,
      onclick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && choose(id),
    };
    return html("button", attributes, ...shortLabel(choice, upCard));
  });
  return html("div", { class: `calls ${kind}`, role: "group", "aria-label": "Your call" }, ...buttons);
}
