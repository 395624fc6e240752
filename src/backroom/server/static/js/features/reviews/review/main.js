/** A review that the room keeps. The page follows its progress, and can put further questions to the engine. */

import { failedWith, insist, messageOf, sleep } from "../../../lib/api.js";
import { choiceList, copy, openDialog, toast } from "../../../lib/dialogs.js";
import { byId, fill, html, icon } from "../../../lib/dom.js";
import { hasPlayed, requestAsPlayer } from "../../../lib/identity.js";
import { analysisLink, askEngine, playOnButton } from "../links.js";
import { Notes } from "./notes.js";
import { ReviewPage } from "./page.js";
import { playedAsButton } from "./played-as.js";

/** @import {Side} from "../../../games/backgammon/board/position.js" */
/** @import {Deepened, OwnPart, ReviewView} from "../../../lib/api-types.js" */
/** @import {Subject} from "../links.js" */

const POLL_MS = 600;
/** Second looks wait until the room is idle, so they are asked after less and less often while none comes. */
const [QUICKEST_MS, SLOWEST_MS] = [2000, 20_000];
const EXCHANGED = ["standard", "nackgammon", "hypergammon", "tabard", "snake"];

/** @param {Subject} subject @param {Side} mover @param {number} length The match's. */
function links(subject, mover, length) {
  return [
    playOnButton(subject, length),
    html(
      "a.button",
      { id: "to-analysis", href: analysisLink(subject, mover, length), title: "Open on the analysis board" },
      "Edit",
    ),
  ];
}

/** @param {ReviewView} review */
function showDownloads(review) {
  const { id, players, games } = review;
  const forOthers = players.length === 2 && games.every(({ variant }) => EXCHANGED.includes(variant));
  const formats = [
    ...(forOthers
      ? [
          ["mat", "Jellyfish"],
          ["sgf", "GNU Backgammon, with the analysis"],
        ]
      : []),
    ["json", "Backroom"],
  ];
  const files = formats.map(([suffix, name]) =>
    html("a.button", { href: `/api/reviews/${id}/match.${suffix}`, download: true }, `${name} (.${suffix})`),
  );
  openDialog("Download the match", choiceList(...files));
}

/** @returns {Promise<ReviewView>} */
async function find() {
  const { id, table } = byId("review").dataset;
  if (id) return insist("GET", `/reviews/${encodeURIComponent(id)}`);
  /** @type {ReviewView} */
  const review = await requestAsPlayer("POST", `/tables/${encodeURIComponent(table ?? "")}/review`);
  const latest = review.games.findIndex((game) => game.number === review.games.at(-1)?.number);
  const isOver = review.length && review.players.some(({ score }) => score >= review.length);
  history.replaceState(history.state, "", `/reviews/${review.id}#${isOver ? 0 : latest}-0`);
  return review;
}

/** @param {string} id @returns {Promise<OwnPart>} */
async function ownPart(id) {
  const none = { may_deepen: false, notes: [] };
  if (!hasPlayed()) return none;
  return insist("GET", `/reviews/${id}/me`).catch((error) => (failedWith(error, 401) ? none : Promise.reject(error)));
}

/** @param {string} id @param {() => Promise<unknown>} catchUp @returns {import("./page.js").Source["keeping"]} */
function keepingIn(id, catchUp) {
  return (place, { judgements }, { index, cubeIndex }, reload) => {
    let hasChanged = false;
    return {
      async ask(question) {
        const { ask: topic, plies, level, only, trials, trial_plies, truncate } = question;
        const at = topic === "cube" ? cubeIndex : index;
        if (topic === "rolls" || topic === "scores" || !judgements[at][topic === "cube" ? "cube" : "candidates"])
          return askEngine(question);
        const effort = { plies, level, only, trials, trial_plies, truncate };
        /** @type {Deepened} */
        const kept = await requestAsPlayer("POST", `/reviews/${id}/games/${place}/actions/${at}/analysis`, effort);
        hasChanged = true;
        return kept.trials ? { ...kept.analysis, trials: kept.trials } : kept.analysis;
      },
      answered: () => hasChanged && Promise.all([reload(), catchUp()]).catch(toast),
    };
  };
}

async function follow() {
  const review = await find();
  const own = await ownPart(review.id);
  const notes = new Notes(review.id, own.notes);
  const catchUp = async () => {
    // Who he was may have been changed on this page while the room answered.
    const { played_as, ...latest } = await insist("GET", `/reviews/${review.id}`);
    page.update(Object.assign(review, latest));
  };
  const noteOnMatch = () => notes.edit(null, () => toast("Your note on the match is saved."));
  const share = () => copy(location.href, "The link is copied. Whoever has it can read this review.");
  /** @type {ReviewPage} */
  const page = new ReviewPage(review, {
    async game(place) {
      while (!review.reviewed.includes(place)) await sleep(50);
      return insist("GET", `/reviews/${review.id}/games/${place}`);
    },
    ask: askEngine,
    links,
    notes,
    keeping: own.may_deepen ? keepingIn(review.id, catchUp) : undefined,
    tools: [
      html("button.button.quiet", { id: "match-note", title: "On the whole match", onclick: noteOnMatch }, "Note"),
      html("button.button.quiet", { id: "download", onclick: () => showDownloads(review) }, "Download"),
      html("button.button.quiet", { id: "share", onclick: share }, icon("link"), "Share"),
      playedAsButton(review, () => page.faceReader()),
    ],
  });
  for (let pause = QUICKEST_MS; review.progress < 1 || review.second_looks.some(Boolean);) {
    await sleep(review.progress < 1 ? POLL_MS : pause);
    if (document.hidden && review.progress === 1) continue;
    const before = String(review.second_looks);
    await catchUp();
    pause = String(review.second_looks) === before ? Math.min(1.5 * pause, SLOWEST_MS) : QUICKEST_MS;
  }
}

follow().catch((error) => {
  byId("review").ariaBusy = "true";
  fill(byId("waiting"), html("p", messageOf(error)), html("a.button.primary", { href: "/study" }, "Back to the study"));
});
