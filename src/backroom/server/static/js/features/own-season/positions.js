/** A decision that a search has found, as a card with its board. */

import { html } from "../../lib/dom.js";
import { capitalised } from "../../lib/words.js";
import { DiagramBoard, withArrows } from "../learn/diagram-board.js";
import { MARK_SIGNS, noteShown } from "../reviews/words.js";
import { dateWords, NAMES } from "./words.js";

/** @import {FoundPosition} from "../../lib/api-types.js" */

/** @param {FoundPosition} found @param {string} [href] Of its review. */
export function positionCard(found, href) {
  const { diagram, made, best, loss, mark, away, distance } = found;
  const drawing = new DiagramBoard({ aspect: 1.3 });
  drawing.show(diagram, { ...withArrows({ best: found.best_steps, made: found.made_steps }), numbers: null });
  const dice = diagram.dice.length ? `${diagram.dice[0]}-${diagram.dice.at(-1)}: ` : "";
  const deed = capitalised(dice + (made || "no move"));
  const facts = [
    distance === 0 && "This very position",
    NAMES.kind[found.kind],
    away ? `${away[0]}-away, ${away[1]}-away` : "Money",
    found.idea,
  ];
  const where = [found.opponent, found.date && dateWords(found.date), `game ${found.game}, move ${found.move}`];
  return html(
    "li.card.position",
    { class: mark },
    html("div.position-board", drawing.board.element),
    html(
      "div.position-words",
      html(
        "div.position-head",
        html("h2", href ? html("a", { href }, deed) : deed),
        html("span.loss", loss ? `${mark ? MARK_SIGNS[mark] : ""} −${loss.toFixed(3)}` : "Best"),
      ),
      loss > 0 && html("p", "Best: ", html("strong", best)),
      found.remark !== "" && html("p.position-remark", found.remark),
      noteShown({ text: found.note, tags: found.tags }),
      html("p.soft.facts", facts.filter(Boolean).join(" · ")),
      html("p.soft.facts", html("bdi", where[0]), ` · ${where.slice(1).filter(Boolean).join(" · ")}`),
    ),
  );
}
