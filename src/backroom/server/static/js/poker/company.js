/** What the players at a poker table are called. */

/** @import {Table} from "../api.js" */

/** Bots of one level share a name, so each gets his seat's number. @param {Table} table @param {number} participant */
export function nameAt({ participants }, participant) {
  const him = participants[participant];
  if (!him) return "Somebody";
  const hasNamesake = participants.some(
    ({ name, seat, player }) => name === him.name && seat !== him.seat && (!player || player !== him.player),
  );
  const name = hasNamesake ? `${him.name} ${him.seat + 1}` : him.name;
  return him.person?.program ? `${name} (bot)` : name;
}
