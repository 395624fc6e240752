/** A player's records against those whom he plays most, and against the viewer. */

import { html, svg } from "../dom.js";
import { nameplate } from "../people/nameplate.js";
import { titled } from "../terms.js";

/** @import {Child} from "../dom.js" */
/** @import {Profile, WinsAndLosses} from "./shapes.js" */

/** @param {WinsAndLosses} record */
export const recordWords = ({ won, lost, drawn }) => `${won} won, ${lost} lost${drawn ? `, ${drawn} level` : ""}`;

/** @param {Child} opponent @param {WinsAndLosses} record */
function line(opponent, record) {
  const { won, lost, drawn } = record;
  const bar = svg(
    "svg",
    { viewBox: `0 0 ${won + drawn + lost} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("rect", { class: "wins", width: won, height: 1 }),
    svg("rect", { class: "losses", x: won + drawn, width: lost, height: 1 }),
  );
  return html("li", {}, opponent, html("span", { class: "soft aside" }, recordWords(record)), bar);
}

/** @param {Profile} profile @param {string | undefined} viewer */
export function rivalries({ rivals, against_you }, viewer) {
  const others = rivals.filter(({ player }) => !player || player.id !== viewer);
  return [
    ...(against_you ? [line(html("strong", {}, "Against you"), against_you)] : []),
    ...others.map((each) =>
      line(each.player ? nameplate(each.player) : html("span", {}, `${titled(each.bot ?? "a")} bot`), each),
    ),
  ];
}
