/**
 * Sends each `<form data-api="METHOD /path">` to the API, with its fields as the JSON body.
 *
 * `data-ask`, on the form, its button or a chosen option, is a question to put first. Afterwards the page goes to
 * `data-go`, or is loaded again, and says `data-done`. Before that, `data-reveal` names a field of the answer that can
 * be shown only this once. In `data-ask` and `data-done`, the first `{field}` stands for what is sent in that
 * field.
 */

import { failedWith, request } from "./api.js";
import { chipsWords, readChips } from "./chips.js";
import { confirm, copyBox, openDialog, toast } from "./dialogs.js";
import { html } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import { addressBox, qrCodeParts } from "./qr-code.js";
import { randomHex } from "./receipts.js";
import { recall, remember } from "./storage.js";

/** @param {string} text */
function hundredths(text) {
  const amount = readChips(text);
  if (amount === null) throw new Error(`An amount of chips looks like 200 or 12.50, not “${text.trim()}”.`);
  return amount;
}

/** The page is loaded again after each success, so whatever it sends twice is the same request. */
const COMMAND = randomHex();

/** @type {Record<string, (text: string) => unknown>} */
const READERS = {
  text: (text) => text,
  optional: (text) => text || null,
  json: JSON.parse,
  number: Number,
  percent: (text) => Math.round(Number(text) * 100),
  chips: hundredths,
  command: () => COMMAND,
  caps: (text) => text.split("/").map(hundredths),
};

/** `data-as` says how a field is read, and a dot in its name nests it. @param {HTMLFormElement} form */
function readFields(form) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const input of form.querySelectorAll("input")) {
    if (!input.name || (input.type === "radio" && !input.checked)) continue;
    const [name, inner] = input.name.split(".");
    const value = READERS[input.dataset.as ?? "text"](input.value);
    body[name] = inner ? { ...body[name], [inner]: value } : value;
  }
  return body;
}

/** @param {string} words @param {HTMLFormElement} form @param {Record<string, any>} body */
const filledIn = (words, form, body) =>
  words.replace(/\{(\w+)\}/, (whole, name) =>
    form.querySelector(`[name="${name}"][data-as=chips]`) ? chipsWords(body[name]) : (body[name] ?? whole),
  );

/** Passwords are left out, even while they are shown, since what is kept goes to disk. */
const keepableInputs = () =>
  [...document.querySelectorAll("input")].filter(
    ({ name, type }) => name && type !== "hidden" && !name.endsWith("password"),
  );

/** @param {HTMLInputElement} input */
const inputKey = ({ form, name, type, value }) => [form?.dataset.api, name, type === "radio" ? value : ""].join(" ");

/** Loads the page again, with what is unsaved in its other forms. @param {HTMLFormElement} sent */
function reloadAfter(sent) {
  sent.reset();
  const unsaved = keepableInputs()
    .filter((input) => input.value !== input.defaultValue || (input.checked && !input.defaultChecked))
    .map((input) => [inputKey(input), input.value]);
  remember("unsaved", unsaved);
  location.reload();
}

function restoreUnsaved() {
  const unsaved = new Map(recall("unsaved", /** @type {[string, string][]} */ ([])));
  remember("unsaved", null);
  for (const input of keepableInputs().filter((each) => unsaved.has(inputKey(each)))) {
    if (input.type === "radio") input.checked = true;
    else input.value = unsaved.get(inputKey(input)) ?? "";
    input.form?.querySelector(".problem")?.replaceChildren("This is not saved yet.");
  }
}

/** Settles once it is closed. A link comes with its QR code. @param {string} title @param {string} secret @param {boolean} isPath */
async function reveal(title, secret, isPath) {
  const plain = [copyBox(isPath ? location.origin + secret : secret, title)];
  const shown = isPath ? await qrCodeParts(secret, title).catch(() => plain) : plain;
  const done = html("button.button", { onclick: () => dialog.close() }, "Done");
  const warning = html("p.soft", "Copy it now, since it cannot be shown again.");
  const dialog = openDialog(title, warning, ...shown, done);
  dialog.setAttribute("closedby", "closerequest"); // a stray tap beside it must not lose the secret
  return new Promise((closed) => dialog.addEventListener("close", closed));
}

/** A form that has a place for a refusal shows it there, beside the fields that can put it right.
 * @param {HTMLFormElement} form @param {unknown} error @returns {boolean} Whether it had one. */
function showInForm(form, error) {
  const problem = form.querySelector(".problem");
  if (!(problem && error instanceof Error)) return false;
  problem.textContent = error.message;
  return true;
}

/** @param {HTMLFormElement} form @param {HTMLElement} button @returns {Promise<void>} */
async function send(form, button, confirmed = false) {
  const option = /** @type {HTMLElement | null} */ (form.querySelector(":checked"))?.dataset;
  const { api = "", ask, go, done, reveal: field, title = "" } = { ...form.dataset, ...option, ...button.dataset };
  const [method, path] = api.split(" ");
  const body = "body" in button.dataset ? JSON.parse(button.dataset.body ?? "") : readFields(form);
  const call = button.textContent?.trim() ?? "";
  if (ask && !confirmed) {
    const sendConfirmed = () =>
      send(form, button, true).catch((error) => {
        if (!(failedWith(error, 422, "wrong-password") && showInForm(form, error))) throw error;
      });
    return void confirm(`${call}?`, filledIn(ask, form, body), call, sendConfirmed, "danger");
  }
  const answer = await request(method, path, body);
  if (field) await reveal(title, answer[field], field === "path");
  remember("done", done ? filledIn(done, form, body) : null);
  if (go) return location.assign(go);
  reloadAfter(form);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.dataset.api)) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  ignoreSecondTap();
  form.querySelector(".problem")?.replaceChildren();
  form.ariaBusy = "true";
  try {
    await send(form, event.submitter ?? form);
  } catch (error) {
    if (!showInForm(form, error)) toast(error);
  } finally {
    form.ariaBusy = null;
  }
});

for (const field of document.querySelectorAll(".new-password")) {
  const [box, button] = [field.querySelector("input"), field.querySelector("button")];
  if (!box || !button) continue;
  const show = (/** @type {boolean} */ isShown) =>
    ([box.type, button.textContent] = isShown ? ["text", "Hide"] : ["password", "Show"]);
  button.addEventListener("click", () => show(box.type === "password"));
  box.form?.addEventListener("submit", () => show(false)); // a browser offers to save only what is hidden
}

document.getElementById("club-address")?.append(addressBox("/", "The club's address", "Scan to come in"));
restoreUnsaved();
const done = recall("done", null);
if (done) toast(done);
remember("done", null);
