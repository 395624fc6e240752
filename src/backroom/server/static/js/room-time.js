/** The time by the room's clock, in which deadlines are given. A browser's own may be minutes out. */

/** Bounds on how far the room is ahead, in milliseconds. Each answer's date, though only to a second, narrows them. */
let [least, most] = [-Infinity, Infinity];
/** A server stamps its answers from a date that it renews once a second. */
const STALEST_DATE_MS = 2000;

/** @param {string | null} date An answer's header. @param {number} sentAt When the request was made. */
export function noteRoomTime(date, sentAt) {
  const stamp = Date.parse(date ?? "");
  if (Number.isNaN(stamp)) return;
  const [low, high] = [stamp - Date.now(), stamp + STALEST_DATE_MS - sentAt];
  const agrees = low <= most && high >= least;
  [least, most] = agrees ? [Math.max(least, low), Math.min(most, high)] : [low, high];
}

/** In Unix seconds. The browser's clock is believed unless the answers rule it out. */
export function roomTime() {
  const ahead = least <= 0 && most >= 0 ? 0 : (least + most) / 2;
  return (Date.now() + ahead) / 1000;
}
