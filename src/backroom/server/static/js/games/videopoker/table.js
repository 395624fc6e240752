/** A video poker machine at a table, free or for chips. */

import { insist, request } from "../../lib/api.js";
import { DECK_SETTINGS } from "../../lib/cards/deck.js";
import { formatChips } from "../../lib/chips.js";
import { byId, fill, html, loadStylesheet } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { recall, remember } from "../../lib/storage.js";
import { counted } from "../../lib/words.js";
import { choose } from "../../table/choices.js";
import { Controls, KEYS } from "./controls.js";
import { costText, lineOf, machineNamed, MOST_COINS, route } from "./machines.js";
import { Panel, returnOf, scorecard } from "./panel.js";

/** @import {HoldValue, PromptView} from "../../lib/api-types.js" */
/** @import {Table, TableEvent} from "../../lib/api.js" */
/** @import {Shell, View} from "../../table/shell.js" */
/** @import {Scene} from "./machines.js" */

const MOST_HOLDS_KEPT = 20;

/** The room hears of a hold only with the draw, so until then the browser keeps it. @returns {{table: string, hands: number, held: string[]}[]} */
const keptHolds = () => recall("held-cards", []);

/** @param {Table} table @param {string[]} held */
function keepHold({ id, view: { hands } }, held) {
  const others = keptHolds().filter(({ table }) => table !== id);
  remember("held-cards", [{ table: id, hands, held }, ...others].slice(0, MOST_HOLDS_KEPT));
}

/** @param {Table} table @returns {Scene} */
function sceneOf({ id, view: { hands, coins, hand, line, last, credits } }) {
  const kept = keptHolds().find((each) => each.table === id && each.hands === hands);
  const held = kept?.held.filter((card) => hand.includes(card)) ?? [];
  if (coins) return { number: hands + 1, drawn: false, hand, held, line, coins, won: 0, count: credits };
  return { number: 0, hand: [], held: [], line: null, coins: 0, won: 0, ...last, drawn: true, count: credits };
}

/** @implements {View} */
class MachinePage {
  settings = {
    warnOfWrongHolds: { label: "Trainer", hint: "Warns of a wrong hold, and gives its cost, before you draw." },
    ...DECK_SETTINGS,
  };
  keys = KEYS;
  #sums = { hands: 0, bet: 0, won: 0, perfect: 0, cost: 0 };
  /** @type {number | null} */
  #bestReturn = null;
  #reportedTo = -1;
  #lastDrawAt = 0;
  #reporting = false;
  #lastVerdict = "";
  #panelShows = "";
  /** @type {{path: string, holds: Promise<HoldValue[]>} | null} */
  #asked = null;
  /** @type {PromptView | null} */
  #prompt = null;

  /** @param {Shell} shell */
  constructor(shell) {
    this.shell = shell;
    this.machine = machineNamed(shell.table.options.machine);
    const link = (/** @type {string} */ page, /** @type {string} */ words) =>
      html("a", { href: `/video-poker/${page}?machine=${this.machine.key}`, target: "_blank" }, words);
    this.panel = new Panel(this.machine, link("practice", "Practise"), link("odds", "This machine's odds"));
    const answer = (/** @type {string} */ choice) => this.#prompt && shell.act(this.#prompt, { choice });
    const places = (/** @type {string[]} */ held) => held.map((card) => shell.table.view.hand.indexOf(card) + 1);
    this.controls = new Controls(this.machine, shell.actionBar, {
      countName: "Credits",
      cashier: { id: "cashier", label: shell.hasSat ? "Cashier" : "Table", press: () => byId("extras").click() },
      deal: (coins) => answer(`bet-${coins}`),
      keep: (held) => keepHold(shell.table, held),
      draw: (held) => answer(`hold-${places(held).join("") || "none"}`),
      holds: () => this.#holdsOf(shell.table.view.hand, shell.table.view.coins),
      warns: () => settings.warnOfWrongHolds,
      helped: (held) => held ?? this.#showHolds(shell.table.view.hand, shell.table.view.coins, null),
    });
    fill(shell.slots.felt, this.controls.screen.element);
    fill(shell.slots.record, ...this.panel.parts);
  }

  /** @param {TableEvent} event */
  note(event) {
    if (event.type !== "cards_drawn") return;
    const { number, dealt, hand, line, won } = event;
    this.panel.addHand({ number, dealt, hand, line, won });
    [this.#lastDrawAt, this.#lastVerdict] = [event.seq, ""];
  }

  /** @param {TableEvent} event */
  recall(event) {
    this.note(event);
  }

  /** Nothing is paced: the cards turn while the next key is already heard. */
  async perform() {}

  /** @param {Table} table */
  show(table) {
    const { view, prompt, options } = table;
    const { shell } = this;
    this.#prompt = prompt;
    this.controls.show(sceneOf(table), {
      mostCoins: Math.min(MOST_COINS, view.credits),
      canAct: prompt !== null && prompt.kind !== "broke",
      words: this.#words(table),
      before: view.coins ? "" : this.#lastVerdict,
    });
    if (prompt?.kind === "broke") {
      const [more, leave] = prompt.choices;
      const leaving = { id: leave.id, label: leave.label, press: () => shell.act(prompt, { choice: leave.id }) };
      shell.actionBar.offer({ label: more.label, press: () => choose(shell, more.id) }, [leaving]);
    }
    shell.showFacts([
      this.machine.name,
      `${formatChips(options.coin)} a coin`,
      options.stakes ? "For stakes" : "Free",
      options.rounds ? `${view.hands} of ${counted(options.rounds, "hand")}` : counted(view.hands, "hand"),
    ]);
    this.#showScorecard();
    this.#followHand(view);
    this.#catchUp();
  }

  /** @param {Table} table */
  verdict({ view: { ending, hands, last }, options, participant }) {
    if (!ending) return null;
    const who = participant === null ? `${this.shell.nameOf(0)} is` : "You are";
    const title = ending.gain ? `${who} ${ending.gain > 0 ? "up" : "down"}` : `${who} even`;
    const end = last?.won ? `${lineOf(this.machine, last.line)?.name} paid ${last.won}` : "No win";
    const played = `${counted(hands, "hand")} of ${this.machine.name}${options.stakes ? "" : ", played for free"}.`;
    const detail = ["rounds", "broke"].includes(ending.how) ? `${end} on the last of ${played}` : played;
    return { title, detail, score: ending.gain ? formatChips(Math.abs(ending.gain)) : undefined };
  }

  /** @param {Table} table */
  #words({ status, my_seats, prompt }) {
    if (status !== "playing") return status === "over" ? "The session is over" : "The machine is waiting for a player";
    if (!my_seats.length) return `${this.shell.nameOf(0)} is playing`;
    return prompt?.kind === "broke" ? "You have no credits left" : undefined;
  }

  /** Asked once for each hand, unless the asking fails. @param {string[]} hand @param {number} coins */
  #holdsOf(hand, coins) {
    const path = route(this.machine, "holds", { cards: hand.join(" "), coins });
    if (this.#asked?.path !== path) {
      const asked = { path, holds: request("GET", path).then(({ holds }) => holds) };
      asked.holds.catch(() => this.#asked === asked && (this.#asked = null));
      this.#asked = asked;
    }
    return this.#asked.holds;
  }

  /** Has the holds of a new hand ready before they are wanted, and shows them once it is drawn. @param {any} view */
  #followHand({ hands, coins, hand, last }) {
    const moment = `${hands} ${coins}`;
    if (moment === this.#panelShows) return;
    this.#panelShows = moment;
    if (coins) this.panel.coverHolds();
    if (coins && hand.length) this.#holdsOf(hand, coins);
    if (!coins && last) this.#showHolds(last.dealt, last.coins, last.held);
  }

  /** @param {string[]} hand @param {number} coins @param {string[] | null} chosen */
  async #showHolds(hand, coins, chosen) {
    const moment = this.#panelShows;
    const holds = await this.#holdsOf(hand, coins).catch(() => null);
    if (holds && moment === this.#panelShows) this.panel.showHolds(hand, holds, coins, chosen);
  }

  #showScorecard() {
    const { won, bet } = this.#sums;
    const { slots, hasSat } = this.shell;
    fill(slots.players, scorecard(this.#sums, this.#bestReturn, ["Paid so far", returnOf(won, bet)], hasSat));
  }

  /** Adds up the room's reports on the hands that it has not yet judged. One that fails is asked again later. */
  async #catchUp() {
    if (this.#reporting || this.#reportedTo >= this.#lastDrawAt) return;
    this.#reporting = true;
    const path = `/tables/${this.shell.table.id}/video-poker/report?after=${Math.max(this.#reportedTo, 0)}`;
    const report = await insist("GET", path).catch(() => null);
    this.#reporting = false;
    if (!report) return;
    [this.#reportedTo, this.#bestReturn] = [report.through, report.best_return];
    for (const name of /** @type {const} */ (["hands", "bet", "won", "perfect", "cost"]))
      this.#sums[name] += report[name];
    for (const mistake of report.mistakes) this.panel.markMistake(mistake);
    if (report.hands && this.#reportedTo >= this.#lastDrawAt) {
      const latest = report.mistakes.at(-1);
      this.#lastVerdict =
        latest?.number === this.#sums.hands ? `That hold cost ${costText(latest.cost)}` : "That was the best hold";
    }
    const { table } = this.shell;
    this.show({ ...table, prompt: this.#prompt });
  }
}

await Promise.all(["games/videopoker/machine", "games/videopoker/holds"].map(loadStylesheet));

/** Enough to fill the list of hands. */
export const lasting = { types: ["cards_drawn"], within: 2000 };

/** @param {Shell} shell */
export const mount = (shell) => new MachinePage(shell);
