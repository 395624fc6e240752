/** QR codes, with which a phone opens one of the room's pages. */

import { request } from "./api.js";
import { copyBox, once, openDialog } from "./dialogs.js";
import { html, icon } from "./dom.js";

/** @import {QrCode} from "./api-types.js" */

const ONLY_HERE = "Only this machine can open that address. To let phones in, start the server with --host 0.0.0.0.";

/** The code, and the address in it. That is the one that phones can reach, which may not be this page's. @param {string} path @param {string} label */
export async function qrCodeParts(path, label) {
  /** @type {QrCode} */
  const { address, image, local } = await request("GET", `/qr-code?path=${encodeURIComponent(path)}`);
  const picture = html("img.qr-code", { src: image, alt: "A QR code of the address below" });
  return [picture, copyBox(address, label), local && html("p.soft", ONLY_HERE)];
}

/** @param {string} path @param {string} title */
export async function showQrCode(path, title) {
  openDialog(title, ...(await qrCodeParts(path, "The address")));
}

/** An icon that shows this page's code. @param {string} title */
export function qrButton(title) {
  const onclick = once(() => showQrCode(location.pathname, title));
  return html(
    "button.button.square",
    { type: "button", "aria-label": "QR code", title: "QR code", onclick },
    icon("qr"),
  );
}
