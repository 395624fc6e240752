/** The page that checks a table's dice or cards. It takes only the log from the room, and does every sum itself. */

import { insist, sleep } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { historyOf } from "../log.js";
import { receiptsFor } from "../receipts.js";
import { audit, endsRound } from "./audit.js";
import { familyOf } from "./families.js";
import { realDraws, weigh } from "./findings.js";
import { doubts, drawnInWords, proofs, roundItem } from "./report.js";
import { Mismatch } from "./witness.js";

/** @import {Table} from "../api.js" */

const ROUNDS_BETWEEN_BREATHS = 50;

/** @param {"passed" | "failed" | "idle"} outcome @param {string} title @param {string} detail */
function conclude(outcome, title, detail) {
  byId("outcome").dataset.outcome = outcome;
  fill(byId("outcome-title"), title);
  fill(byId("outcome-detail"), detail);
}

/** @param {Table} table */
async function check(table) {
  const { witness, round: noun, things } = familyOf(table);
  fill(byId("heading"), `Check the ${things}`);
  byId("download").hidden = !table.over;
  const receipts = receiptsFor(table.id);
  const events = await historyOf(table);
  const rounds = [];
  for (const round of audit(table.over ? events : events.slice(0, events.findLastIndex(endsRound) + 1), witness)) {
    if (rounds.push(round) % ROUNDS_BETWEEN_BREATHS === 0) await sleep(0);
  }
  const findings = weigh(rounds, events, receipts);
  const drawn = drawnInWords(findings);
  if (!drawn) {
    const why = table.over
      ? "Nothing was thrown or dealt here."
      : `Each ${noun.toLowerCase()} can be checked once it is over.`;
    return conclude("idle", "There is nothing to check", why);
  }
  conclude(
    "passed",
    `The ${things} check out`,
    `This browser worked out ${drawn}${table.over ? "" : " so far"}, and found no fault.`,
  );
  const proven = proofs(findings).map(([title, words]) => html("li", {}, html("strong", {}, title), words));
  fill(byId("proven"), ...proven);
  fill(byId("unproven"), ...doubts(findings).map((doubt) => html("li", {}, doubt)));
  const played = rounds.filter((round) => realDraws(round).length);
  byId("rounds").append(...played.map((round) => roundItem(round, noun, receipts)));
  byId("findings").hidden = false;
}

insist("GET", `/tables/${encodeURIComponent(byId("outcome").dataset.table ?? "")}`)
  .then(check)
  .catch((error) =>
    error instanceof Mismatch
      ? conclude("failed", "This table does not check out", error.message)
      : conclude("idle", "This table cannot be checked", error.message),
  );
