/** Chips, which the room counts in whole hundredths. */

import { failedWith, request } from "./api.js";
import { html } from "./dom.js";
import { labelled } from "./forms.js";
import { hasPlayed } from "./identity.js";
import { plural } from "./words.js";

/** @import {BuyIn, Wallet} from "./api-types.js" */

export const CHIP = 100;

const WHOLE = new Intl.NumberFormat("en");
const WITH_HUNDREDTHS = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });

/** Such as "1,250" or "0.50". @param {number} hundredths */
export function formatChips(hundredths) {
  return (hundredths % CHIP ? WITH_HUNDREDTHS : WHOLE).format(hundredths / CHIP).replace("-", "−");
}

/** Such as "1 chip". @param {number} hundredths */
export const chipsWords = (hundredths) => `${formatChips(hundredths)} ${plural(hundredths / CHIP, "chip")}`;

/** A gain or a loss, with its sign. @param {number} hundredths */
export const signedChips = (hundredths) => (hundredths > 0 ? "+" : "") + formatChips(hundredths);

/** Hundredths, or null for what is not an amount. @param {string} text Such as "12.50" or "1,000". */
export function readChips(text) {
  const plain = text
    .trim()
    .replace(/,(?=\d{3}(\D|$))/g, "")
    .replace(",", ".");
  return /^(\d+\.?\d{0,2}|\.\d{1,2})$/.test(plain) ? Math.round(Number(plain) * CHIP) : null;
}

/** Every player's first chips, as in features/chips/service.py. A newcomer has no account to ask about. */
const STARTING_GRANT = 1000 * CHIP;

/** @returns {Promise<Wallet | null>} */
async function ownWallet() {
  const unopened = { balance: STARTING_GRANT, may_refill: false };
  if (!hasPlayed()) return unopened;
  return request("GET", "/me/chips").catch((error) => (failedWith(error, 401) ? unopened : null));
}

/**
 * A box for chips to bring to a table. Where the usual amount would take all that he has, it suggests half.
 * `amount()` gives hundredths, or throws a sentence that says what is allowed.
 * @param {BuyIn} range @param {boolean} stakes Whether they come from his own chips.
 */
export function buyInField({ least, usual, most }, stakes, id = "buy-in", label = "Buy-in") {
  const allowed = least === most ? chipsWords(least) : `From ${formatChips(least)} to ${chipsWords(most)}`;
  const bounds = { min: least / CHIP, max: most / CHIP, step: 1 / CHIP, hidden: least === most };
  const box = html("input", { type: "number", inputmode: "decimal", id, value: usual / CHIP, ...bounds });
  const element = labelled(
    box,
    label,
    `${allowed}. ${stakes ? "" : "They are this table's own, and cost you nothing."}`,
  );

  /** @param {Wallet} wallet */
  function suit({ balance, may_refill }) {
    const modest = usual < balance ? usual : CHIP * Math.floor(balance / CHIP / 2);
    box.defaultValue = String(Math.max(least, modest) / CHIP); // which leaves alone what he has typed
    const help = html("a", { href: "/chips", target: "_blank" }, may_refill ? "Refill" : "About refills");
    const words = balance < least ? [", which is too few. ", help] : ["."];
    element.querySelector("small")?.append(`You have ${formatChips(balance)}`, ...words);
  }
  const suited = stakes && ownWallet().then((wallet) => wallet && suit(wallet));

  async function amount() {
    await suited;
    if (!box.value || !box.validity.valid) throw new Error(`${label}: ${allowed.toLowerCase()}, in steps of 0.01.`);
    return Math.round(box.valueAsNumber * CHIP);
  }
  return { element, amount };
}
