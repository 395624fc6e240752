/** What stands around the cards: the name plates, the trump sign, the last trick and the teams' scores. */

import { cardChip, cardFace, SUIT_NAMES, suitSign } from "../../cards/deck.js";
import { classes, html } from "../../dom.js";
import { openDialog } from "../../forms.js";
import { clockFace } from "../../table/clocks.js";
import { personLink, playerCard } from "../../table/players.js";
import { TEAMS } from "./cast.js";
import { counted } from "./narration.js";
import { partnerOf, sitsOut, teamOf, tricksOf } from "./scene.js";

/** @import {Cast} from "./cast.js" */
/** @import {Scene} from "./scene.js" */

/** @param {Scene} scene @param {number} seat @param {Cast} cast */
function role(scene, seat, cast) {
  if (sitsOut(scene, seat)) return ["Sitting out"];
  const { bot } = cast.shell.table.seats[seat];
  if (!scene.trump) return [bot ? `${bot[0].toUpperCase()}${bot.slice(1)} bot` : TEAMS[teamOf(seat)]];
  const tricks = tricksOf(scene, seat);
  const title = scene.loners.includes(seat) ? "Alone" : seat === scene.maker && "Maker";
  const pile = Array.from({ length: tricks }, () => html("i"));
  return [
    title ? html("b", {}, title) : counted(tricks, "trick"),
    tricks > 0 && html("span", { class: "pile", role: "img", "aria-label": `${tricks} taken` }, ...pile),
  ];
}

/** @param {Scene} scene @param {number} seat @param {Cast} cast @param {boolean} acting */
export function plate(scene, seat, cast, acting) {
  const { person, participant } = cast.shell.table.seats[seat];
  return html(
    "div",
    {
      class: classes("plate", `team-${teamOf(seat)}`, `place-${cast.place(seat)}`, acting && "acting"),
      "data-seat": seat,
    },
    html("span", { class: "plate-name" }, personLink(person, cast.who(seat))),
    participant !== null && clockFace(participant),
    html("span", { class: "plate-role" }, ...role(scene, seat, cast)),
    seat === scene.dealer &&
      html("span", { class: "dealer-button", role: "img", "aria-label": "Dealer", title: "Dealer" }, "D"),
    scene.calls[seat] && html("span", { class: "call" }, scene.calls[seat]),
  );
}

/** @param {Scene} scene @param {Cast} cast */
export function trumpSign({ trump, maker, upCard, upCardIs }, cast) {
  if (!upCard) return [];
  const turned = html(
    "span",
    {},
    cardChip(upCard),
    { offered: " turned up", "turned-down": " turned down", taken: " picked up" }[upCardIs],
  );
  if (!trump || maker === null) return [html("strong", {}, "No trump yet"), turned];
  const sign = html(
    "strong",
    {},
    html("span", { class: "trump-disc", "aria-hidden": "true" }, suitSign(trump)),
    html("span", { class: "trump-name" }, SUIT_NAMES[trump]),
  );
  return [sign, html("span", {}, `Trump, by ${cast.whom(maker)}`), turned];
}

/** @param {Scene} scene @param {Cast} cast */
export function showLastTrick({ tricks }, cast) {
  const last = tricks.at(-1);
  if (!last) return;
  const plays = last.plays.map(({ seat, card }) =>
    html("li", { class: classes(seat === last.winner && "winner") }, cardFace(card), cast.who(seat)),
  );
  const words = `${cast.who(last.plays[0].seat)} led, and ${cast.whom(last.winner)} took it.`;
  openDialog(
    "The last trick",
    html("ol", { class: "trick-again plain-list" }, ...plays),
    html("p", { class: "soft" }, words),
  );
}

/** @param {Scene} scene @param {number[]} scores @param {Cast} cast */
export function teamCards(scene, scores, cast) {
  const cards = [teamOf(cast.near), 1 - teamOf(cast.near)].map((team) =>
    playerCard({
      picture: html("span", { class: `disc team-disc team-${team}`, role: "img", "aria-label": TEAMS[team] }),
      name: cast.members(team),
      details: [TEAMS[team], scene.trump && counted(tricksOf(scene, team, partnerOf(team)), "trick")],
      score: [scores[team], html("small", {}, `/${cast.shell.table.options.target}`)],
      acting: false,
    }),
  );
  return html("ul", { class: "player-list plain-list" }, ...cards);
}
