/** The masthead's menus. */

import { failedWith, request } from "../api.js";
import { remember } from "../storage.js";
import { toast } from "../toast.js";

const GAP = 4;

for (const button of document.querySelectorAll(".masthead [popovertarget]")) {
  const menu = /** @type {HTMLElement} */ (/** @type {HTMLButtonElement} */ (button).popoverTargetElement);
  menu.addEventListener("beforetoggle", () => {
    const { bottom, right } = button.getBoundingClientRect();
    const spare = Math.max(GAP, document.documentElement.clientWidth - right);
    menu.style.inset = `${bottom + scrollY + GAP}px ${spare}px auto auto`;
  });
}

document.getElementById("sign-out")?.addEventListener("click", async () => {
  try {
    await request("DELETE", "/sign-ins/current");
  } catch (error) {
    if (!failedWith(error, 401)) return toast(error);
  }
  remember("known", false);
  location.assign("/");
});
