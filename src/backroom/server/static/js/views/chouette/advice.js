/** Advice: a partner makes a play on his own board, and the team sees it as arrows. */

import { other } from "../../board/position.js";
import { boardSteps } from "../tables/shapes.js";

/** @import {Prompt} from "../../api.js" */
/** @import {Play} from "../../board/marks.js" */
/** @import {TablesPage} from "../tables/page.js" */
/** @import {Offer} from "../tables/turn.js" */
/** @import {ChouetteView} from "./shapes.js" */

/** More than two plays' arrows cannot be told apart. */
const PLAYS_DRAWN = 2;

/** The different plays that have been suggested. @param {ChouetteView} view */
export function playsAdvised({ advice }) {
  return [...new Map(advice.map(({ choice, steps }) => [choice, steps])).values()].filter((steps) => steps.length);
}

/** @param {ChouetteView} view @returns {Play[]} */
export function adviceArrows(view) {
  return playsAdvised(view)
    .slice(-PLAYS_DRAWN)
    .map((steps, order) => ({
      side: other(view.box_side),
      steps: boardSteps(steps),
      tone: order ? "other" : undefined,
    }));
}

/** @param {TablesPage} page @param {ChouetteView} view @param {Prompt} extras @returns {Offer | null} */
export function offerToAdvise({ turn, shell, moment }, { board, advice }, extras) {
  const hasSpoken = advice.some(({ participant }) => participant === extras.participant);
  const keepSilent = () => shell.act(extras, { choice: "no-advice" });
  const pass = hasSpoken ? null : { label: "No advice", press: keepSilent };
  if (extras.guided) {
    const asking = hasSpoken ? "The captain is deciding on" : "Show the captain how to play";
    const offer = turn.offerPlay(extras, `${extras.id}@${moment}`, board, asking, "Suggest");
    return turn.mover?.draft.trail.length ? offer : { ...offer, primary: pass };
  }
  const choices = extras.choices.filter(({ id }) => id.startsWith("advise:")).map((one) => turn.button(extras, one));
  return choices.length ? { words: "Advise the captain on a doublet", primary: pass, choices, overlay: {} } : null;
}
