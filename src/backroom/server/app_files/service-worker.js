/**
 * Shows alerts, and says so when a page cannot be had. It stores nothing, and every page and script comes from the
 * room as it would with no worker. So nothing is stale after an upgrade, and no private page outlasts a sign-in.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** server/installable.py puts the page here. */
const OFFLINE_PAGE = "{{ offline.html }}";
/** What a proxy answers while the room behind it is down. */
const GATEWAY_ERRORS = [502, 504];

worker.addEventListener("install", (/** @type {any} */ event) => {
  // Where the browser can, only pages come here, so that a move never waits for a sleeping worker to start.
  const direct = ["cors", "no-cors", "same-origin"].map((mode) => ({
    condition: { requestMode: mode },
    source: "network",
  }));
  event.waitUntil(Promise.allSettled([event.addRoutes?.(direct), worker.skipWaiting()]));
});

worker.addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([worker.registration.navigationPreload?.enable(), worker.clients.claim()])),
);

worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});

/** @param {FetchEvent} event */
async function pageFor(event) {
  try {
    const response = (await event.preloadResponse) ?? (await fetch(event.request));
    if (!GATEWAY_ERRORS.includes(response.status)) return response;
  } catch {
    // There is no network, or no room at the end of it.
  }
  return new Response(OFFLINE_PAGE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("push", (event) => {
  /** @type {{title: string, body: string, path: string, tag: string, due: number | null}} As `AlertMessage`. */
  const { title, body, path, tag, due } = event.data?.json();
  const options = {
    body: due ? `${body}\nPlay by ${momentWords(new Date(due * 1000))}` : body,
    tag,
    renotify: true,
    icon: "/icons/icon-192.png",
    badge: "/icons/badge-96.png",
    data: path,
  };
  event.waitUntil(worker.registration.showNotification(title, options));
});

/** A time, and not the time that is left, since an alert may be read long after it came. @param {Date} moment */
function momentWords(moment) {
  /** @type {Intl.DateTimeFormatOptions} */
  const day = { weekday: "short", day: "numeric", month: "short" };
  const isToday = moment.toDateString() === new Date().toDateString();
  return moment.toLocaleString(undefined, { hour: "numeric", minute: "2-digit", ...(isToday ? {} : day) });
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

/** Another page is never sent there, since it may hold a game or something typed. @param {string} path */
async function openPage(path) {
  const { href, pathname } = new URL(path, location.origin);
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => new URL(url).pathname === pathname);
  return there ? there.focus() : worker.clients.openWindow(href);
}

// A push service may move a subscription while no page is open.
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

async function subscribeAgain() {
  const { server_key, subscription } = await (await fetch("/api/me/alerts")).json();
  if (!subscription) return;
  const fresh = await worker.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: server_key,
  });
  const { endpoint, keys } = fresh.toJSON();
  await fetch("/api/me/alerts", { method: "PUT", body: JSON.stringify({ endpoint, keys }) });
}
