/** What every page does: light and dark, the header's menus, and times by the reader's own clock. */

import { failedWith, request } from "./api.js";
import { once } from "./dialogs.js";
import { byId } from "./dom.js";
import { downloadOnClick } from "./downloads.js";
import { forgetPlayer } from "./identity.js";
import { changeSettings, onSettingsChange, settings } from "./settings.js";

onSettingsChange(() =>
  Object.assign(document.documentElement.dataset, { theme: settings.theme, cloth: settings.cloth }),
);

document.getElementById("theme")?.addEventListener("click", () => {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = settings.theme === "dark" || (settings.theme === "system" && systemIsDark);
  changeSettings({ theme: isDark ? "light" : "dark" });
});

addEventListener("click", downloadOnClick);

for (const button of document.querySelectorAll(".site-header [aria-controls]")) {
  const menu = byId(button.getAttribute("aria-controls") ?? "");
  const setOpen = (/** @type {boolean} */ isOpen) =>
    (button.ariaExpanded = String(menu.classList.toggle("open", isOpen)));
  const closeIfOutside = (/** @type {Event} */ event) =>
    event.composedPath().some((part) => part === button || part === menu) || setOpen(false);
  button.addEventListener("click", () => setOpen(button.ariaExpanded !== "true"));
  document.addEventListener("pointerdown", closeIfOutside);
  document.addEventListener("focusin", closeIfOutside);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
}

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

for (const time of document.querySelectorAll("time"))
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
