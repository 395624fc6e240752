/** How each option of a table is asked for. One that is not listed here is asked for from its JSON schema. */

import { titled } from "../terms.js";
import { CARD_FIELDS } from "./fields/cards.js";
import { named } from "./fields/choices.js";
import { ROOM_FIELDS } from "./fields/room.js";
import { TABLES_FIELDS } from "./fields/tables.js";

/** @import {OptionField} from "./fields/choices.js" */
/** @import {Plan} from "./plan.js" */

/** In the order in which they are asked. @type {Record<string, OptionField>} */
export const FIELDS = { ...TABLES_FIELDS, ...CARD_FIELDS, ...ROOM_FIELDS };

/** @param {Plan} plan @param {string} name @returns {OptionField} */
export function fieldFor(plan, name) {
  const schema = plan.game.option_schema[name] ?? {};
  const known = FIELDS[name] ?? { label: titled(name), hint: schema.description };
  const field = { ...known, ...known.adapt?.(plan) };
  if (!schema.enum || (field.choices && name !== "length")) return field;
  const games = plan.games.filter(({ key }) => schema.enum.includes(key));
  if (name === "variant") return { ...field, choices: games.map(({ key, name }) => [key, name]) };
  if (name === "length") return { ...field, choices: named(schema.enum) };
  return { ...field, choices: named([...new Set([schema.default, ...schema.enum])], (value) => titled(String(value))) };
}
