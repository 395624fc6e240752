/** A throw and its play in words: what was played, and what the variant's rules make of it. */

import { settings } from "../../lib/settings.js";
import { plural } from "../../lib/words.js";
import { across, other } from "./board/position.js";
import { nearSide } from "./players.js";
import { hasLadder, hasPins, MOTHER, namesDoublets } from "./variants.js";

/** @import {BoardView, Played, Stage} from "./api-types.js" */
/** @import {Position} from "./board/position.js" */
/** @import {Telling} from "./narration.js" */
/** @import {Players} from "./players.js" */

const COUNTS = ["", "one", "two", "three", "four"];

/** Such as "6-3", "four 5s" or "two inherited 6s". @param {Stage} stage */
export function stageWords({ high, low, steps, kind }) {
  if (kind === "roll") return `${high}-${low}`;
  return `${COUNTS[steps]} ${kind === "inherited" ? "inherited " : ""}${plural(steps, `${high}`)}`;
}

/** The room's notation stars a pin, which a player would read as a hit. @param {string} variant @param {string} play */
export const withoutPinMarks = (variant, play) => (hasPins(variant) ? play.replaceAll("*", "") : play);

/** A play in the notation that the player prefers. @param {string} variant @param {Played} played @param {boolean} swapped He has chosen the other colour. */
export function notation(variant, { play, scarne }, swapped) {
  const lettered = swapped ? scarne?.replace(/[WB](?=\d)/g, (letter) => (letter === "W" ? "B" : "W")) : scarne;
  return withoutPinMarks(variant, (settings.notation === "scarne" && lettered) || play);
}

/** Dice that are left over at the end of a game were not lost. @param {Played} played */
export const isCutShort = ({ stage, steps, due }) => steps.length < stage.steps && due !== "nothing";

/** Such as "played 6-3", "played only the 6 of 6-3" or "finished with 6-3". @param {Played} played */
export function playedWords(played) {
  const { stage, steps } = played;
  if (isCutShort(played)) return `played ${diceUsed(played)}`;
  return `${steps.length < stage.steps ? "finished with" : "played"} ${stageWords(stage)}`;
}

/** Such as "only the 6 of 6-3" or "three of four 6s". @param {Played} played */
function diceUsed({ stage, steps }) {
  if (stage.high !== stage.low) return `only the ${steps[0].die} of ${stageWords(stage)}`;
  return `${COUNTS[steps.length]} of ${stageWords(stage.kind === "roll" ? { ...stage, kind: "rung" } : stage)}`;
}

/** @param {Played} played @param {Players} players @returns {Telling} */
function onTheLadder({ side, stage, steps, turn, next_stage: next }, players) {
  if (next && turn !== side) {
    const above = next.high < 5 ? " and every rung above" : next.high === 5 ? " and four 6s" : "";
    const rest = `${stageWords({ ...next, kind: "rung" })}${above}`;
    return { note: `${players.whoPlays(turn)} inherited the rest of the ladder: ${rest}`, stressed: true };
  }
  if (next || stage.kind !== "inherited") return {};
  const end = steps.length < stage.steps ? "The rest of the ladder is lost" : "The ladder is finished";
  return { note: `${end}, and ${players.whose(players.bySide[side])} own turn follows`, stressed: true };
}

/** What a stage that was cut short forfeits in the two Acey-Deuceys. @param {string} variant @param {Stage} stage */
function forfeit(variant, { kind, high, low }) {
  if (kind === "roll") return high === 2 && low === 1 && "the doublet and the extra throw";
  return kind === "named" && variant === "european" ? `the ${7 - high}s and the extra throw` : "the extra throw";
}

/** What a play leads to, where a throw can have several stages. @param {string} variant @param {Played} played @param {Players} players @returns {Telling} */
export function afterStage(variant, played, players) {
  const { side, stage, steps, due, next_stage: next } = played;
  const [who, isDoublet, isShort] = [players.whoPlays(side), stage.high === stage.low, steps.length < stage.steps];
  if (due === "nothing") return {};
  if (hasLadder(variant)) return onTheLadder(played, players);
  if (due === "name") return { note: `${who} earned the choice of a doublet` };
  if (next) return { note: `${who} earned ${stageWords(next)}, the underside of the dice` };
  if (due === "extra-throw" && isShort && stage.kind === "roll")
    return { note: `${who} lost the ${7 - stage.high}s, but kept the extra throw`, stressed: true };
  if (due === "extra-throw") return { note: `${who} earned another throw` };
  if (variant === "russian" && isDoublet) return { note: "A doublet on a first throw earns no more", stressed: true };
  const lost = namesDoublets(variant) && forfeit(variant, stage);
  if (!lost) return {};
  const dice = stage.kind === "roll" ? "2-1" : `${stage.high}s`;
  return { note: `${who} could not finish the ${dice}, and lost ${lost}`, stressed: true };
}

/** The pins that a play makes or lifts, and the right to hit that it earns. @param {Played} played @param {Position} before @param {Position} after @param {Players} players @returns {Telling} */
export function afterContact({ side }, before, after, players) {
  const who = players.whoPlays(side);
  if (after[side].hits && !before[side].hits)
    return { note: `${who} reached home, and may hit from now on`, stressed: true };
  const [held, holds] = [before, after].map((position) => position[other(side)].pinned);
  // In the numbers on the rim. Those change hands on a shared screen, and between games, so it says whose they are.
  const reader = players.table.my_seats.length > 1 ? side : nearSide(players.table, players.table.view.board);
  const named = (/** @type {number} */ point) =>
    `${players.whose(players.bySide[reader])} ${reader === side ? across("opposed", point) : point}`;
  const men = (/** @type {number[]} */ these, /** @type {number[]} */ except) =>
    these
      .filter((point) => !except.includes(point))
      .map((point) => `${point === MOTHER ? "the mother" : "a man"} on ${named(point)}`)
      .join(" and ");
  const [pinned, freed] = [men(holds, held), men(held, holds)];
  const deeds = [pinned && `pinned ${pinned}`, freed && `freed ${freed}`].filter(Boolean);
  return deeds.length ? { note: `${who} ${deeds.join(", and ")}` } : {};
}

/** What hangs on the part of a throw that is about to be played. @param {BoardView} board */
export function stageNote({ stage, due, terms: { variant } }) {
  if (due === "name") return "Play all of the doublet that you name to throw again";
  if (!stage) return "";
  const { high, low, kind, first_throw } = stage;
  const above = high < 6 ? `${high + 1}s come next` : "this is the top rung";
  if (kind === "inherited") return `Inherited from the opponent's ladder: ${above}`;
  if (hasLadder(variant) && high === low) return `Ladder: ${above}. The opponent inherits any rest`;
  if (variant === "russian") {
    if (kind === "complement") return "The underside of the doublet, then another throw";
    return high === low && !first_throw ? `Play all four to earn four ${7 - high}s. Another throw follows` : "";
  }
  if (kind === "named" && variant === "european") return `The named doublet. Play all four to earn four ${7 - high}s`;
  if (kind !== "roll") return "Play all four to throw again";
  return namesDoublets(variant) && high === 2 && low === 1 ? "Play both dice to earn a doublet of your choice" : "";
}
