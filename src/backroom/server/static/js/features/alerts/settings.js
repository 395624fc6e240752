/** Two parts of /settings: which alerts this device gets, and putting the room on its home screen. */

import { messageOf, request } from "../../lib/api.js";
import { once, toast } from "../../lib/dialogs.js";
import { byId, fill, html, keepingFocus } from "../../lib/dom.js";
import { control, form } from "../../lib/forms.js";
import { attendAgain } from "./attention.js";
import { canPush, reconciled, subscribe, unsubscribe } from "./subscription.js";

/** @import {AlertSettings, TrialResult} from "../../lib/api-types.js" */
/** @import {Kinds} from "./subscription.js" */

/** @type {Record<Kinds[number], {label: string, hint: string}>} */
const KINDS = {
  turn: { label: "My turn", hint: "At a table with other people." },
  challenge: { label: "A challenge", hint: "Or an offer of a rematch." },
  tournament: { label: "My tournament table", hint: "When it is ready." },
  clock: { label: "My clock running low", hint: "In the last quarter of my time for a move." },
};
const ALL_KINDS = /** @type {Kinds} */ (Object.keys(KINDS));
const FORBIDDEN = "This browser forbids the room's notifications. Allow them in its settings, and try again.";
const TRIAL_PATIENCE_MS = 30_000;

const isInstalled = matchMedia("(display-mode: standalone)").matches;
const isAppleMobile = "standalone" in navigator && navigator.maxTouchPoints > 0;
const alerts = byId("alert-choices");

function whyNoAlerts() {
  if (!isSecureContext) return "Alerts need an address that begins with https, and this room has none.";
  if (isAppleMobile && !isInstalled)
    return "On an iPhone or iPad, put the room on your home screen, as below. Then open it there, and come back here.";
  return "This browser cannot take alerts.";
}

/** @param {AlertSettings} settings */
async function turnOn(settings) {
  if ((await Notification.requestPermission()) !== "granted") throw new Error(FORBIDDEN);
  draw(await subscribe(settings, ALL_KINDS));
  attendAgain();
}

async function sendTrial() {
  /** @type {TrialResult} */
  const { accepted, detail } = await request("POST", "/me/alerts/trial", undefined, TRIAL_PATIENCE_MS);
  toast(accepted ? "It is on its way." : `It was not taken. ${detail}`);
}

/** Changes are saved in the order that they were made. */
let saving = Promise.resolve();

/** @param {() => Promise<unknown>} change */
function save(change) {
  const last = (saving = saving.then(change).then(() => {}, toast));
  last.then(() => (last === saving ? load() : undefined));
}

/** @param {AlertSettings} settings */
function draw(settings) {
  if (!settings.subscription) {
    const on = html("button.button.primary", "Turn on alerts");
    return fill(
      alerts,
      form(() => turnOn(settings), html("p", "Alerts are off on this device."), on),
    );
  }
  const kinds = new Set(settings.subscription.kinds);
  const switches = ALL_KINDS.map((kind) =>
    control(`alert-${kind}`, KINDS[kind], kinds.has(kind), (wanted) => {
      kinds[wanted ? "add" : "delete"](kind);
      save(() => subscribe(settings, [...kinds]));
    }),
  );
  const trial = html("button.button", { onclick: once(sendTrial) }, "Send a test");
  const off = html("button.button.quiet", { onclick: once(() => save(unsubscribe)) }, "Turn off");
  keepingFocus(() => fill(alerts, ...switches, html("div.button-row", trial, off)));
}

async function load() {
  const loadedAfter = saving;
  try {
    const settings = await request("GET", "/me/alerts");
    const mended = await reconciled(settings).catch(() => ({ ...settings, subscription: null }));
    if (loadedAfter === saving) draw(mended);
  } catch (error) {
    fill(alerts, html("p.problem", messageOf(error)), html("button.button", { onclick: once(load) }, "Try again"));
  }
}

function offerInstalling() {
  const place = byId("installing");
  const say = (/** @type {string} */ words) => fill(place, html("p", words));
  if (isInstalled) say("The room is installed on this device.");
  else if (isAppleMobile) say("Press Share, and then Add to Home Screen. You may have to sign in again there.");
  else say("In your browser's menu, choose Install or Add to Home screen.");
  addEventListener("beforeinstallprompt", (/** @type {any} */ offer) =>
    fill(place, html("button.button", { onclick: once(() => offer.prompt()) }, "Install the room")),
  );
  addEventListener("appinstalled", () => say("The room is installed on this device."));
}

offerInstalling();
if (canPush()) load();
else fill(alerts, html("p", whyNoAlerts()));
