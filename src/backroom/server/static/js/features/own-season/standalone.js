/** The season that `backroom season` wrote into its own page, with the worst positions behind each figure. */

import { openDialog } from "../../lib/dialogs.js";
import { byId, fill, html } from "../../lib/dom.js";
import { positionCard } from "./positions.js";
import { ReportView, summaryOf } from "./report.js";
import { queryText } from "./words.js";

/** @import {FoundPosition, SeasonReport} from "../../lib/api-types.js" */
/** @import {Query} from "./words.js" */

/** @type {{report: SeasonReport, positions: FoundPosition[], behind: [Query, number[]][]}} */
const { report, positions, behind } = JSON.parse(byId("whole-season").textContent ?? "");
const numbers = new Map(behind.map(([search, found]) => [queryText(search), found]));

/** @type {import("./report.js").Link} */
const link = ({ name, search }) => ({
  href: "#",
  onclick(event) {
    event.preventDefault();
    const cards = (numbers.get(queryText(search)) ?? []).map((number) => positionCard(positions[number]));
    const about = cards.length ? "The worst first. You are White, and the best play is in gold." : "There are none.";
    openDialog(name, html("p.soft", about), html("ol.plain-list.positions", ...cards)).classList.add("season", "wide");
  },
});

fill(byId("summary"), summaryOf(report));
new ReportView(byId("report"), link).show(report);
