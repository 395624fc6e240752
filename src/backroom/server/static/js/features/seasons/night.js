/** On a tournament's page: the seasons that it counts for, and an operator's way to add it to one. */

import { request } from "../../lib/api.js";
import { confirm } from "../../lib/dialogs.js";
import { byId, fill, html } from "../../lib/dom.js";
import { control } from "../../lib/forms.js";
import { joined } from "../../lib/words.js";
import { current, onNewStage } from "../tournaments/live.js";

/** @import {ClubSeasonListing} from "../../lib/api-types.js" */
/** @import {Value} from "../../lib/forms.js" */

const { id: tournament, operator } = byId("tournament").dataset;
const isCalledOff = () => current().stage === "cancelled";

/** @param {ClubSeasonListing[]} seasons */
function chooseSeason(seasons) {
  /** @type {[Value, string][]} */
  const choices = seasons.map(({ id, title }) => [id, title]);
  let [chosen] = choices[0];
  const field = control("season", { label: "Season", choices, asList: true }, chosen, (id) => (chosen = id));
  const send = () => request("PUT", `/seasons/${chosen}/nights/${tournament}`).then(show);
  confirm("Count it for a season", field, "Count it", send);
}

async function show() {
  /** @type {ClubSeasonListing[][]} */
  const [own, all] = await Promise.all([
    request("GET", `/seasons?tournament=${tournament}`),
    operator === undefined ? [] : request("GET", "/seasons"),
  ]);
  const links = own.map(({ id, title }) => html("a", { href: `/seasons/${id}` }, html("bdi", title)));
  const others = all.filter(({ id }) => !own.some((each) => each.id === id));
  const words = own.length ? "Count it for another" : "Count it for a season";
  const counts = isCalledOff() ? "It was called off, so it gives no points for " : "It counts for ";
  fill(
    byId("seasons"),
    own.length > 0 && html("p.aside", counts, ...joined(links, " and "), "."),
    others.length > 0 && !isCalledOff() && html("button.button", { onclick: () => chooseSeason(others) }, words),
  );
}

onNewStage(() => show().catch(() => {})); // the page says already when the room cannot be reached
