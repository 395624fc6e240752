/** The head of a page: its menus, its switch for light and dark, and who is said to be here. */

import { byId } from "./dom.js";
import { onNewGuest } from "./identity.js";
import { changeSettings, settings } from "./settings.js";

function switchTheme() {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = settings.theme === "dark" || (settings.theme === "system" && systemIsDark);
  changeSettings({ theme: isDark ? "light" : "dark" });
}

/** @param {Element} button */
function listenForMenu(button) {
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

/** @param {Element} header */
function listen(header) {
  byId("theme").addEventListener("click", switchTheme);
  header.querySelectorAll("[aria-controls]").forEach(listenForMenu);
}

/** Only the room's template knows how to draw it. */
async function drawAfresh() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const header = page.querySelector(".site-header");
  if (!header) return;
  document.querySelector(".site-header")?.replaceWith(header);
  listen(header);
}

export function setUpHeader() {
  const header = document.querySelector(".site-header");
  if (!header) return;
  listen(header);
  onNewGuest(() => drawAfresh().catch(() => {})); // the next page puts it right
}
