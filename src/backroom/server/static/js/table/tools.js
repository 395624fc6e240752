/** The buttons beside the title: the record, sound, settings, and what a player may do unasked. */

import { byId, fill, html, icon } from "../dom.js";
import { control, openDialog } from "../forms.js";
import { identify } from "../identity.js";
import { changeSettings, onSettingsChange, settings } from "../settings.js";
import { toast } from "../toast.js";
import { joinForm, linkBox } from "./waiting-room.js";

/** @import {Field} from "../forms.js" */
/** @import {Settings} from "../settings.js" */
/** @import {Shell} from "./shell.js" */

/** @type {Partial<Record<keyof Settings, Field>>} */
const AT_EVERY_TABLE = {
  theme: {
    label: "Lights",
    choices: [
      ["system", "As this device"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
  },
  speed: {
    label: "Animation",
    choices: [
      ["slow", "Slow"],
      ["normal", "Normal"],
      ["fast", "Fast"],
      ["instant", "None"],
    ],
  },
  sound: { label: "Sound" },
};

/** @param {Shell} shell */
function openSettings(shell) {
  const { participant } = shell.table;
  const fields = Object.entries({ ...AT_EVERY_TABLE, ...shell.view.settings }).map(([name, field]) =>
    control(name, field, settings[/** @type {keyof Settings} */ (name)], (value) => changeSettings({ [name]: value })),
  );
  const keys = shell.view.keys.flatMap(([key, meaning]) => [
    html("dt", {}, html("kbd", {}, key)),
    html("dd", {}, meaning),
  ]);
  openDialog(
    "Settings",
    participant !== null &&
      control("name", { label: "Your name" }, shell.nameOf(participant), (name) => identify(String(name)).catch(toast)),
    ...fields,
    html("details", {}, html("summary", {}, "Keys and clicks"), html("dl", { class: "keys" }, ...keys)),
  );
}

/** @param {Shell} shell */
function openExtras(shell) {
  const { id, extras, seats, my_seats, over, chance } = shell.table;
  const buttons = (extras?.choices ?? []).map(({ id: choice, label }) => {
    const choose = () => {
      dialog.close();
      if (extras) shell.act(extras, { choice });
    };
    return html("button", { class: "button", "data-choice": choice, onclick: choose }, label);
  });
  const hasRoom = !over && seats.some((seat) => seat.open);
  const dialog = openDialog(
    "This table",
    buttons.length > 0 && html("div", { class: "choice-list" }, ...buttons),
    hasRoom && !my_seats.length && joinForm(id, chance?.commitment),
    html(
      "div",
      { class: "field" },
      html("span", { class: "field-name" }, hasRoom ? "Invite a player" : "Link to this table"),
      linkBox(),
    ),
  );
}

function showMute() {
  fill(byId("mute"), icon(settings.sound ? "sound" : "muted"), html("span", {}, settings.sound ? "Mute" : "Unmute"));
}

/** @param {Shell} shell */
export function wireTools(shell) {
  byId("rules").setAttribute("href", `/rules/${shell.table.game}`);
  byId("settings").onclick = () => openSettings(shell);
  byId("extras").onclick = () => openExtras(shell);
  byId("mute").onclick = () => changeSettings({ sound: !settings.sound });
  byId("record-toggle").onclick = () =>
    (byId("record-toggle").ariaExpanded = String(byId("record").classList.toggle("open")));
  onSettingsChange(showMute);
  showMute();
}
