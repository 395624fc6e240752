/** What the season's pages in the room share: asking for their contents, pages of a list, and the notices on top. */

import { failedWith, messageOf, request } from "../../lib/api.js";
import { once, openDialog } from "../../lib/dialogs.js";
import { byId, fill, html, update } from "../../lib/dom.js";
import { form, labelled } from "../../lib/forms.js";
import { hasPlayed } from "../../lib/identity.js";
import { patch } from "../../lib/patch.js";
import { counted } from "../../lib/words.js";
import { addOwnName, ownNames, setOwnNames } from "../reviews/own-names.js";

/** @import {Standing} from "../../lib/api-types.js" */

const REFRESH_MS = 2500;

/** Fetches what a page shows, and drops any answer that a later request has overtaken. @template Answer */
export class Loader {
  #latest = 0;
  #timer = 0;

  /** @param {() => string} path @param {(answer: Answer | null) => void} show With null for one who has no account yet. */
  constructor(path, show) {
    this.path = path;
    this.show = show;
    // After Back the page is still too short for the browser to find his place in it.
    addEventListener("click", () => history.replaceState({ ...history.state, scrollY }, ""), true);
  }

  async load() {
    const mine = ++this.#latest;
    clearTimeout(this.#timer);
    this.#timer = 0;
    byId("season").ariaBusy = "true";
    try {
      const answer = hasPlayed() ? await request("GET", this.path(), undefined, 60_000).catch(unlessStranger) : null;
      if (mine !== this.#latest) return;
      fill(byId("problem"));
      this.show(answer);
      if (mine === 1 && history.state?.scrollY) scrollTo(0, history.state.scrollY);
    } catch (error) {
      if (mine !== this.#latest) return;
      fill(byId("problem"), messageOf(error));
      if (failedWith(error, 0, 429, 502, 503, 504)) this.loadSoon();
    }
    byId("season").ariaBusy = "false";
  }

  loadSoon() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      return document.hidden ? this.loadSoon() : this.load();
    }, REFRESH_MS);
  }
}

/** @param {unknown} error */
function unlessStranger(error) {
  if (failedWith(error, 401)) return null;
  throw error;
}

/** Loads a page, once the games that he has finished in the room are on his list. @param {Loader<any>} loader */
export async function loadWithOwnTables(loader) {
  const addSome = () => request("POST", "/me/matches/tables", undefined, 300_000).catch(() => ({ left: 0 }));
  let { left } = hasPlayed() ? await addSome() : { left: 0 };
  await loader.load();
  for (; left; loader.loadSoon()) ({ left } = await addSome());
}

/** @param {number} page @param {number} pages @param {(page: number) => void} turnTo */
export function drawPager(page, pages, turnTo) {
  /** @param {string} id @param {string} label @param {number} to */
  const button = (id, label, to) => {
    const onclick = () => {
      turnTo(to);
      scrollTo(0, 0);
    };
    return html("button.button", { id, disabled: to < 1 || to > pages, onclick }, label);
  };
  byId("pager").hidden = pages < 2;
  const place = html("span.soft", `Page ${page} of ${pages.toLocaleString("en")}`);
  update(byId("pager"), button("page-before", "Previous", page - 1), place, button("page-next", "Next", page + 1));
}

/** The page does not follow them, so that it keeps still while he reads. @param {number} due */
export function secondLooksNotice(due) {
  const words = `These figures may change a little: the deeper look had ${counted(due, "marked decision")} to go.`;
  return due > 0 && html("div.notice", { id: "second-looks" }, html("p", words));
}

/** @param {Standing | undefined} standing @param {Loader<any>} loader */
export function drawNotices(standing, loader) {
  const { listed = 0, waiting = 0, unclaimed = 0, likely_names = [], second_looks = 0 } = standing ?? {};
  /** @param {string} name */
  const claim = (name) => addOwnName(name).then(() => loader.load());
  const buttons = likely_names.map(([name, count]) =>
    html("button.button", { onclick: once(() => claim(name)) }, html("bdi", name), html("span.badge", count)),
  );
  const question = `Which of these are you? Your side is not known in ${counted(unclaimed, "match", "matches")}.`;
  const asking = html("div.notice", { id: "unclaimed" }, html("p", question), html("div.button-row", ...buttons));
  const words = `${counted(waiting, "match", "matches")} still being reviewed. You need not stay for it.`;
  const progress = html("progress", { max: listed, value: listed - waiting, "aria-label": "Matches reviewed" });
  const reviewing = html("div.notice", { id: "reviewing" }, html("p", words), progress);
  const signUp = html("a", { href: `/sign-up?next=${encodeURIComponent(location.pathname)}` }, "Sign up");
  const warning = html("p", "You are a guest, known only to this browser. ", signUp, " to keep your season safe.");
  const isAtRisk = listed > 0 && "guest" in byId("season").dataset;
  patch(
    byId("notices"),
    unclaimed > 0 && asking,
    waiting > 0 ? reviewing : secondLooksNotice(second_looks),
    isAtRisk && html("div.notice", { id: "as-guest" }, warning),
  );
  if (waiting) loader.loadSoon();
}

/** @param {() => unknown} saved */
export async function editOwnNames(saved) {
  const names = await ownNames();
  const box = html("textarea", { id: "name-list", rows: 5, spellcheck: "false" }, names.join("\n"));
  const save = async () => {
    await setOwnNames(box.value.split("\n").flatMap((name) => name.trim() || []));
    dialog.close();
    await saved();
  };
  const hint = "One on each line. Your name in this room counts too, and capitals do not matter.";
  const dialog = openDialog(
    "Your names",
    form(save, labelled(box, "What your match files call you", hint), html("button.button.primary", "Save")),
  );
}
