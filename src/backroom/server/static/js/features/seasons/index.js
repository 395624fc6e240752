/** The list of the club's seasons. */

import { request } from "../../lib/api.js";
import { openSeasonForm } from "./plan-form.js";

const open = async (/** @type {object} */ plan) =>
  location.assign(`/seasons/${(await request("POST", "/seasons", plan)).id}`);

document.getElementById("open-season")?.addEventListener("click", () => openSeasonForm(open));
