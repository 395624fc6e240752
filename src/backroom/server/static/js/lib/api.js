/** The room's HTTP API, which is the same for these pages as for any program. */

/** @import {Action, Problem, TableView} from "./api-types.js" */

/** @template [View=any] @typedef {Omit<TableView, "view"> & {view: View}} Table */
/** @typedef {Pick<Action, "choice"> & Partial<Pick<Action, "amount" | "path" | "cost">>} Answer */
/** @typedef {{seq: number, type: string} & Record<string, any>} TableEvent */

/** Bounds on how far the room's clock is ahead, in milliseconds. Each answer's date narrows them. */
let [least, most] = [-Infinity, Infinity];
/** A server stamps its answers from a date that it renews once a second. */
const STALEST_DATE_MS = 2000;

/** @param {string | null} date An answer's header. @param {number} sentAt When the request was made. */
function noteRoomTime(date, sentAt) {
  const stamp = Date.parse(date ?? "");
  if (Number.isNaN(stamp)) return;
  const [low, high] = [stamp - Date.now(), stamp + STALEST_DATE_MS - sentAt];
  const agrees = low <= most && high >= least;
  [least, most] = agrees ? [Math.max(least, low), Math.min(most, high)] : [low, high];
}

/** The time by the room's clock, in Unix seconds. The browser's clock is believed unless the answers rule it out. */
export function roomTime() {
  const ahead = least <= 0 && most >= 0 ? 0 : (least + most) / 2;
  return (Date.now() + ahead) / 1000;
}

export class ApiError extends Error {
  /** @param {number} status 0 when the room could not be reached. @param {Problem} problem */
  constructor(status, { code, detail }) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** @param {unknown} error @param {(number | Problem["code"])[]} causes Statuses, or the codes of docs/api.md. */
export const failedWith = (error, ...causes) =>
  error instanceof ApiError && (causes.includes(error.status) || causes.includes(error.code));

/** Whether the same request may succeed later. @param {unknown} error */
const isOutage = (error) => failedWith(error, 0, 502, 503, 504);

const PATIENCE_MS = 15000;
/** The page asked for these as it began, so the first answer to each is older than its request. */
const preloaded = new Set([...document.querySelectorAll("link[as=fetch]")].map((link) => link.getAttribute("href")));

/** @param {Response} response */
const readJson = async (response) => (response.headers.get("Content-Type")?.includes("json") ? response.json() : null);

/**
 * @param {string} method @param {string} path @param {object} [body] Sent as JSON, unless it is a file.
 * @param {number} [patience] In milliseconds.
 * @param {(response: Response) => Promise<unknown>} [read] For an answer that is no refusal. @returns {Promise<any>}
 */
export async function request(method, path, body, patience = PATIENCE_MS, read = readJson) {
  let response, answer;
  try {
    const headers = body && { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" };
    const sentAt = preloaded.delete(`/api${path}`) ? performance.timeOrigin : Date.now();
    response = await fetch(`/api${path}`, {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(patience),
    });
    noteRoomTime(response.headers.get("Date"), sentAt);
    answer = response.ok ? await read(response) : await readJson(response);
  } catch {
    throw new ApiError(0, { code: "unavailable", detail: "The room cannot be reached just now." });
  }
  if (!response.ok)
    throw new ApiError(
      response.status,
      answer?.detail ? answer : { code: "unavailable", detail: `The room answered with error ${response.status}.` },
    );
  return answer;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Milliseconds to wait after so many failures, spread so that a room that restarts is not rushed. @param {number} failures */
export const backOff = (failures) => Math.min(2000, 200 * 1.5 ** failures) * (0.75 + Math.random() / 2);

/** Repeats a request through an outage. It must be safe to repeat. @type {typeof request} */
export async function insist(method, path, body) {
  for (let failures = 0; ; failures++) {
    try {
      return await request(method, path, body);
    } catch (error) {
      if (!isOutage(error)) throw error;
      await sleep(backOff(failures));
    }
  }
}

/** A table's log as this viewer may see it, at least as far as the table has got. A long one comes in parts. @param {Table} table */
export async function historyOf(table) {
  /** @type {TableEvent[]} */
  let events = [];
  for (let seq = 0; seq < table.seq; seq = events.at(-1)?.seq ?? table.seq) {
    events = events.concat(await insist("GET", `/tables/${table.id}/events?after=${seq}`));
  }
  return events;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
