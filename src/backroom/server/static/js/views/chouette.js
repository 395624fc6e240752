/** A chouette: the order, each share and cube, the score sheet, and advice on the captain's board. */

import { html, update } from "../dom.js";
import { openDialog } from "../forms.js";
import { signed } from "../table/players.js";
import { adviceArrows, offerToAdvise, playsAdvised } from "./chouette/advice.js";
import { drawOrder } from "./chouette/order.js";
import { drawSheet } from "./chouette/sheet.js";
import { counted, endingWords } from "./tables/narration.js";
import { TablesPage } from "./tables/page.js";
import { gameJustEnded } from "./tables/standing.js";

/** @import {Prompt} from "../api.js" */
/** @import {Scene} from "../board/board.js" */
/** @import {Shell} from "../table/shell.js" */
/** @import {ChouetteTable} from "./chouette/shapes.js" */
/** @import {Company} from "./tables/page.js" */
/** @import {Offer} from "./tables/turn.js" */

/** @implements {Company} */
class Chouette {
  panel = html("div", { class: "sheet", id: "sheet", tabindex: 0, role: "region", "aria-label": "Score sheet" });
  #adviceTried = 0;

  /** @param {TablesPage} page */
  constructor(page) {
    this.page = page;
    this.cast = page.cast;
    this.shell = page.shell;
    new ResizeObserver(() => (this.panel.scrollTop = this.panel.scrollHeight)).observe(this.panel);
  }

  /** @param {ChouetteTable} table @param {Scene} scene @param {number[]} acting */
  showPlayers(table, { position }, acting) {
    update(this.shell.slots.players, drawOrder(this.cast, table, position, acting));
    if (update(this.panel, drawSheet(this.cast, table))) this.panel.scrollTop = this.panel.scrollHeight;
  }

  /** @param {ChouetteTable} table @param {Offer} usual @returns {Offer} */
  amend({ prompt, extras, view }, usual) {
    const offer = (extras && !prompt && offerToAdvise(this.page, view, extras)) || { ...usual };
    offer.overlay = { arrows: adviceArrows(view), ...offer.overlay };
    const { mover } = this.page.turn;
    const plays = playsAdvised(view);
    if (prompt?.kind === "play" && mover && plays.length && !view.board.terms.touch_move) {
      const press = () => mover.copy(plays[this.#adviceTried++ % plays.length]);
      offer.choices.unshift({ id: "follow", label: "Try advice", key: "a", repeats: true, press });
    }
    const { individual_cubes, deciding } = view;
    if (prompt?.kind === "take" && individual_cubes && deciding !== null && deciding !== prompt.participant) {
      offer.words = `${this.cast.name(deciding)} doubles: take, or drop?`;
    }
    if (prompt?.kind === "cube" && prompt.choices.length > 2) {
      offer.choices.unshift({ id: "double-some", label: "Double some", press: () => this.#chooseCubes(prompt) });
    }
    return offer;
  }

  /** The box picks whose cubes to double. @param {Prompt} prompt */
  #chooseCubes(prompt) {
    const holders = prompt.choices.flatMap(({ id }) => id.match(/^double:(\d+)$/)?.[1] ?? []);
    const boxes = holders.map(() => html("input", { type: "checkbox", role: "switch" }));
    const double = () => {
      const chosen = holders.filter((_, index) => boxes[index].checked);
      dialog.close();
      if (chosen.length)
        this.shell.act(prompt, { choice: chosen.length === holders.length ? "double" : `double:${chosen.join(",")}` });
    };
    const dialog = openDialog(
      "Whose cubes?",
      ...holders.map((holder, index) =>
        html(
          "label",
          { class: "field switch" },
          html("span", { class: "field-name" }, this.cast.name(Number(holder))),
          boxes[index],
        ),
      ),
      html("button", { class: "button primary", onclick: double }, "Double these"),
    );
  }

  /** @param {ChouetteTable} table */
  verdict(table) {
    const { box_side, scores, order } = table.view;
    const ended = gameJustEnded(table);
    if (table.over) {
      const ranked = scores
        .map((score, participant) => ({ score, participant }))
        .sort((one, next) => next.score - one.score);
      return {
        title: "The chouette is over",
        detail: ranked
          .map(({ score, participant }) => `${this.cast.who(participant)}\u00a0${signed(score)}`)
          .join(" · "),
      };
    }
    if (!ended) return null;
    const gain = ended.gains[table.participant ?? -1];
    const next =
      order.length > 2
        ? `Next: ${this.cast.whom(order[0])} in the box against ${this.cast.whom(order[1])}.`
        : "Three are needed to go on.";
    if (ended.winner === null) return { title: "A draw", detail: next };
    return {
      title: `The ${ended.winner === box_side ? "box" : "team"} wins`,
      score: gain === undefined ? counted(ended.points, "point") : `${signed(gain)} for you`,
      detail: `Won ${endingWords(this.cast, ended)}. ${next}`,
    };
  }
}

/** @param {Shell} shell */
export const mount = (shell) => new TablesPage(shell, (page) => new Chouette(page));
