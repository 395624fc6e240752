/** The dialog for a search of any depth, or a rollout on one's own terms. */

import { openDialog } from "../../../lib/dialogs.js";
import { html } from "../../../lib/dom.js";
import { control, form, group, named } from "../../../lib/forms.js";
import { depthWords } from "../words.js";
import { TRIAL_COUNTS } from "./rollout.js";

/** @import {Candidate} from "../../../lib/api-types.js" */
/** @import {Field} from "../../../lib/forms.js" */
/** @import {Depth} from "./inspector.js" */
/** @import {Plan} from "./rollout.js" */

/** @type {Depth[]} */
const DEPTHS = [1, 2, 3, 4, "deep"];
const MOST_CHOSEN = 6;

/** @type {Record<Exclude<keyof Plan, "only">, Field>} */
const TERMS = {
  trials: { label: "Trials", choices: named(TRIAL_COUNTS) },
  trial_plies: {
    label: "Each play in a trial",
    hint: "Each ply is many times slower.",
    choices: named([0, 1, 2], depthWords),
  },
  truncate: {
    label: "Stop each trial after",
    choices: named([6, 12, 24, null], (at) => (at ? `${at} throws` : "The end")),
  },
};

/**
 * @param {Plan} last @param {Candidate[]} candidates The plays to choose among, if there are any.
 * @param {(depth: Depth) => void} search @param {(plan: Plan) => void} rollOut
 */
export function askHowDeep(last, candidates, search, rollOut) {
  const plan = { ...last };
  const chosen = new Set(plan.only);
  const searches = DEPTHS.map((depth) => {
    const onclick = () => {
      dialog.close();
      search(depth);
    };
    return html("button.button", { onclick }, depthWords(depth));
  });
  const terms = /** @type {(keyof typeof TERMS)[]} */ (Object.keys(TERMS)).map((name) =>
    control(name, TERMS[name], plan[name], (value) => Object.assign(plan, { [name]: value })),
  );
  const plays = candidates.map(({ play, after }, index) =>
    control(`chosen-${index}`, { label: play }, chosen.has(after), (on) => chosen[on ? "add" : "delete"](after)),
  );
  const choosing = html(
    "details",
    { open: chosen.size > 0 },
    html("summary", "Choose the plays"),
    html(
      "div.fields",
      html("p.soft", `Up to ${MOST_CHOSEN}. If you choose none, the likeliest are rolled out.`),
      ...plays,
    ),
  );
  const begin = async () => {
    if (chosen.size > MOST_CHOSEN) throw new Error(`Choose at most ${MOST_CHOSEN} plays, not ${chosen.size}.`);
    dialog.close();
    rollOut({ ...plan, only: chosen.size ? [...chosen] : undefined });
  };
  const dialog = openDialog(
    "Look deeper",
    group(
      "Search",
      html("div.button-row.depths", ...searches),
      html("small", "Deep is a short rollout of the likeliest choices."),
    ),
    html("h3", "Or roll out"),
    form(begin, ...terms, plays.length > 1 && choosing, html("button.button.primary", "Roll out")),
  );
}
