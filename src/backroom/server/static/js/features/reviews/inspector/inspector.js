/** All that is known of one position, a topic to a tab. With an engine at hand it can find out more. */

import { messageOf } from "../../../lib/api.js";
import { fill, html } from "../../../lib/dom.js";
import { ignoreSecondTap } from "../../../lib/double-tap.js";
import { patch } from "../../../lib/patch.js";
import { counted } from "../../../lib/words.js";
import { VARIANTS } from "../variants.js";
import { depthWords } from "../words.js";
import { askHowDeep } from "./options.js";
import { candidatesPanel, cubePanel, rollsPanel, scoresPanel } from "./panels.js";
import { rollOut, USUAL_PLAN } from "./rollout.js";

/** @import {Analysis, Candidate} from "../../../lib/api-types.js" */
/** @import {Child} from "../../../lib/dom.js" */
/** @import {Question, Subject, Topic} from "../links.js" */
/** @import {Ask, Plan} from "./rollout.js" */

/** @typedef {number | "deep"} Depth */
/**
 * @typedef {object} Finding
 * @property {Analysis} [analysis] Of the latest search.
 * @property {Depth} [depth]
 * @property {{analysis: Analysis, trials: number, goal: number, plan: Plan}} [rollout] If one has followed that search.
 * @property {boolean} [asked] The reader asked for it, so a review's later judgement must not replace it.
 * @property {boolean} [busy]
 * @property {string} [problem]
 */
/**
 * @typedef {object} Case
 * @property {Subject} subject
 * @property {Topic} topic The one to open.
 * @property {Partial<Record<Topic, Finding>>} findings Added to as the engine answers, so the owner may keep them.
 * @property {() => Child[]} heading Built afresh for each drawing, as `patch` needs.
 * @property {() => Child[]} links
 * @property {string} [made] The play or the cube action that was made.
 * @property {Ask} [ask] In place of the inspector's own, where the answers are kept.
 * @property {() => void} [answered] Called when a search or a rollout has ended.
 */

const TITLES = { plays: "Plays", name: "Name", cube: "Cube", scores: "Other scores", rolls: "Rolls" };
const USUAL_PLIES = 2;

export class Inspector {
  /** @type {Case | null} */
  #case = null;
  /** @type {Topic} */
  #topic = "plays";
  /** @type {Finding | null} */
  #rolling = null;
  /** The line that the reader has picked, by its words. @type {string | undefined} */
  #picked;

  /**
   * @param {HTMLElement} element
   * @param {((question: Question) => Promise<Analysis>) | null} ask
   * @param {(chosen?: Candidate, made?: Candidate) => void} point Shows plays on the board.
   */
  constructor(element, ask, point) {
    this.element = element;
    this.ask = ask;
    this.point = point;
  }

  /** @param {Case} shown */
  show(shown) {
    this.#case = shown;
    this.#open(shown.topic);
  }

  /** The same case with newer findings. The reader keeps his tab, his line and his rollout. @param {Case} shown */
  refresh(shown) {
    this.#case = shown;
    this.#draw();
  }

  /** For a position that has no analysis. @param {Child[]} content */
  say(...content) {
    this.#case = this.#rolling = null;
    this.element.ariaBusy = "false";
    fill(this.element, html("div.inspector-heading", { id: "said", "aria-live": "polite" }, ...content));
  }

  /** @param {Topic} topic */
  #open(topic) {
    [this.#topic, this.#rolling, this.#picked] = [topic, null, undefined];
    const finding = this.#case?.findings[topic];
    if (finding?.analysis || finding?.busy) this.#draw();
    else this.#search(topic === "rolls" ? 1 : USUAL_PLIES);
    this.element.querySelector(".findings")?.scrollTo(0, 0);
  }

  /** @param {(ask: Ask, question: Question, finding: Finding) => Promise<unknown>} work */
  async #find(work) {
    if (!this.#case || !this.ask) return;
    const { subject, findings, ask = this.ask, answered } = this.#case;
    const finding = (findings[this.#topic] ??= {});
    Object.assign(finding, { asked: true, busy: true, problem: undefined });
    const working = work(ask, { ...subject, ask: this.#topic }, finding);
    this.#draw();
    await working.catch((error) => (finding.problem = messageOf(error)));
    finding.busy = false;
    if (this.#rolling === finding) this.#rolling = null;
    if (this.#case?.findings[this.#topic] === finding) this.#draw();
    answered?.();
  }

  /** @param {Depth} depth */
  #search(depth) {
    return this.#find(async (ask, question, finding) => {
      const analysis = await ask({ ...question, ...(depth === "deep" ? { level: depth } : { plies: depth }) });
      Object.assign(finding, { analysis, depth, rollout: undefined });
    });
  }

  /** @param {Plan} plan @param {Finding["rollout"]} [earlier] To go on from. */
  #rollOut(plan, earlier) {
    ignoreSecondTap(); // it would land on Stop
    return this.#find(async (ask, question, finding) => {
      [this.#rolling, finding.rollout] = [finding, earlier && { ...earlier, goal: earlier.trials + plan.trials }];
      const from = earlier && { analysis: earlier.analysis, trials: earlier.trials };
      for await (const soFar of rollOut(ask, question, plan, from)) {
        finding.rollout = { ...soFar, plan };
        if (this.#rolling !== finding) break;
        this.#draw();
      }
    });
  }

  #stop() {
    this.#rolling = null;
    this.#draw();
  }

  /** @param {Case} shown @returns {Topic[]} */
  #topics({ subject, topic, findings }) {
    const { cube, names } = VARIANTS[subject.variant];
    const hasCube = cube && !subject.stakes.cubeless;
    const beforeAThrow = topic !== "name" && (subject.stage?.kind ?? "roll") === "roll";
    const apt = {
      plays: subject.stage,
      name: names && !subject.stage,
      cube: hasCube && beforeAThrow,
      scores: hasCube && beforeAThrow,
      rolls: beforeAThrow,
    };
    const all = /** @type {Topic[]} */ (Object.keys(apt));
    return all.filter((each) => each === topic || (apt[each] && (this.ask || findings[each])));
  }

  #draw() {
    if (!this.#case) return;
    const { heading, links, findings } = this.#case;
    const finding = findings[this.#topic] ?? {};
    const tabs = this.#topics(this.#case).map((topic) => {
      const tab = { id: `topic-${topic}`, "aria-pressed": String(topic === this.#topic) };
      return html("button", { ...tab, onclick: () => this.#open(topic) }, TITLES[topic]);
    });
    this.point();
    this.element.ariaBusy = String(Boolean(finding.busy));
    patch(
      this.element,
      html("div.inspector-heading", ...heading()),
      html("div.tabs", { id: "topics" }, ...tabs, html("span.depth", effortWords(finding, this.#rolling === finding))),
      finding.problem && html("p.problem", { role: "alert" }, finding.problem),
      html("div.findings", { id: "findings", tabindex: 0 }, ...this.#panel(this.#case, finding)),
      html("div.button-row", { id: "inspector-buttons" }, ...this.#buttons(finding), ...links()),
    );
  }

  /** @param {Case} shown @param {Finding} finding @returns {Child[]} */
  #panel({ subject, made, topic }, { analysis = {}, rollout, busy }) {
    const { candidates, cube, rolls, scores } = rollout?.analysis ?? analysis;
    const { largest } = VARIANTS[subject.variant];
    const played = topic === this.#topic ? made : undefined;
    const pick = (/** @type {string} */ line) => {
      this.#picked = line;
      this.#draw();
    };
    const picker = { picked: this.#picked, pick, point: this.point };
    const terms =
      rollout && !rollout.analysis.exact && html("p.note", { id: "rollout-terms" }, planWords(rollout.plan));
    const lists = { candidates: candidates ?? [], earlier: (rollout && analysis.candidates) ?? [] };
    if (candidates) return [...candidatesPanel(lists, played, largest, picker), terms];
    if (cube) return [...cubePanel(cube, played, largest, subject.stakes), terms];
    if (rolls) return [rollsPanel(rolls, subject.stage, picker)];
    if (scores) return scoresPanel(scores, subject.stakes);
    return [busy && html("p.thinking.soft", "Thinking…")];
  }

  /** @param {Finding} finding */
  #buttons(finding) {
    const { busy, depth = 0, rollout, analysis } = finding;
    if (!this.ask || (rollout?.analysis ?? analysis)?.exact) return [];
    const button = (/** @type {string} */ id, /** @type {string} */ label, /** @type {() => unknown} */ onclick) =>
      html("button.button", { id, onclick, disabled: busy && id !== "stop" }, label);
    if (!analysis) return [!busy && button("again", "Try again", () => this.#open(this.#topic))];
    if (this.#topic === "rolls" || this.#topic === "scores")
      return [depth !== USUAL_PLIES && button("deeper", "Deeper", () => this.#search(USUAL_PLIES))];
    // One tap goes from 3 plies to the level deep. A fourth ply is left to the options.
    const deeper = depth === "deep" || depth >= 3 ? "deep" : Math.max(depth + 1, USUAL_PLIES);
    const plays = (this.#topic === "plays" && analysis.candidates) || [];
    const choose = () =>
      askHowDeep(
        rollout?.plan ?? USUAL_PLAN,
        plays,
        (depth) => this.#search(depth),
        (plan) => this.#rollOut(plan),
      );
    return [
      depth !== "deep" && !rollout && button("deeper", "Deeper", () => this.#search(deeper)),
      this.#rolling === finding
        ? button("stop", rollout ? `Stop (${rollout.trials} of ${rollout.goal})` : "Stop", () => this.#stop())
        : button("roll-out", rollout ? `Roll on (+${rollout.plan.trials})` : "Roll out", () =>
            this.#rollOut(rollout?.plan ?? USUAL_PLAN, rollout),
          ),
      button("options", "Options", choose),
    ];
  }
}

/** @param {Finding} finding @param {boolean} isRolling */
function effortWords({ analysis, depth = 0, rollout, busy }, isRolling) {
  if (!analysis) return "";
  if (busy) return isRolling && rollout ? `${rollout.trials} of ${rollout.goal} trials` : "Thinking…";
  if ((rollout?.analysis ?? analysis).exact) return "Exact";
  return rollout ? `${rollout.trials} trials` : depthWords(depth);
}

/** @param {Plan} plan */
const planWords = ({ trial_plies, truncate }) =>
  `Each trial is played at ${depthWords(trial_plies)}, ${truncate ? `for ${counted(truncate, "throw")}` : "to the end"}. ± is the standard error.`;
