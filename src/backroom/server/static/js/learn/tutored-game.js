/** Starts a game against a gentle bot, with the tutor switched on. */

import { identify } from "../identity.js";
import { openTable } from "../receipts.js";
import { changeSettings } from "../settings.js";
import { toast } from "../toast.js";

export async function playWithTutor() {
  changeSettings({ tutor: true });
  try {
    await identify();
    await openTable("/tables", { game: "standard", seats: ["me", "bot:beginner"], options: { length: 3 } });
  } catch (error) {
    toast(error);
  }
}
