/** Light and dark. */

import { changeSettings, onSettingsChange, settings } from "./settings.js";

onSettingsChange(() =>
  Object.assign(document.documentElement.dataset, { theme: settings.theme, cloth: settings.cloth }),
);

document.getElementById("theme")?.addEventListener("click", () => {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = settings.theme === "dark" || (settings.theme === "system" && systemIsDark);
  changeSettings({ theme: isDark ? "light" : "dark" });
});
