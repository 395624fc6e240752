/** Each event in words, for the record, the dock and a screen reader. */

import { formatChips, signedChips } from "../../chips.js";
import { settings } from "../../settings.js";
import { whiteSide } from "./cast.js";

/** @import {TableEvent} from "../../api.js" */
/** @import {Cast} from "./cast.js" */
/** @import {GameEnded, Played, Stage} from "./shapes.js" */

const COUNTS = ["", "one", "two", "three", "four"];
/** @type {Record<number, string>} */
const WINS = { 1: "a single game", 2: "a gammon", 3: "a backgammon" };

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Such as "6-3" or "four 5s". @param {Stage} stage */
export function stageWords({ high, low, steps, kind }) {
  return kind === "roll" ? `${high}-${low}` : `${COUNTS[steps]} ${high}${steps > 1 ? "s" : ""}`;
}

/** A play in the notation that the player prefers. @param {Cast} cast @param {Played} played */
export function notation({ table }, { play, scarne }) {
  if (settings.notation !== "scarne" || !scarne) return play;
  const swapped = whiteSide(table, table.view.board) !== table.view.board.white;
  return swapped ? scarne.replace(/[WB](?=\d)/g, (letter) => (letter === "W" ? "B" : "W")) : scarne;
}

/** @param {Cast} cast @param {number} multiple */
function winWords(cast, multiple) {
  return cast.table.view.board.terms.per_man ? `${multiple} ${multiple === 1 ? "man" : "men"}` : WINS[multiple];
}

/** Why a game ended as it did. @param {Cast} cast @param {GameEnded} ended */
export function endingWords(cast, { how, multiple }) {
  const perMan = cast.table.view.board.terms.per_man;
  /** @type {Record<string, string>} */
  const words = {
    "borne-off": perMan
      ? `with ${winWords(cast, multiple)} left`
      : multiple > 1
        ? `with ${winWords(cast, multiple)}`
        : "by bearing off first",
    "mother-pinned": "by pinning the mother",
    dropped: "when the double was dropped",
    resigned: "by resignation",
    "walked-out": "when the other side walked out",
    "timed-out": "on time",
  };
  return words[how] ?? "";
}

/** @param {Cast} cast @param {Played} played */
function playWords(cast, played) {
  const who = cast.whoPlays(played.side);
  const dice = stageWords(played.stage);
  const passes = played.next_stage?.kind === "inherited" && played.turn !== played.side;
  const made = played.steps.length
    ? `${who} played ${dice}: ${notation(cast, played)}`
    : `${who} could not play ${dice}`;
  return passes ? `${made}. The ladder passed to ${cast.whom(cast.players[played.turn])}` : made;
}

/** @param {Cast} cast @param {{gains: number[], rakes: number[]}} paid */
function chipsWords(cast, { gains, rakes }) {
  const moved = gains.flatMap((gain, participant) => (gain ? [`${cast.whom(participant)} ${signedChips(gain)}`] : []));
  const rake = rakes.reduce((sum, each) => sum + each, 0);
  return moved.length > 0 && `Chips: ${moved.join(", ")}${rake ? `, after a rake of ${formatChips(rake)}` : ""}`;
}

/** @type {Record<string, (event: any, cast: Cast) => string | false>} */
const WORDS = {
  sides_drawn: ({ winner }) => winner !== null && "The dice gave out the sides",
  opening_thrown: ({ dice, starter }, cast) =>
    starter === null
      ? `The opening throw was tied at ${dice[0]}`
      : `${cast.whoPlays(starter)} won the opening throw, ${Math.max(...dice)} to ${Math.min(...dice)}`,
  cube_raised: ({ value }) => `The tie doubled the stake to ${value}`,
  thrown: ({ side, stage, opening }, cast) => !opening && `${cast.whoPlays(side)} threw ${stageWords(stage)}`,
  stake_doubled: ({ stake }) => `The 2-1 doubled the stake to ×${stake}`,
  doublet_named: ({ side, stage }, cast) => `${cast.whoPlays(side)} named ${stage.high}-${stage.high}`,
  played: (event, cast) => playWords(cast, event),
  doubled: ({ participant, value, shares }, cast) => {
    const targets = shares
      .filter((/** @type {number} */ one) => one !== participant)
      .map((/** @type {number} */ one) => cast.whom(one));
    return `${cast.who(participant)} doubled ${targets.join(", ")} to ${value}`.replace("  ", " ");
  },
  beavered: ({ participant, cube }, cast) => `${cast.who(participant)} beavered to ${2 * cube.value}`,
  taken: ({ participant, cube }, cast) => `${cast.who(participant)} took at ${cube.value}`,
  dropped: ({ participant }, cast) => `${cast.who(participant)} dropped`,
  resignation_offered: ({ participant, multiple }, cast) =>
    `${cast.who(participant)} offered to resign ${winWords(cast, multiple)}`,
  resignation_refused: ({ participant }, cast) => `${cast.who(participant)} chose to play on`,
  walked_out: ({ participant, how }, cast) =>
    `${cast.who(participant)} ${how === "timed-out" ? "ran out of time" : "left the table"}`,
  game_ended: (ended, cast) =>
    ended.winner === null
      ? "The game was drawn"
      : `${cast.sideName(ended.winner)} won ${counted(ended.points, "point")} ${endingWords(cast, ended)}`,
  rank_thrown: ({ order, ties }, cast) => !ties.length && `The dice put ${cast.whom(order[0])} in the box`,
  captain_changed: ({ captain }, cast) => `${cast.who(captain)} became captain`,
  declined: ({ participant }, cast) => `${cast.who(participant)} did not join the double`,
  paid: ({ payer, payee, points }, cast) => `${cast.who(payer)} paid ${points} to ${cast.whom(payee)}`,
  chips_paid: (paid, cast) => chipsWords(cast, paid),
  advised: ({ participant, choice }, cast) => choice !== null && `${cast.who(participant)} suggested ${choice}`,
  joined: ({ sitter }, cast) => `${cast.who(sitter.participant)} sat down for the next game`,
};

/** @param {TableEvent} event @param {Cast} cast @returns {string} Empty for what nobody needs to be told. */
export function narrate(event, cast) {
  return WORDS[event.type]?.(event, cast) || "";
}
