/** The set-up form's box for a buy-in. The room says what the terms allow. */

import { request } from "../api.js";
import { chipsField, sourceOfChips } from "../chips.js";
import { fill, html } from "../dom.js";

/** @import {Plan} from "./plan.js" */

export class BuyInBox {
  element = html("div", { class: "set-up-buy-in", hidden: true });
  /** @type {ReturnType<typeof chipsField> | null} */
  #field = null;
  #shown = "";
  #quoted = Promise.resolve();
  #questions = 0;

  /** Only chips of his own are worth a question. @param {Plan} plan */
  follow({ game, terms }) {
    const question = ++this.#questions;
    const ask = async () => {
      const quote = terms.stakes ? await request("POST", "/lobby/quote", { game: game.key, options: terms }) : null;
      const remark = quote ? await sourceOfChips(true) : "";
      const key = JSON.stringify(quote?.buy_in ?? null);
      if (question !== this.#questions || key === this.#shown) return;
      [this.#shown, this.#field] = [key, quote?.buy_in ? chipsField("buy-in", "Buy-in", quote.buy_in, remark) : null];
      fill(this.element, this.#field?.element);
      this.element.hidden = !this.#field;
      this.element.scrollIntoView({ block: "nearest" });
    };
    this.#quoted = ask().catch(() => {}); // opening the table will say what is wrong with the terms
  }

  async amount() {
    await this.#quoted;
    return this.#field?.amount();
  }
}
