/** The buttons beside the title: the record, chat, sound, settings, and what a player may do unasked. */

import { closeOnBack } from "../lib/back-button.js";
import { familyOf, gameOf } from "../lib/catalogue.js";
import { choiceList, openDialog, toast } from "../lib/dialogs.js";
import { byId, fill, html, icon } from "../lib/dom.js";
import { control, group, keyList, settingControls } from "../lib/forms.js";
import { identify } from "../lib/identity.js";
import { canNotify, NOTIFY, setNotifying } from "../lib/notifications.js";
import { changeSettings, onSettingsChange, settings } from "../lib/settings.js";
import { termsWords } from "../lib/terms.js";
import { extrasButtons } from "./choices.js";
import { openPlayersDialog } from "./mute-and-report.js";
import { standings } from "./players.js";
import { checkLink } from "./result-card.js";
import { seatList } from "./seat-list.js";
import { joinForm } from "./seating.js";
import { allTerms, linkBox } from "./waiting-room.js";

/** @import {Field} from "../lib/forms.js" */
/** @import {Settings} from "../lib/settings.js" */
/** @import {Shell} from "./shell.js" */

/** @type {Partial<Record<keyof Settings, Field>>} */
const AT_EVERY_TABLE = {
  theme: {
    label: "Lights",
    choices: Object.entries({ system: "As this device", light: "Light", dark: "Dark" }),
  },
  speed: {
    label: "Animation",
    choices: Object.entries({ slow: "Slow", normal: "Normal", fast: "Fast", instant: "None" }),
  },
  sound: { label: "Sound" },
  chat: { label: "Chat" },
};

/** @param {Shell} shell */
function openSettings(shell) {
  const { participant } = shell.table;

  openDialog(
    "Settings",
    participant !== null &&
      shell.me?.kind === "guest" &&
      control("name", { label: "Your name" }, shell.nameOf(participant), (name) => identify(String(name)).catch(toast)),
    ...settingControls({ ...AT_EVERY_TABLE, ...shell.view.settings }),
    canNotify() && control("notify", NOTIFY, settings.notify, (wanted) => setNotifying(Boolean(wanted)).catch(toast)),
    keyList(shell.view.keys),
  );
}

/** @param {Shell} shell */
function links(shell) {
  const { table, started } = shell;
  const { tournament } = standings;
  return html(
    "p.table-links",
    html("a", { href: `/rules/${table.game}`, target: "_blank" }, "Read the rules"),
    started && checkLink(table),
    tournament && html("a", { href: `/tournaments/${tournament.id}`, target: "_blank" }, tournament.title),
    html("a", { href: "/lobby" }, "Lobby"),
  );
}

/** @param {import("../lib/api.js").Table} table */
const botChairWords = ({ game }) =>
  `The host can give you a bot's chair ${gameOf(game).seats_change ? "if the game lets it leave, or else " : ""}when this table is over.`;

/** @param {Shell} shell */
function openExtras(shell) {
  const { table } = shell;
  const { seating, seats, my_seats, over, options } = table;

  const buttons = extrasButtons(shell, () => true);
  const hasOthers = table.participants.some(({ player }) => player && player !== shell.me?.id);
  if (hasOthers) buttons.push(html("button.button", { onclick: () => openPlayersDialog(shell) }, "Mute or report"));
  const hasRoom = !over && seats.some((seat) => seat.open);
  const hasBotAndHost = seats.some(({ bot }) => bot) && seats.some(({ host }) => host);
  const isTimed = options.bank_seconds || (hasOthers && (options.action_seconds || options.days_per_move));
  openDialog(
    "This table",
    allTerms(table, termsWords(table, hasOthers || !shell.started)),
    Boolean(isTimed) && html("p.soft", familyOf(table.game).timeOutRule(options)),
    buttons.length > 0 && choiceList(...buttons),
    seating && choiceList(group("Seats", seatList(table, shell))),
    !hasRoom && !over && !my_seats.length && hasBotAndHost && html("p.soft", botChairWords(table)),
    hasRoom && !my_seats.length && joinForm(table, shell.me),
    group(hasRoom ? "Invite a player" : "Link to this table", linkBox()),
    links(shell),
  );
}

/** On a small screen the record and the chat are sheets over the stage, one at a time. @param {string | null} wanted */
function toggleSheet(wanted) {
  for (const sheet of ["record", "chat"]) {
    const isOpen = byId(sheet).classList.toggle("open", sheet === wanted && !byId(sheet).classList.contains("open"));
    byId(`${sheet}-toggle`).ariaExpanded = String(isOpen);
  }
  const isOpen = () => byId("close-sheet").offsetHeight > 0; // a wide screen has no sheets
  if (isOpen()) closeOnBack({ isOpen, close: () => toggleSheet(null) });
}

/** On a wide screen the chat folds away under the record. @param {boolean} unfolded */
function unfoldChat(unfolded) {
  byId("chat-fold").ariaExpanded = String(byId("chat").classList.toggle("unfolded", unfolded));
}

function showMute() {
  fill(byId("mute"), icon(settings.sound ? "sound" : "muted"), html("span", settings.sound ? "Mute" : "Unmute"));
}

/** @param {Shell} shell */
export function setUpToolbar(shell) {
  byId("rules").setAttribute("href", `/rules/${shell.table.game}`);
  byId("settings").onclick = () => openSettings(shell);
  byId("extras").onclick = () => openExtras(shell);
  byId("mute").onclick = () => changeSettings({ sound: !settings.sound });
  byId("record-toggle").onclick = () => toggleSheet("record");
  byId("before").onclick = () => toggleSheet("record"); // its line may be cut short
  byId("chat-toggle").onclick = () => toggleSheet("chat");
  byId("close-sheet").onclick = () => toggleSheet(null);
  byId("chat-fold").onclick = () => unfoldChat(byId("chat-fold").ariaExpanded !== "true");
  unfoldChat(shell.table.seats.some(({ bot, seat }) => !bot && !shell.table.my_seats.includes(seat)));
  onSettingsChange(showMute);
  showMute();
}
