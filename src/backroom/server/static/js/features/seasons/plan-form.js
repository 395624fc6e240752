/** The dialog that opens a season, or changes its points. */

import { openDialog } from "../../lib/dialogs.js";
import { html } from "../../lib/dom.js";
import { form, labelled } from "../../lib/forms.js";

/** @import {ClubSeasonPlan} from "../../lib/api-types.js" */
/** @import {Child} from "../../lib/dom.js" */

/** What else earns points, besides a place. @type {["attendance" | "win" | "consolation" | "last_chance", string][]} */
export const AWARDS = [
  ["attendance", "For coming"],
  ["win", "For each win"],
  ["consolation", "For winning a consolation"],
  ["last_chance", "For winning a last chance"],
];

/** @type {ClubSeasonPlan} */
const USUAL = {
  title: "",
  places: [10, 7, 5, 4, 3, 2],
  attendance: 1,
  win: 0,
  consolation: 0,
  last_chance: 0,
  best_nights: 0,
};

/** @param {string} text */
function readPlaces(text) {
  const places = text.split(/[\s,;]+/).filter(Boolean);
  if (!places.every((each) => /^\d+(\.\d+)?$/.test(each)))
    throw new Error("Give the points as numbers, such as 10, 7, 5.");
  return places.map(Number);
}

/** @param {(plan: object) => Promise<unknown>} send @param {ClubSeasonPlan} [before] @param {Child} [more] */
export function openSeasonForm(send, before, more) {
  const plan = before ?? USUAL;
  const title = html("input", { type: "text", maxlength: 80, value: plan.title, placeholder: "Winter season" });
  const places = html("input", { type: "text", value: plan.places.join(", ") });
  const awards = AWARDS.map(([name, label]) => {
    const box = html("input", { type: "number", inputmode: "decimal", min: 0, step: "any", value: plan[name] });
    return { name, label, box };
  });
  const best = html("input", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    value: plan.best_nights || "",
    placeholder: "All",
  });

  async function save() {
    const numbers = [...awards, { name: "best_nights", label: "Nights that count", box: best }];
    const wrong = numbers.find(({ box }) => !box.validity.valid);
    if (wrong) throw new Error(`“${wrong.label}” needs a ${wrong.box === best ? "whole " : ""}number, of 0 or more.`);
    const given = Object.fromEntries(numbers.map(({ name, box }) => [name, Number(box.value)]));
    await send({ title: title.value, places: readPlaces(places.value), ...given });
    if (before) dialog.close();
  }

  const element = form(
    save,
    labelled(title, "Title"),
    labelled(places, "Points for places", "For first, second and so on. All who share a place get its points."),
    html("div.season-numbers", ...awards.map(({ label, box }) => labelled(box, label))),
    labelled(best, "Nights that count", "To count only each player's best nights, say how many."),
    html("button.button.primary", before ? "Save" : "Open the season"),
  );
  const dialog = openDialog(before ? "Change the season" : "New season", element, more);
}
