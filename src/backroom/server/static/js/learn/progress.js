/** How far a learner has got, kept in his browser. */

import { recall, remember } from "../storage.js";

/** The numbers of the course's tasks that he has done. @returns {number[]} */
export const tasksDone = () => recall("learn.course", []);

/** @param {number} task */
export const finishTask = (task) => remember("learn.course", [...new Set([...tasksDone(), task])]);

/** @param {string} trainer */
const tallyOf = (trainer) => recall(`learn.${trainer}`, { asked: 0, right: 0, streak: 0 });

/** @param {string} trainer @param {boolean} isRight */
export function addToTally(trainer, isRight) {
  const { asked, right, streak } = tallyOf(trainer);
  remember(`learn.${trainer}`, { asked: asked + 1, right: right + Number(isRight), streak: isRight ? streak + 1 : 0 });
}

/** @param {string} trainer */
export function tallyWords(trainer) {
  const { asked, right, streak } = tallyOf(trainer);
  return asked ? `${right} of ${asked} right${streak > 2 ? ` · ${streak} in a row` : ""}` : "";
}
