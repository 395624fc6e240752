/** This browser's subscription to alerts. The room ties it to the sign-in, and the browser remembers what was chosen. */

import { failedWith, request } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";

/** @import {AlertSettings, SubscriptionView} from "../../lib/api-types.js" */
/** @typedef {SubscriptionView["kinds"]} Kinds */

export const canPush = () => isSecureContext && "serviceWorker" in navigator && "PushManager" in window;

const chosen = () => recall("alerts", /** @type {{player: string, kinds: Kinds, key: string} | null} */ (null));

const pushService = async () => (await navigator.serviceWorker.ready).pushManager;

/** @param {AlertSettings} settings @param {Kinds} kinds @returns {Promise<AlertSettings>} */
export async function subscribe({ player, server_key }, kinds) {
  if (chosen()?.key !== server_key) await dropOwn(); // it may be for an earlier room at this address
  const own = await (await pushService()).subscribe({ userVisibleOnly: true, applicationServerKey: server_key });
  const { endpoint, keys } = own.toJSON();
  const settings = await request("PUT", "/me/alerts", { endpoint, keys, kinds });
  remember("alerts", { player, kinds, key: server_key });
  return settings;
}

export async function unsubscribe() {
  await request("DELETE", "/me/alerts");
  await dropOwn();
}

async function dropOwn() {
  remember("alerts", null);
  await (await (await pushService()).getSubscription())?.unsubscribe();
}

/**
 * Brings the room and the browser back into agreement. The same player has his alerts again after he signs up, or
 * when the push service has moved them. They end here once he has signed out, or somebody else has signed in.
 * @param {AlertSettings} settings @returns {Promise<AlertSettings>}
 */
export async function reconciled(settings) {
  const wanted = chosen();
  if (wanted?.player !== settings.player || Notification.permission !== "granted") {
    if (wanted || settings.subscription) await unsubscribe();
    return { ...settings, subscription: null };
  }
  const own = await (await pushService()).getSubscription();
  return own && own.endpoint === settings.subscription?.endpoint ? settings : subscribe(settings, wanted.kinds);
}

/** For any page. It asks the room nothing, unless this browser has alerts. */
export async function keepSubscribed() {
  if (!chosen()) return;
  try {
    await reconciled(await request("GET", "/me/alerts"));
  } catch (error) {
    if (failedWith(error, 401)) await dropOwn();
  }
}
