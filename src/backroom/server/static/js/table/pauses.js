/** Stopping play by agreement: the proposal, and the card that stands while play is stopped. */

import { byId, fill, html } from "../lib/dom.js";
import { choiceButton, extrasButtons } from "./choices.js";

/** @import {Table} from "../lib/api.js" */
/** @import {Shell} from "./shell.js" */

/** @type {Record<string, string>} */
const PROPOSED = { pause: "a pause", adjournment: "to adjourn" };
let shown = "";

/** @param {Shell} shell @param {Table} table */
export function showProposal(shell, { proposal, recess, my_seats }) {
  const standing = recess || !my_seats.length ? null : proposal;
  const key = JSON.stringify(standing);
  if (key === shown) return;
  shown = key;
  byId("proposal").hidden = !standing;
  if (!standing) return;
  const [proposer] = standing.agreed;
  const [who, verb] = proposer === shell.me?.id ? ["You", "propose"] : [shell.nameOfPlayer(proposer), "proposes"];
  const words = html("p", html("bdi", who), ` ${verb} ${PROPOSED[standing.kind]}`);
  const agree = extrasButtons(shell, (id) => id === "agree", "button primary");
  for (const button of agree) fill(button, "Agree");
  fill(byId("proposal"), words, ...agree, ...extrasButtons(shell, (id) => id === "disagree"));
  shell.actionBar.announce(words.textContent ?? "");
}

/** @param {Shell} shell @param {Table} table */
export function pauseCard(shell, { recess, proposal }) {
  const isPause = recess?.kind === "pause";
  /** @type {Intl.DateTimeFormatOptions} */
  const style = isPause ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" };
  const until = new Date(1000 * (recess?.until ?? 0)).toLocaleString(undefined, style);
  const ready = (proposal?.agreed ?? []).map((player) =>
    player === shell.me?.id ? "you" : shell.nameOfPlayer(player),
  );
  return [
    html("h2", isPause ? "Paused" : "Adjourned"),
    html("p.soft", `The clocks have stopped. Play goes on when everybody is ready, or else at ${until}.`),
    ready.length > 0 && html("p", `Ready: ${ready.join(", ")}`),
    html(
      "div.button-row",
      choiceButton(shell, "resume", undefined, "button primary"),
      choiceButton(shell, "leave", "Leave"),
    ),
  ];
}
