/** Brings many match files, one at a time, and says how it is going. A bad file stops nothing. */

import { failedWith, messageOf, request } from "../../lib/api.js";
import { byId, html } from "../../lib/dom.js";
import { identify } from "../../lib/identity.js";
import { patch } from "../../lib/patch.js";
import { counted } from "../../lib/words.js";
import { sendFile } from "./links.js";

/** @import {Imported, ZipProgress} from "../../lib/api-types.js" */
/** @import {Brought} from "./drop-zone.js" */

/** From a folder, nothing else leaves the machine. */
const WANTED = /\.(mat|txt|sgf|xg|bgf|json|gz|zip)$/i;
const HIDDEN = /\/(\.|__MACOSX\/)/;
const LARGEST_ZIP = 32 * 1024 * 1024;
const ZIP_PATIENCE_MS = 3_600_000;
const PROBLEMS_LISTED = 200;

/** @param {Brought} brought */
export const isZip = ({ name }) => /\.zip$/i.test(name);

/** @param {Response} response @param {(line: string) => void} take */
async function readLines(response, take) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done;) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(take);
  }
}

export class Importer {
  /** @type {Brought[]} */
  #queue = [];
  /** @type {[name: string, cause: string][]} */
  #problems = [];
  #counts = { added: 0, known: 0, passedOver: 0, done: 0 };
  /** How far the zip in hand has got. */
  #share = 0;
  #isRunning = false;
  /** Why the rest are not being sent, if they are not. */
  #halt = "";

  /** @param {() => void} changed Called when a match has been added, and at the end. @param {() => Record<string, string>} query */
  constructor(changed = () => {}, query = () => ({})) {
    this.changed = changed;
    this.query = query;
    addEventListener("beforeunload", (event) => this.#isRunning && event.preventDefault());
  }

  /** @param {Brought[]} files */
  add(files) {
    if (!this.#queue.length) [this.#problems, this.#counts] = [[], { added: 0, known: 0, passedOver: 0, done: 0 }];
    const wanted = files.filter(({ name, isInFolder }) => !isInFolder || (WANTED.test(name) && !HIDDEN.test(name)));
    this.#counts.passedOver += files.length - wanted.length;
    this.#queue = this.#queue.concat(wanted);
    return this.#run();
  }

  async #run() {
    this.#halt = "";
    if (this.#isRunning) return;
    this.#isRunning = true;
    try {
      this.#draw();
      await identify();
      while (this.#queue.length && !this.#halt) {
        await this.#send(this.#queue[0]);
        this.#queue.shift();
        this.#counts.done += 1;
        this.#draw();
      }
    } catch (error) {
      this.#halt = messageOf(error);
    }
    [this.#isRunning, this.#share] = [false, 0];
    this.#draw();
    this.changed();
  }

  /** Raises only for what would stop any other file too. @param {Brought} brought */
  async #send(brought) {
    const { file, name } = brought;
    try {
      await file.slice(0, 1).arrayBuffer(); // or one that cannot be read would pass for an outage
      if (isZip(brought)) await this.#sendZip(brought);
      else this.#count(await sendFile("/me/matches", file, this.query()));
    } catch (error) {
      if (failedWith(error, 0, 401, 408, 429, 502, 503, 504, "banned") || error instanceof Stopped) throw error;
      this.#problems.push([name, messageOf(error)]);
    }
  }

  /** @param {Brought} brought */
  async #sendZip({ file, name }) {
    if (file.size > LARGEST_ZIP) throw new Error("A zip is at most 32 MB; unpack it, and drop the folder.");
    let stopped = "";
    /** @param {string} line */
    const follow = (line) => {
      const step = /** @type {ZipProgress} */ (JSON.parse(line));
      if (step.is_stopped) stopped = step.problem ?? "";
      else if (step.match) this.#count(step.match);
      else if (step.problem) this.#problems.push([`${name}/${step.file}`, step.problem]);
      else this.#counts.passedOver += 1;
      this.#share = step.done / step.total;
      this.#draw();
    };
    const path = `/me/matches/zip?${new URLSearchParams(this.query())}`;
    await request("POST", path, file, ZIP_PATIENCE_MS, (response) => readLines(response, follow));
    this.#share = 0;
    if (stopped) throw new Stopped(stopped);
  }

  /** @param {Imported} imported */
  #count({ is_new }) {
    this.#counts[is_new ? "added" : "known"] += 1;
    if (is_new) this.changed();
  }

  #draw() {
    const { added, known, passedOver, done } = this.#counts;
    const [left, problems] = [this.#queue.length, this.#problems];
    const tally = [
      `${counted(added, "match", "matches")} added`,
      known && `${known.toLocaleString("en")} here already`,
      problems.length && `${problems.length.toLocaleString("en")} not read`,
      passedOver && `${counted(passedOver, "other file")} passed over`,
    ];
    const stop = () => (this.#halt = "You stopped it.");
    const list = problems.slice(0, PROBLEMS_LISTED).map(([name, why]) => html("li", html("strong", name), ` ${why}`));
    const element = byId("importing");
    element.hidden = false;
    element.ariaBusy = String(this.#isRunning);
    patch(
      element,
      html(
        "div.importing-head",
        html("p", { id: "imported" }, tally.filter(Boolean).join(" · ")),
        this.#isRunning && html("button.button.quiet", { id: "stop-import", type: "button", onclick: stop }, "Stop"),
        !this.#isRunning &&
          left > 0 &&
          html("button.button", { id: "go-on", type: "button", onclick: () => this.#run() }, "Go on"),
      ),
      left > 0 && html("progress", { max: done + left, value: done + this.#share, "aria-label": "Files sent" }),
      !this.#isRunning &&
        left > 0 &&
        html("p.problem", { role: "alert" }, `${this.#halt} ${counted(left, "file")} to go.`),
      list.length > 0 && html("ul.plain-list", { id: "not-read", tabindex: 0, "aria-label": "Not read" }, ...list),
    );
  }
}

/** The room gave up part of the way through a zip, which can be sent again. */
class Stopped extends Error {}
