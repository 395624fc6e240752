/** What never moves: the frame, the cloth, the points and the trays. */

import { classes, svg } from "../dom.js";
import { OFF, SIDES, WAIT } from "./position.js";

/** @import {Geometry} from "./geometry.js" */
/** @import {Side} from "./position.js" */

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/** @param {Geometry} geometry */
function drawTrays(geometry) {
  const { depth, reach, trays } = geometry;
  const { base } = geometry.anchor(geometry.layout.near, OFF);
  return [...new Set(Object.values(trays))].flatMap((end) => [
    svg("rect", { class: "well", rx: 8, ...geometry.box(end, 84, base, base - reach) }),
    svg("rect", { class: "well", rx: 8, ...geometry.box(end, 84, depth - base, depth - base + reach) }),
  ]);
}

/** @param {Geometry} geometry */
export function drawSurface(geometry) {
  const { width, height, depth, barMiddle, layout } = geometry;
  const whole = { width, height, rx: 22 };
  return [
    svg("rect", { class: "frame", ...whole }),
    svg("rect", { class: "grain", ...whole }),
    svg("rect", { class: "bevel", x: 3, y: 3, width: width - 6, height: height - 6, rx: 20 }),
    svg("rect", { class: "well", ...geometry.box(barMiddle, 0.5, 0, depth), opacity: 0.6 }),
    ...[0.2, 0.8].map((at) =>
      svg("rect", { class: "hinge", rx: 4, ...geometry.box(barMiddle, 13, at * depth - 34, at * depth + 34) }),
    ),
    ...geometry.halves().map((half) => svg("rect", { class: "cloth", rx: 5, ...half })),
    ...POINTS.map((point) =>
      svg("polygon", {
        class: classes("point", point % 2 === 0 && "even"),
        points: geometry.triangle(layout.near, point),
        "data-point": point,
      }),
    ),
    ...geometry.halves().map((half) => svg("rect", { class: "vignette", rx: 5, ...half })),
    ...drawTrays(geometry),
  ];
}

/** @param {Geometry} geometry @param {Side} side Whose numbers. */
export function drawNumbers(geometry, side) {
  const waiting = geometry.layout.waiting && !geometry.layout.upright ? SIDES : [];
  return [
    ...POINTS.map((point) => svg("text", { class: "number", ...geometry.labelSpot(side, point) }, point)),
    ...waiting.map((each) => svg("text", { class: "caption", ...geometry.labelSpot(each, WAIT) }, "waiting")),
  ];
}
