/** The table that somebody means to open. It remembers his last choices for each game. */

import { identify } from "../identity.js";
import { openTable } from "../receipts.js";
import { recall, remember } from "../storage.js";
import { FIELDS, PRESETS } from "./fields.js";

/** @import {Game} from "../api.js" */
/** @import {Options} from "./fields.js" */

/** A person needs longer to show a play on the board than the room allows a program. */
const ADVICE_SECONDS = 20;

export class Plan {
  /** @type {"bot" | "open" | "me"} Who takes the other seats. */
  company = "bot";

  /** @param {Game} game @param {Game[]} games */
  constructor(game, games) {
    this.game = game;
    this.games = games;
    const last = recall(`plan.${game.key}`, {
      players: Math.min(game.seats[1], Math.max(game.seats[0], 4)),
      chosen: {},
    });
    const level = recall("level", game.default_bot);
    this.level = game.bots.includes(level) ? level : game.default_bot;
    this.players = last.players;
    /** @type {Options} The options that he has set himself. */
    this.chosen = last.chosen;
  }

  /** Every option that applies, with its value. @returns {Options} */
  get options() {
    const { game, games, chosen } = this;
    const variant = games.find(({ key }) => key === (chosen.variant ?? game.options.variant));
    // An option whose default is null is one that the game lacks. A chouette lacks what its variant lacks, and beavers.
    const defaults = Object.keys(game.options).map((name) => [
      name,
      variant && name in variant.options && name !== "beaver" ? variant.options[name] : game.options[name],
    ]);
    /** @type {Options} */
    const offered = {
      ...Object.fromEntries(defaults.filter(([, value]) => value !== null)),
      advice_seconds: ADVICE_SECONDS,
    };
    if ("position" in game.options) offered.position = "";
    const applying = (/** @type {Options} */ values) =>
      Object.fromEntries(
        Object.entries(values).filter(([name]) => name in offered && (FIELDS[name]?.applies?.(values) ?? true)),
      );
    const { preset } = applying({ ...offered, ...chosen });
    return applying({ ...offered, ...PRESETS[String(preset)], ...chosen });
  }

  /** @param {string} name @param {import("../forms.js").Value} value */
  choose(name, value) {
    if (name === "preset") for (const implied of Object.keys(PRESETS.plain)) delete this.chosen[implied];
    this.chosen[name] = value;
  }

  get summary() {
    const { length } = this.options;
    return `${length ? `A match to ${length}` : "Money play"}, ${this.level} level`;
  }

  async open() {
    const { game, company, level, players } = this;
    const { position, ...options } = this.options;
    const others = new Array(players - 1).fill(company === "bot" ? `bot:${level}` : company);
    remember("level", level);
    remember(`plan.${game.key}`, { players, chosen: { ...this.chosen, position: undefined } });
    await identify();
    await openTable("/tables", {
      game: game.key,
      seats: ["me", ...others],
      options: position ? { ...options, position } : options,
    });
  }
}
