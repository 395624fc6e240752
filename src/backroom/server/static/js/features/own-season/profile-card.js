/** On a player's own profile, and for his eyes alone: his PR over all his matches, the uploaded ones too. */

import { request } from "../../lib/api.js";
import { toast } from "../../lib/dialogs.js";
import { byId, fill } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";

/** @param {import("../../lib/api-types.js").SeasonView} season */
function show({ report: { matches, pr, margin, by_kind } }) {
  if (pr === null) return;
  const figure = `PR ${pr.toFixed(1)}${margin === null ? "" : ` ± ${margin.toFixed(1)}`}`;
  const leak = `Your greatest leak is: ${by_kind[0].name.toLowerCase()}.`;
  fill(byId("season-words"), `${figure} over ${counted(matches, "match", "matches")}, uploads included. ${leak}`);
}

request("GET", "/me/season").then(show, toast);
