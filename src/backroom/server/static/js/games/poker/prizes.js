/** The dialog of a sit-and-go's standings and prizes. */

import { formatChips } from "../../lib/chips.js";
import { openDialog } from "../../lib/dialogs.js";
import { dataTable, html } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { nextRise } from "./levels.js";
import { nameAt, ordinal, stakesOf } from "./narration.js";
import { stoppedEarly } from "./status.js";

/** @import {Table} from "../../lib/api.js" */
/** @import {PokerView, Tournament} from "./api-types.js" */

/** @param {Table<PokerView>} table @param {Tournament} tournament */
function poolWords({ view, options, seats }, { entries, rebuys, takes_late_entries }) {
  const paid = [counted(entries, "entry", "entries"), ...(rebuys ? [counted(rebuys, "rebuy")] : [])].join(" and ");
  const mine = view.players.find(({ seat }) => seat === view.seat)?.rebuys_left;
  const until = `to the end of level ${options.open_levels}`;
  const open = [
    mine && `You may rebuy ${counted(mine, "more time")}, ${until}.`,
    takes_late_entries && seats.some((seat) => seat.open) && `Late entry is open ${until}.`,
  ];
  return [`The prizes come from ${paid}.`, ...(view.ending ? [] : open)].filter(Boolean).join(" ");
}

/** @param {Table<PokerView>} table */
export function showPrizes(table) {
  const { tournament, players, deal, terms, ending } = table.view;
  if (!tournament) return;
  const { level, prizes, places } = tournament;
  if (ending && !places.length) return void openDialog("Prizes", html("p", "There were none. ", stoppedEarly(table)));
  // Chips in the pot are nobody's yet, so a hand in play changes no standing.
  const inHand = deal && !deal.outcome ? deal.entrants : [];
  const playing = players
    .filter(({ place }) => !place)
    .map(({ participant, stack, leaving }) => ({
      participant,
      // Whatever his stack, one who is leaving takes the last place that was open when he asked.
      fromLast: leaving ? tournament.leavers.indexOf(participant) : players.length,
      stack: inHand.find((each) => each.participant === participant)?.began ?? stack,
    }))
    .sort((one, other) => other.fromLast - one.fromLast || other.stack - one.stack);
  /** @param {number} place @param {number} participant @param {string} stack @param {number} [prize] */
  const row = (place, participant, stack, prize) =>
    html(
      "tr",
      ...[ordinal(place), nameAt(table, participant), stack, prize ? formatChips(prize) : ""].map((cell) =>
        html("td", cell),
      ),
    );
  const rows = [
    ...playing.map(({ participant, stack }, above) => row(above + 1, participant, formatChips(stack), prizes[above])),
    ...places
      .toSorted((one, other) => one.place - other.place)
      .map(({ place, participant, prize }) => row(place, participant, "–", prize)),
  ];
  const rise = ending ? "" : nextRise(tournament);
  const heads = ["Place", "Player", "Stack", "Prize"];
  openDialog(
    "Prizes",
    rise !== "" && html("p", `Level ${level}: ${stakesOf(terms)}. Next, ${rise}.`),
    dataTable({ class: "score-sheet prize-sheet" }, heads, rows),
    html("p.soft", poolWords(table, tournament), " ", stoppedEarly(table)),
    inHand.length > 0 && html("p.soft", "The stacks are as this hand began."),
  );
}
