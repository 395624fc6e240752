/** A trainer whose questions never run out. Each has a number, which the address keeps so that it can be shared. */

import { byId, fill } from "../../lib/dom.js";
import { ExercisePage } from "./exercise.js";
import { addToTally, tallyWords } from "./progress.js";

const page = new ExercisePage();
const { trainer = "" } = byId("table").dataset;
const anyNumber = () => String(Math.floor(Math.random() * 1e9));

fill(byId("tally"), tallyWords(trainer));
for (let number = location.search.match(/[?&]q=(\d{1,9})(&|$)/)?.[1] ?? anyNumber(); ; number = anyNumber()) {
  const path = `/learn/trainers/${trainer}/${number}`;
  const question = await page.fetch("GET", path);
  history.replaceState(history.state, "", `?q=${number}`);
  addToTally(trainer, number, (await page.work(question, path)).right);
  fill(byId("tally"), tallyWords(trainer));
  await page.choose("Next");
}
