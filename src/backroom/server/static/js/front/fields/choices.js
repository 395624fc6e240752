/** What the lists of fields are made of. */

/** @import {Field, Value} from "../../forms.js" */
/** @import {Plan} from "../plan.js" */
/** @typedef {Record<string, Value>} Options */
/**
 * @typedef {object} Asking
 * @property {boolean} [foremost] It stands outside "More options".
 * @property {(options: Options, plan: Plan) => boolean} [applies]
 * @property {(plan: Plan) => Value} [usual] In place of the room's default, which is meant for programs.
 * @property {(plan: Plan) => Partial<Field>} [adapt]
 */
/** @typedef {Field & Asking} OptionField */

/**
 * @param {Value[]} values @param {Record<string, string> | ((value: any) => string)} words
 * @returns {[Value, string][]}
 */
export const named = (values, words = {}) =>
  values.map((value) => [value, typeof words === "function" ? words(value) : (words[String(value)] ?? String(value))]);
