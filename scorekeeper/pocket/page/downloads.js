// Hands files to the player as downloads. It uses a blob, since not all browsers download from a service worker.

import { read } from "./storage.js";

/**
 * An app on an iPhone's home screen cannot download, so there the file goes to the share sheet.
 * @param {Blob} content
 * @param {string} name
 */
async function download(content, name) {
  try {
    const files = [new File([content], name, { type: content.type })];
    if (Reflect.get(navigator, "standalone")) return await navigator.share({ files });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return; // The player closed the sheet.
  }
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Downloads the answer if it is an attachment, and says whether it was.
 * @param {Answer} answer
 */
export function downloadAttachment(answer) {
  const headers = new Headers(answer.headers);
  const name = /^attachment;.*?filename="?([^";]+)/.exec(headers.get("Content-Disposition") ?? "")?.[1];
  if (name) download(new Blob([answer.body], { type: headers.get("Content-Type") ?? "" }), name);
  return Boolean(name);
}

/** @param {HTMLAnchorElement} link */
export async function downloadLink(link) {
  const response = await fetch(link.href);
  if (!response.ok) return link.ownerDocument.location.assign(link.href); // That page says what is wrong.
  const answer = { status: 200, headers: [...response.headers], body: new Uint8Array(await response.arrayBuffer()) };
  if (downloadAttachment(answer)) return;
  const type = response.headers.get("Content-Type") ?? "";
  download(new Blob([answer.body], { type }), link.download || link.pathname.replace(/.*\//, ""));
}

/** Downloads the database straight from the storage, so that it works even if Python does not start. */
export async function saveAllMatches() {
  const { database } = await read();
  const today = new Date().toLocaleDateString("sv"); // which writes dates as ISO does
  download(new Blob([database], { type: "application/vnd.sqlite3" }), `scorekeeper-${today}.db`);
}
