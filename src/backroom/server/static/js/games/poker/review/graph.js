/** Winnings beside all-in expectation, hand by hand. Pointing at it reads off a hand, and a click opens that hand. */

import { CHIP, formatChips, signedChips } from "../../../lib/chips.js";
import { fill, html, svg } from "../../../lib/dom.js";
import { drawScale, scaleFor } from "../../../lib/graph-scale.js";

/** @import {HandResult} from "../../../lib/api-types.js" */

const MARGIN = { left: 48, right: 8, top: 8, bottom: 22 };

/** From 0, before the first hand. @param {number[]} gains */
function runningTotals(gains) {
  let total = 0;
  return [0, ...gains.map((gain) => Math.round((total += gain)))];
}

/** @param {HTMLElement} holder @param {HTMLElement} key @param {HandResult[]} hands */
export function showWinnings(holder, key, hands) {
  const won = runningTotals(hands.map((hand) => hand.won));
  const expected = runningTotals(hands.map((hand) => hand.expected));
  const ticks = scaleFor([...won, ...expected], 4 * CHIP);
  const last = hands.length;

  function draw() {
    const { clientWidth: width, clientHeight: height } = holder;
    const [left, right, top, foot] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
    const across = (/** @type {number} */ played) => left + ((right - left) * played) / last;
    const down = (/** @type {number} */ chips) =>
      foot + ((top - foot) * (chips - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
    const pointsOf = (/** @type {number[]} */ totals) => totals.map((total, n) => [across(n), down(total)]).join(" ");

    const cursor = svg("circle", { r: 4.5 });
    /** @param {number} played */
    function read(played) {
      cursor.setAttribute("transform", `translate(${across(played)} ${down(won[played])})`);
      fill(
        key,
        html("span.won", "Won ", html("strong", signedChips(won[played]))),
        html("span.expected", "All-in expectation ", html("strong", signedChips(expected[played]))),
        html("span", `after hand ${hands[played - 1].number}`),
      );
    }
    /** @param {MouseEvent} event */
    function playedAt({ clientX }) {
      const played = Math.round((last * (clientX - holder.getBoundingClientRect().left - left)) / (right - left));
      return Math.min(last, Math.max(1, played));
    }
    read(last);

    const drawing = svg(
      "svg",
      {
        ...{ width, height, role: "img" },
        "aria-label": `Your result is ${signedChips(won[last])}. At all-in expectation it is ${signedChips(expected[last])}.`,
        onpointermove: (event) => read(playedAt(event)),
        onpointerleave: () => read(last),
        onclick: (event) => (location.hash = String(hands[playedAt(event) - 1].number)),
      },
      ...drawScale(ticks, left, right, down, formatChips),
      svg("text", { x: left, y: height - 4 }, "The start"),
      svg("text", { x: right, y: height - 4, "text-anchor": "end" }, `Hand ${hands[last - 1].number}`),
      svg("polyline.won", { points: pointsOf(won) }),
      svg("polyline.expected", { points: pointsOf(expected) }),
      cursor,
    );
    fill(holder, drawing);
  }
  new ResizeObserver(draw).observe(holder);
}
