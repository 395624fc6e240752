/** The 169 classes of starting hand in hold'em, as a range's grid has them. */

export const ALL_HANDS = 1326;
/** The highest first. */
export const RANKS = [..."AKQJT98765432"];

/** Row by row, with the suited hands above the diagonal. */
export const CLASSES = RANKS.flatMap((one, row) =>
  RANKS.map((other, column) => (row < column ? `${one}${other}s` : row > column ? `${other}${one}o` : one + other)),
);

/** @param {string} name A class's. */
export const handsIn = (name) => ({ s: 4, o: 12 })[name.slice(2)] ?? 6;
