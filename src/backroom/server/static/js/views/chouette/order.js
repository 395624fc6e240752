/** The players in their order, each with his part in this game, his cube and his total. */

import { disc } from "../../board/men.js";
import { other } from "../../board/position.js";
import { classes, html } from "../../dom.js";
import { emptyChair, playerCard, signed } from "../../table/players.js";
import { sideDetails } from "../tables/standing.js";

/** @import {Position} from "../../board/position.js" */
/** @import {Cast} from "../tables/cast.js" */
/** @import {ChouetteTable, ChouetteView, Share} from "./shapes.js" */

const SITTING_OUT = "Sitting out";
const RANKS = [
  "Box",
  "Captain",
  "3rd in line",
  "4th in line",
  "5th in line",
  "6th in line",
  "7th in line",
  "8th in line",
];
const CUBE_PLACES = { centred: "in the centre", boxed: "with the box", held: "with the team", offered: "doubled" };

/** @param {ChouetteView} view @param {number} participant @param {number} rank */
function roleOf({ shares, box, captain }, participant, rank) {
  if (!shares.length) return RANKS[rank];
  if (participant === box) return "Box";
  if (participant === captain) return "Captain";
  return shares.some((share) => share.participant === participant) ? RANKS[rank] : SITTING_OUT;
}

/** @param {ChouetteView} view @param {Share} share */
function cubeToken(view, { cube: { value, owner }, offered }) {
  const kept = owner === view.box_side ? "boxed" : "held";
  const place = offered ? "offered" : owner === null ? "centred" : kept;
  const words = `Cube at ${value}, ${CUBE_PLACES[place]}`;
  const attributes = { class: `cube-token ${place}`, role: "img", "aria-label": words, title: words };
  return html("span", attributes, offered ? `${2 * value}?` : value);
}

/** @param {Cast} cast @param {ChouetteTable} table @param {Position} position @param {number[]} acting */
export function drawOrder(cast, table, position, acting) {
  const { view, seats } = table;
  const isWaiting = table.status === "waiting";
  const order = isWaiting ? table.participants.map((one) => one.participant) : view.order;
  const cards = order.map((participant, rank) => {
    const share = view.shares.find((each) => each.participant === participant);
    const role = isWaiting ? "Ready" : roleOf(view, participant, rank);
    const side = role === "Box" ? view.box_side : other(view.box_side);
    const movesMen = view.shares.length > 0 && (role === "Box" || role === "Captain");
    return playerCard({
      picture: disc(cast.colour(side)),
      name: cast.who(participant),
      sitter: { table, participant },
      details: [
        role,
        share && share.count > 1 && `${share.count} shares`,
        ...(movesMen ? sideDetails(view, position, side) : []),
      ],
      token: share && view.board.terms.cube && cubeToken(view, share),
      score: [signed((view.scores[participant] ?? 0) + (view.gains[participant] ?? 0))],
      acting: acting.includes(participant),
      out: role === SITTING_OUT,
    });
  });
  const chairs = seats.slice(order.length).map(() => emptyChair(table));
  return html(
    "ol",
    { class: classes("player-list crowd plain-list", seats.length > 4 && "many") },
    ...cards,
    ...chairs,
  );
}
