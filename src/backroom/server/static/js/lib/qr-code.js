/** QR codes, with which a phone opens one of the room's pages. */

import { request } from "./api.js";
import { copyBox, once, openDialog } from "./dialogs.js";
import { html, icon } from "./dom.js";

/** @import {QrCode} from "./api-types.js" */

const ONLY_HERE = "Only this machine can open that address. To let phones in, start the server with --host 0.0.0.0.";
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** By path, since a box may be drawn many times. @type {Record<string, Promise<QrCode | null> | undefined>} */
const codes = {};

/** @param {string} path @returns {Promise<QrCode>} */
const fetchCode = (path) => request("GET", `/qr-code?path=${encodeURIComponent(path)}`);

/** The code, and the address in it. That is the one that phones can reach, which may not be this page's. @param {string} path @param {string} label */
export async function qrCodeParts(path, label) {
  const { address, image, local } = await fetchCode(path);
  const picture = html("img.qr-code", { src: image, alt: "A QR code of the address below" });
  return [picture, copyBox(address, label), local && html("p.soft", ONLY_HERE)];
}

/** @param {string} path @param {string} title */
export async function showQrCode(path, title) {
  openDialog(title, ...(await qrCodeParts(path, "The address")));
}

/** An icon that shows a page's code. @param {string} path @param {string} title */
function qrButton(path, title) {
  const onclick = once(() => showQrCode(path, title));
  return html(
    "button.button.square",
    { type: "button", "aria-label": "QR code", title: "QR code", onclick },
    icon("qr"),
  );
}

/**
 * A page's address, to copy or to scan. On the room's own machine it is the one that friends can reach.
 * @param {string} path @param {string} label @param {string} title Of the code.
 */
export function addressBox(path, label, title) {
  let isLocal = false;
  const done = () => (isLocal ? `It is copied. ${ONLY_HERE}` : "It is copied.");
  const box = copyBox(location.origin + path, label, qrButton(path, title), done);
  if (LOOPBACK.test(location.hostname)) codes[path] ??= fetchCode(path).catch(() => null);
  codes[path]?.then((code) => {
    if (!code) return;
    isLocal = code.local;
    box.querySelector("input")?.setAttribute("value", code.address);
  });
  return box;
}

/** For when all who were to scan it have come. */
export const closeQrCode = () => document.querySelector(".qr-code")?.closest("dialog")?.close();
