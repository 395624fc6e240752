/** What every page does: light and dark, downloads, QR codes, signing out, and times by the reader's own clock. */

import { failedWith, request } from "./api.js";
import { once } from "./dialogs.js";
import { downloadOnClick } from "./downloads.js";
import { forgetPlayer } from "./identity.js";
import { onSettingsChange, settings } from "./settings.js";
import { setUpHeader } from "./site-header.js";

onSettingsChange(() =>
  Object.assign(document.documentElement.dataset, { theme: settings.theme, cloth: settings.cloth }),
);

setUpHeader();
addEventListener("click", downloadOnClick);

for (const link of document.querySelectorAll("a[data-qr-code]")) {
  const [path, title] = [link.getAttribute("href") ?? "", link.getAttribute("data-qr-code") ?? ""];
  link.addEventListener("click", (event) => event.preventDefault());
  link.addEventListener(
    "click",
    once(async () => (await import("./qr-code.js")).showQrCode(path, title)),
  );
}

async function signOut() {
  try {
    await request("DELETE", "/sign-ins/current");
  } catch (error) {
    if (!failedWith(error, 401)) throw error;
  }
  forgetPlayer();
  location.assign("/");
}

for (const button of document.querySelectorAll("[data-sign-out]")) button.addEventListener("click", once(signOut));

/** @param {ParentNode} part As the server wrote it, in UTC. */
export function showLocalTimes(part) {
  for (const time of part.querySelectorAll("time"))
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

showLocalTimes(document);
