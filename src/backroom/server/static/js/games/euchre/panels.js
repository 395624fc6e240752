/** What stands around the cards: the name plates, the trump sign, the last trick and the teams' scores. */

import { cardChip, cardFace, SUIT_NAMES, suitSign } from "../../lib/cards/deck.js";
import { openDialog } from "../../lib/dialogs.js";
import { classes, html } from "../../lib/dom.js";
import { counted, titled } from "../../lib/words.js";
import { clockFace } from "../../table/clocks.js";
import { personLink, playerCard } from "../../table/players.js";
import { TEAMS } from "./players.js";
import { partnerOf, sitsOut, teamOf, tricksOf } from "./scene.js";

/** @import {Players} from "./players.js" */
/** @import {Scene} from "./scene.js" */

/** @param {Scene} scene @param {number} seat @param {Players} players */
function role(scene, seat, players) {
  if (sitsOut(scene, seat)) return ["Sitting out"];
  const { bot } = players.shell.table.seats[seat];
  if (!scene.trump) return [bot ? `${titled(bot)} bot` : TEAMS[teamOf(seat)]];
  const tricks = tricksOf(scene, seat);
  const title = scene.loners.includes(seat) ? "Alone" : seat === scene.maker && "Maker";
  const pile = Array.from({ length: tricks }, () => html("i"));
  return [
    title ? html("b", title) : counted(tricks, "trick"),
    tricks > 0 && html("span.pile", { role: "img", "aria-label": `${tricks} taken` }, ...pile),
  ];
}

/** @param {Scene} scene @param {number} seat @param {Players} players @param {boolean} acting */
export function plate(scene, seat, players, acting) {
  const { person, participant } = players.shell.table.seats[seat];
  return html(
    "div",
    {
      class: classes("plate", `team-${teamOf(seat)}`, `place-${players.place(seat)}`, acting && "acting"),
      "data-seat": seat,
    },
    html("span.plate-name", personLink(person, players.who(seat))),
    participant !== null && clockFace(participant),
    html("span.plate-role", ...role(scene, seat, players)),
    seat === scene.dealer && html("span.dealer-button", { role: "img", "aria-label": "Dealer", title: "Dealer" }, "D"),
    scene.calls[seat] && html("span.call", scene.calls[seat]),
  );
}

/** @param {Scene} scene @param {Players} players */
export function trumpSign({ trump, maker, upCard, upCardIs }, players) {
  if (!upCard) return [];
  const turned = html(
    "span",
    cardChip(upCard),
    { offered: " turned up", "turned-down": " turned down", taken: " picked up" }[upCardIs],
  );
  if (!trump || maker === null) return [html("strong", "No trump yet"), turned];
  const sign = html(
    "strong",
    html("span.trump-disc", { "aria-hidden": "true" }, suitSign(trump)),
    html("span.trump-name", SUIT_NAMES[trump]),
  );
  return [sign, html("span", `Trump, by ${players.whom(maker)}`), turned];
}

/** @param {Scene} scene @param {Players} players */
export function showLastTrick({ tricks }, players) {
  const last = tricks.at(-1);
  if (!last) return;
  const plays = last.plays.map(({ seat, card }) =>
    html("li", { class: classes(seat === last.winner && "winner") }, cardFace(card), players.who(seat)),
  );
  const words = `${players.who(last.plays[0].seat)} led, and ${players.whom(last.winner)} took it.`;
  openDialog("The last trick", html("ol.trick-again.plain-list", ...plays), html("p.soft", words));
}

/** @param {Scene} scene @param {number[]} scores @param {Players} players */
export function teamCards(scene, scores, players) {
  const { target, deals } = players.shell.table.options;
  const cards = [teamOf(players.near), 1 - teamOf(players.near)].map((team) =>
    playerCard({
      picture: html("span", { class: `disc team-disc team-${team}`, role: "img", "aria-label": TEAMS[team] }),
      name: players.membersInBrief(team),
      details: [TEAMS[team], scene.trump && counted(tricksOf(scene, team, partnerOf(team)), "trick")],
      score: [scores[team], !deals && html("small", `/${target}`)],
      acting: false,
    }),
  );
  return html("ul.player-list.plain-list", ...cards);
}
