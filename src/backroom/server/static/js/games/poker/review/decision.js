/** What the review says of one decision. */

import { formatChips } from "../../../lib/chips.js";
import { classes, dataTable, html, svg } from "../../../lib/dom.js";
import { capitalised, counted, percent } from "../../../lib/words.js";
import { CLASSES } from "../hand-classes.js";

/** @import {BetReview, BetOption} from "../../../lib/api-types.js" */

/** @param {BetOption} option */
const moveWords = ({ move, amount }) =>
  capitalised(move) + (move === "raise" ? " to" : "") + (amount ? ` ${formatChips(amount)}` : "");

/** Such as "1.5 bb". @param {number} cost @param {number} bigBlind */
export const inBlinds = (cost, bigBlind) => `${(cost / bigBlind).toFixed(cost < 0.995 * bigBlind ? 2 : 1)} bb`;

/** @param {BetReview} decision @param {number} bigBlind */
function verdictOn({ made, mark, solved, options }, bigBlind) {
  if (mark) return `${capitalised(mark)}: it costs about ${inBlinds(made.cost ?? 0, bigBlind)}`;
  if (made.frequency) return `The master ${made.frequency < 0.5 ? "sometimes does" : "does"} the same`;
  if (options[0].move === made.move) return "The master chooses another size";
  return solved ? "Not the master's choice, but it costs little" : "The master would play otherwise";
}

/** @param {BetReview} decision */
function oddsWords({ pot, pot_in_reach, to_call, pot_odds, equity, rivals, left_out }) {
  const ranges = rivals > 1 ? `the likely ranges of ${rivals} players` : "the likely range";
  const against = left_out ? `${ranges}, leaving out ${counted(left_out, "player")} yet to act` : ranges;
  const prize = pot_in_reach < pot ? `the ${formatChips(pot_in_reach)} that you can win` : formatChips(pot);
  const price = to_call
    ? [`Calling ${formatChips(to_call)} into ${prize} needs `, html("strong", percent(pot_odds, 0)), " equity."]
    : [`The pot is ${formatChips(pot)}.`];
  return html("p.odds", ...price, " You had about ", html("strong", percent(equity, 0)), ` against ${against}.`);
}

/** Why the master does not follow the odds, where it does not. @param {BetReview} decision @param {boolean} forPrizes */
function beyondTheOdds({ to_call, pot_odds, equity, street, options: [{ move }] }, forPrizes) {
  if (!to_call || Math.abs(equity - pot_odds) < 0.02) return null;
  const cautions = [street !== "river" && "later bets can drive a hand out", forPrizes && "prizes reward caution"];
  if (equity > pot_odds && move === "fold" && cautions.some(Boolean))
    return html("p.soft", `The odds are not all: ${cautions.filter(Boolean).join(", and ")}.`);
  if (equity < pot_odds && move === "call")
    return html("p.soft", "The odds are not all: a hand may win more later, and folding too much invites bluffs.");
  return null;
}

/** @param {BetOption} option @param {BetReview} decision @param {number} bigBlind */
function optionRow(option, { made, solved }, bigBlind) {
  const isMade = option.move === made.move && option.amount === made.amount;
  const bar = svg("svg", { "aria-hidden": "true" }, svg("rect", { width: percent(option.frequency), height: "100%" }));
  return html(
    "tr",
    { class: isMade && "made" },
    html("th", { scope: "row" }, moveWords(option), isMade && html("span.soft", " (you)")),
    html("td", bar, percent(option.frequency, 0)),
    solved && html("td", option.cost ? inBlinds(option.cost, bigBlind) : "–"),
  );
}

/** It is drawn when it is first opened. @param {number[]} likely */
function rangeGrid(likely) {
  const grid = html("div.likely-range");
  const cells = () =>
    likely.map((share, place) => {
      const title = `${CLASSES[place]}: ${percent(share, 0)}`;
      return html("span", { class: `shade-${Math.round(4 * share)}`, title }, CLASSES[place].slice(0, 2));
    });
  return html(
    "details",
    { ontoggle: () => grid.childElementCount || grid.append(...cells()) },
    html("summary", "The likely range"),
    grid,
    html("p.soft", "The stronger the colour, the likelier. Suited hands are above the pairs."),
  );
}

/** @param {BetReview} decision @param {number} bigBlind @param {boolean} forPrizes More than one place is paid. */
export function decisionCard(decision, bigBlind, forPrizes) {
  const { mark, made, solved, options, likely } = decision;
  const heads = ["Move", "The master", ...(solved ? ["Cost"] : [])];
  return html(
    "div",
    { class: classes("decision", mark ?? (made.frequency > 0 && "sound")) },
    html(
      "p.verdict",
      html("strong", verdictOn(decision, bigBlind)),
      html("span.basis", solved ? "Solved" : "Rule of thumb"),
    ),
    oddsWords(decision),
    beyondTheOdds(decision, forPrizes),
    dataTable(
      {},
      heads,
      options.map((option) => optionRow(option, decision, bigBlind)),
    ),
    likely.length > 0 && rangeGrid(likely),
  );
}
