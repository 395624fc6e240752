/** How far a learner has got, kept in his browser, and the game with the tutor that comes next. */

import { once } from "../../lib/dialogs.js";
import { identify } from "../../lib/identity.js";
import { openTable } from "../../lib/receipts.js";
import { changeSettings } from "../../lib/settings.js";
import { recall, remember } from "../../lib/storage.js";

/** The numbers of the course's tasks that he has done. @returns {number[]} */
export const tasksDone = () => recall("learn.course", []);

/** @param {number} task */
export const finishTask = (task) => remember("learn.course", [...new Set([...tasksDone(), task])]);

/** @param {string} trainer */
const tallyOf = (trainer) => recall(`learn.${trainer}`, { asked: 0, right: 0, streak: 0, last: "" });

/** A question that a reload has put again counts only once. @param {string} trainer @param {string} question @param {boolean} isRight */
export function addToTally(trainer, question, isRight) {
  const { asked, right, streak, last } = tallyOf(trainer);
  if (question === last) return;
  const counts = { asked: asked + 1, right: right + Number(isRight), streak: isRight ? streak + 1 : 0 };
  remember(`learn.${trainer}`, { ...counts, last: question });
}

/** @param {string} trainer */
export function tallyWords(trainer) {
  const { asked, right, streak } = tallyOf(trainer);
  return asked ? `${right} of ${asked} right${streak > 2 ? ` · ${streak} in a row` : ""}` : "";
}

/** A button's listener. */
export const playWithTutor = once(async () => {
  changeSettings({ tutor: true });
  await identify();
  await openTable("/tables", { game: "standard", seats: ["me", "bot:beginner"], options: { length: 3 } });
});
