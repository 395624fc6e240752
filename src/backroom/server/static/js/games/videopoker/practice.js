/** The practice machine. Its hands belong to no table and no chips, and its score stays in this browser. */

import { insist, messageOf } from "../../lib/api.js";
import { DECK_SETTINGS } from "../../lib/cards/deck.js";
import { confirm, openDialog } from "../../lib/dialogs.js";
import { byId, fill, html } from "../../lib/dom.js";
import { control, keyList, settingControls } from "../../lib/forms.js";
import { recall, remember } from "../../lib/storage.js";
import { counted } from "../../lib/words.js";
import { ActionBar } from "../../table/action-bar.js";
import { Controls, KEYS } from "./controls.js";
import { costOf, costText, figure, lineOf, machineNamed, MACHINES, MOST_COINS, route } from "./machines.js";
import { Panel, scorecard } from "./panel.js";

/** @import {PracticeHand} from "../../lib/api-types.js" */
/** @import {Scene} from "./machines.js" */

const NO_SCORE = { hands: 0, right: 0, streak: 0, bet: 0, perfect: 0, cost: 0 };

const asked = new URLSearchParams(location.search);
const machine = machineNamed(asked.get("machine"));
const scoreKey = /** @type {const} */ (`video-poker.practice.${machine.key}`);
const actionBar = new ActionBar();
const link = (/** @type {string} */ href, /** @type {string} */ words) => html("a", { href }, words);
const panel = new Panel(
  machine,
  link(`/?game=video-poker&machine=${machine.key}`, "Play this machine"),
  link(`/video-poker/odds?machine=${machine.key}`, "Its odds"),
);

let score = { ...NO_SCORE, ...recall(scoreKey, {}) };
let favourHard = recall("video-poker.hard", true);
/** @type {Scene} */
let scene = { number: 0, drawn: true, hand: [], held: [], line: null, coins: 0, won: 0, count: 0 };
/** @type {PracticeHand | null} */
let dealt = null;
/** @type {string[] | null | undefined} The hold that counts: the first that was tried, or none after a hint. */
let firstTry;
let [isDealing, remark] = [false, ""];
/** @type {Record<number, number>} Perfect play's return in per cent, by bet. */
const returns = {};

const controls = new Controls(machine, actionBar, {
  countName: "Streak",
  deal,
  draw,
  holds: async () => dealt?.holds ?? [],
  warns: () => true,
  helped(held) {
    if (firstTry === undefined) firstTry = held;
    if (dealt && !held) panel.showHolds(dealt.hand, dealt.holds, scene.coins, null);
  },
});

function show() {
  controls.show({ ...scene, count: score.streak }, { mostCoins: MOST_COINS, canAct: !isDealing, before: remark });
  const right = score.hands ? `${figure(score.right)}/${figure(score.hands)}` : "–";
  fill(byId("players"), scorecard(score, returns[MOST_COINS] ?? null, ["Right", right]));
  fill(byId("facts"), `${machine.name} · ${favourHard ? "Hard hands favoured" : "A fair deal"}`);
  Object.assign(byId("table"), { ariaBusy: String(isDealing) }).dataset.prompt = scene.drawn ? "bet" : "hold";
}

/** @param {number} coins */
async function learnReturn(coins) {
  returns[coins] ??= (await insist("GET", route(machine, "odds", { coins }))).return;
}

/** A `seed` in the address deals the same hands again. @param {number} coins */
async function deal(coins) {
  isDealing = true;
  show();
  const seed = asked.has("seed") ? Number(asked.get("seed")) + scene.number : [];
  try {
    const path = route(machine, "practice", { coins, hard: favourHard, seed });
    /** @type {[PracticeHand, void]} */
    const [hand] = await Promise.all([insist("GET", path), learnReturn(coins)]);
    scene = {
      ...scene,
      number: scene.number + 1,
      drawn: false,
      hand: hand.hand,
      held: [],
      line: hand.line,
      coins,
      won: 0,
    };
    [dealt, firstTry, remark] = [hand, undefined, ""];
    panel.coverHolds();
  } catch (error) {
    actionBar.warn(messageOf(error));
  }
  isDealing = false;
  show();
}

/** @param {string[]} held */
function draw(held) {
  if (!dealt) return;
  const { hand, holds, draws } = dealt;
  const { number, coins } = scene;
  const drawn = draws[hand.reduce((hold, card, place) => hold + (held.includes(card) ? 1 << place : 0), 0)];
  scene = { ...scene, ...drawn, drawn: true, held, won: lineOf(machine, drawn.line)?.pays[coins - 1] ?? 0 };
  const tried = firstTry === undefined ? held : firstTry;
  panel.showHolds(hand, holds, coins, tried ?? held);
  panel.addHand({ ...scene, dealt: hand });
  const cost = tried ? costOf(holds, tried, coins) : 0;
  if (tried && cost) panel.markMistake({ number, held: tried, best: holds[0].cards, cost });
  if (tried) count(cost, dealt.weight);
  const right = dealt.hard ? "Right, and that was a hard one" : "Right";
  remark = !tried ? "Not counted, since you had a hint" : cost ? `Your first hold cost ${costText(cost)}` : right;
  show();
  actionBar.announce(`${remark}.`);
}

/** @param {number} cost @param {number} weight The hands of a fair deal that this one stands for. */
function count(cost, weight) {
  const bet = weight * scene.coins;
  keepScore({
    hands: score.hands + 1,
    right: score.right + (cost ? 0 : 1),
    streak: cost ? 0 : score.streak + 1,
    bet: score.bet + bet,
    perfect: score.perfect + (bet * returns[scene.coins]) / 100,
    cost: score.cost + weight * cost,
  });
}

/** @param {typeof NO_SCORE} next */
function keepScore(next) {
  remember(scoreKey, (score = next));
}

function openSettings() {
  const hint = "Your return allows for this, so it is still what you would make at a real machine.";

  const forget = async () => {
    keepScore(NO_SCORE);
    show();
    dialog.close();
  };
  const cost = `Your score over ${counted(score.hands, "hand")} of ${machine.name} is lost, and your streak too.`;
  const askFirst = () => confirm("Start my score again", cost, "Start again", forget, "danger");

  const dialog = openDialog(
    "Settings",
    control("hard", { label: "Deal hard hands more often", hint }, favourHard, (value) => {
      remember("video-poker.hard", (favourHard = Boolean(value)));
      show();
    }),
    ...settingControls({ sound: { label: "Sound" }, ...DECK_SETTINGS }),
    html("button.button.danger", { onclick: askFirst }, "Start my score again"),
    keyList(KEYS),
  );
}

function chooseMachine() {
  const links = MACHINES.map(({ key, name }) =>
    html("a", { class: key === machine.key ? "button primary" : "button", href: `?machine=${key}` }, name),
  );
  openDialog("Practise on", html("div.choice-list", ...links));
}

fill(byId("felt"), controls.screen.element);
fill(byId("record"), ...panel.parts);
byId("settings").onclick = openSettings;
byId("machines").onclick = chooseMachine;
byId("record-toggle").onclick = () =>
  (byId("record-toggle").ariaExpanded = String(byId("record").classList.toggle("open")));
show();
// A first hand is asked for and thrown away, so that the room's trainer is awake by the time of the first deal.
Promise.allSettled([learnReturn(MOST_COINS), insist("GET", route(machine, "practice", {}))]).then(show);
