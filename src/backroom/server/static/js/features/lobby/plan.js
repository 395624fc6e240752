/** The table that somebody means to open. It remembers his last choices for each game. */

import { catalogue, familyOf, gameOf } from "../../lib/catalogue.js";
import { identify } from "../../lib/identity.js";
import { openTable } from "../../lib/receipts.js";
import { recall, remember } from "../../lib/storage.js";
import { fieldsOf } from "../../lib/option-fields.js";

/** @import {GameView} from "../../lib/api-types.js" */
/** @import {Options} from "../../lib/catalogue.js" */
/** @import {Value} from "../../lib/forms.js" */

/** @typedef {Pick<Plan, "playWith" | "players" | "level" | "chosen"> & {game: string}} Draft */

export class Plan {
  /** @type {"bot" | "open" | "pair" | "challenge" | "me"} Who takes the other seats. */
  playWith = "bot";
  /** @type {{id: string, name: string} | null} For a challenge. */
  opponent = null;

  /** @param {GameView} game @param {boolean} afresh On the usual terms, whatever he chose last time. */
  constructor(game, afresh = false) {
    this.game = game;
    this.fields = fieldsOf(game);
    const { usualPlayers } = familyOf(game.key);
    const usual = { players: Math.min(game.seats[1], Math.max(game.seats[0], usualPlayers)), chosen: {} };
    const last = afresh ? usual : recall(`plan.${game.key}`, usual);
    // Each game has its own. Until he chooses one, a browser may hold the single level that 0.1.0 kept for all.
    const level = recall(`level.${game.key}`, recall("level", game.default_bot ?? ""));
    this.level = game.bots.includes(level) ? level : (game.default_bot ?? "");
    this.players = last.players;
    /** @type {Options} The options that he has set himself. */
    this.chosen = last.chosen;
  }

  get withPeople() {
    return this.game.seats[1] > 1 && this.playWith !== "bot" && this.playWith !== "me";
  }

  /** Every option that applies, with its value. @returns {Options} */
  get options() {
    const { game, fields, chosen } = this;
    const defaults = Object.entries({ clock: "", ...familyOf(game.key).defaults(game, chosen) });
    const offered = Object.fromEntries(
      defaults.map(([name, value]) => [name, fields[name]?.usual ?? value]).filter(([, value]) => value !== null),
    );
    const applying = (/** @type {Options} */ values) =>
      Object.fromEntries(
        Object.entries(values).filter(([name]) => name in offered && (fields[name]?.applies?.(values, this) ?? true)),
      );
    const { preset } = applying({ ...offered, ...chosen });
    return applying({ ...offered, ...game.presets[String(preset)], ...chosen });
  }

  /** The options as the room takes them. @returns {Options} */
  get terms() {
    const { clock, ...options } = this.options;
    const filledIn = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== ""));
    return clock === "none" ? { ...filledIn, action_seconds: 0 } : filledIn;
  }

  /** @param {string} name @param {Value} value */
  choose(name, value) {
    if (name === "preset") for (const implied in this.game.presets[String(value)]) delete this.chosen[implied];
    this.chosen[name] = value;
  }

  /** Whether he has set an option to other than its usual value. @param {string} name */
  isChanged(name) {
    const { [name]: value, ...others } = this.chosen;
    const without = Object.assign(new Plan(this.game), this, { chosen: others });
    return value !== undefined && value !== without.options[name];
  }

  /** The same opponents, for another game. @param {GameView} game */
  withGame(game) {
    const plan = Object.assign(new Plan(game), { playWith: this.playWith, opponent: this.opponent });
    for (const name of ["private", "listed"]) if (this.chosen[name]) plan.choose(name, true);
    return plan;
  }

  /** All that the set-up form lets him change. @returns {Draft} */
  get draft() {
    const { game, playWith, players, level, chosen } = this;
    return { game: game.key, playWith, players, level, chosen };
  }

  /** The same opponent, on the terms that he had got to. @param {Draft} draft */
  withDraft({ game, ...choices }) {
    return Object.assign(this.withGame(gameOf(game)), choices);
  }

  /** For a button that opens a table at once. It keeps only those choices that `summary` tells of. */
  forgetUntold() {
    const { formatWords } = familyOf(this.game.key);
    const { options } = this;
    const isTold = (/** @type {string} */ name) =>
      formatWords({ ...options, [name]: this.game.options[name] }) !== formatWords(options);
    this.chosen = Object.fromEntries(Object.entries(this.chosen).filter(([name]) => isTold(name)));
    return this;
  }

  get summary() {
    return `${familyOf(this.game.key).formatWords(this.options)}, ${this.level} level`;
  }

  /** Some options are asked afresh each time, so that no single click can cost chips or hide a table. */
  remember() {
    const { game, level, players } = this;
    const kept = Object.entries(this.chosen).filter(([name]) => !this.fields[name]?.once);
    if (level) remember(`level.${game.key}`, level);
    remember(`plan.${game.key}`, { players, chosen: Object.fromEntries(kept) });
  }

  /** @param {number} [buy_in] */
  async open(buy_in) {
    const { game, playWith, level, players, opponent } = this;
    const asked = { game: game.key, options: this.terms, buy_in };
    await identify();
    if (opponent) return openTable("/lobby/challenges", { ...asked, player: opponent.id });
    if (playWith === "pair") return openTable("/lobby/pairings", { ...asked, players });
    const others = new Array(players - 1).fill(playWith === "bot" ? `bot:${level}` : playWith);
    return openTable("/tables", { ...asked, seats: ["me", ...others] });
  }
}

/** @param {string | null} key With none, the room's first game. @param {Plan["playWith"]} playWith */
export async function planFor(key, playWith = "bot", afresh = false) {
  const [first] = await catalogue;
  return Object.assign(new Plan(gameOf(key ?? first.key), afresh), { playWith });
}
