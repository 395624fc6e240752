/** The course: its tasks in order, each repeated until it is done. */

import { byId, fill } from "../../lib/dom.js";
import { ExercisePage } from "./exercise.js";
import { finishTask, tasksDone } from "./progress.js";

const page = new ExercisePage();
const stops = [...byId("stops").querySelectorAll("a")];

function firstTask() {
  const asked = Number(new URLSearchParams(location.search).get("task"));
  if (Number.isInteger(asked) && asked >= 1 && asked <= stops.length) return asked;
  return stops.findIndex((_, index) => !tasksDone().includes(index + 1)) + 1 || 1;
}

/** @param {number} task */
function showProgress(task) {
  stops.forEach((stop, index) => {
    stop.classList.toggle("done", tasksDone().includes(index + 1));
    stop.ariaCurrent = index + 1 === task ? "step" : null;
  });
  fill(byId("subject"), stops[task - 1]?.dataset.lesson ?? "The course");
  fill(byId("tally"), task <= stops.length && `${task} of ${stops.length}`);
}

for (let task = firstTask(); task <= stops.length;) {
  const path = `/learn/course/${task}`;
  const question = await page.fetch("GET", path);
  history.replaceState(history.state, "", `?task=${task}`);
  showProgress(task);
  const { right } = await page.work(question, path);
  if (right) finishTask(task);
  showProgress(task);
  await page.choose(right ? "Next" : "Try again");
  if (right) task += 1;
}

showProgress(stops.length + 1);
page.rest(
  "You know enough to play",
  "The rest comes from playing. The tutor will stop you before a blunder and say why, and the trainers drill one skill at a time.",
  "See the trainers",
);
