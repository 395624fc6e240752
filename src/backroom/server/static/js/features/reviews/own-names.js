/** The names by which a player's match files know him. */

import { requestAsPlayer } from "../../lib/identity.js";

/** @returns {Promise<string[]>} */
export const ownNames = async () => (await requestAsPlayer("GET", "/me/names")).names;

/** @param {string[]} names */
export const setOwnNames = (names) => requestAsPlayer("PUT", "/me/names", { names });

/** @param {string} name */
export const addOwnName = async (name) => setOwnNames([...(await ownNames()), name]);
