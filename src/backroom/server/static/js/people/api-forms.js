/**
 * Sends each `<form data-api="METHOD /path">` to the API, with its fields as the JSON body.
 *
 * `data-ask` is a question to put first. Afterwards the page goes to `data-go`, or is loaded again and says
 * `data-done`. Before that, `data-reveal` names a field of the answer that can be shown only this once.
 */

import { request } from "../api.js";
import { html } from "../dom.js";
import { openDialog } from "../forms.js";
import { recall, remember } from "../storage.js";
import { toast } from "../toast.js";
import { readFields } from "./fields.js";

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} */
const closing = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

/** @param {string} deed @param {string} question */
async function confirmed(deed, question) {
  const yes = html("button", { class: "button danger", onclick: () => dialog.close("yes") }, deed);
  const no = html("button", { class: "button quiet", onclick: () => dialog.close() }, "Cancel");
  const dialog = openDialog(`${deed}?`, html("p", {}, question), html("div", { class: "button-row" }, yes, no));
  return (await closing(dialog)) === "yes";
}

/** @param {string} title @param {string} secret */
function reveal(title, secret) {
  const box = html("input", { type: "text", class: "secret", readonly: true, value: secret, "aria-label": title });
  const copy = async () => {
    box.select();
    // A room on plain HTTP has no clipboard API.
    await (navigator.clipboard?.writeText(secret) ?? document.execCommand("copy"));
    copier.textContent = "Copied";
  };
  const copier = html("button", { class: "button primary", onclick: copy }, "Copy");
  const done = html("button", { class: "button", onclick: () => dialog.close() }, "Done");
  const warning = html("p", { class: "soft" }, "Copy it now. The room keeps only a hash, and cannot show it again.");
  const dialog = openDialog(title, warning, box, html("div", { class: "button-row" }, copier, done));
  return closing(dialog);
}

/** @param {HTMLFormElement} form @param {HTMLElement} button */
async function send(form, button) {
  const { api = "", ask, go, done, reveal: field, title = "" } = { ...form.dataset, ...button.dataset };
  const [method, path] = api.split(" ");
  const body = "body" in button.dataset ? JSON.parse(button.dataset.body ?? "") : readFields(form);
  if (ask && !(await confirmed(button.textContent?.trim() ?? "", ask))) return;
  const answer = await request(method, path, body);
  if (field) await reveal(title, field === "path" ? location.origin + answer.path : answer[field]);
  if (go) return location.assign(go);
  remember("done", done ?? null);
  form.reset(); // or Firefox would fill the reloaded page with what was typed
  location.reload();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.api)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  const problem = form.querySelector(".problem");
  problem?.replaceChildren();
  form.ariaBusy = "true";
  try {
    await send(form, event.submitter ?? form);
  } catch (error) {
    if (problem && error instanceof Error) problem.textContent = error.message;
    else toast(error);
  } finally {
    form.ariaBusy = null;
  }
});

const done = recall("done", null);
if (done) toast(done);
remember("done", null);

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) time.textContent = MOMENT.format(new Date(time.dateTime));
