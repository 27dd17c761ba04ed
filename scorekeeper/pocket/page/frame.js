// The frame that shows the app's pages: where it was, what it looked like, and what a frame cannot do alone.

import { downloadLink } from "./downloads.js";
import { recall, remember } from "./memory.js";

const APP = new URL("../app/", import.meta.url).href;
const BLANK = new URL("blank.html", import.meta.url).href;
const PICTURE_AFTER = 500; // ms of stillness
const LONGEST_PICTURE = 300_000; // characters; drafts share this storage
const STYLES_PATIENCE = 1000;
const NOT_IN_PICTURES = "script, meta, link:not([rel=stylesheet]), :scope > :not(head, body)";

/** @typedef {{url: string, html: string, language: string}} Picture */

export const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("app"));
const inner = () => /** @type {Window} */ (frame.contentWindow);

/** The page's path within the app, or null while it shows none of the app's. */
export function path() {
  const url = frame.contentDocument?.URL ?? "";
  return url.startsWith(APP) ? url.slice(APP.length).split(/[?#]/)[0] : null;
}

/**
 * @param {EventTarget} target
 * @param {string} type
 */
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/**
 * Goes to the page that was open last. Until Python can answer, a picture of that page stands in for it.
 * @param {() => void} onPicture
 */
export async function resume(onPicture) {
  /** @type {Picture | null} */
  const last = recall("page", "sessionStorage") ?? recall("page");
  const asked = location.hash.startsWith("#/") ? APP + location.hash.slice(2) : null;
  if (asked) history.replaceState(null, "", location.pathname);
  if (last?.html && !asked && (await showPicture(last))) onPicture();
  inner().location.replace(asked ?? last?.url ?? APP);
}

/** @param {Picture} picture */
async function showPicture({ html, language }) {
  inner().location.replace(BLANK);
  await next(frame, "load");
  const page = inner().document;
  page.documentElement.lang = language;
  page.documentElement.innerHTML = html;
  // Its links work, and wait for Python. Its forms have lost the scripts that fill them in.
  page.addEventListener("submit", (event) => event.preventDefault());
  const styles = [...page.querySelectorAll("link")].map((link) => next(link, "load"));
  // After an update the styles have to come from Python.
  return Promise.race([Promise.all(styles), new Promise((resolve) => setTimeout(resolve, STYLES_PATIENCE))]);
}

function keepPicture() {
  if (path() === null) return;
  const page = inner().document;
  const copy = page.implementation.createHTMLDocument().importNode(page.documentElement, true);
  for (const part of copy.querySelectorAll(NOT_IN_PICTURES)) part.remove();
  const html = copy.innerHTML;
  /** @type {Picture} */
  const picture = { url: page.URL, html: html.length < LONGEST_PICTURE ? html : "", language: copy.lang };
  keep(picture);
}

/** @param {Picture | null} picture */
function keep(picture) {
  remember("page", picture);
  remember("page", picture, "sessionStorage");
}

export function forgetPage() {
  frame.remove();
  keep(null);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link?.protocol?.startsWith("http") || event.defaultPrevented) return;
  if (!link.href.startsWith(APP)) {
    link.target = "_blank"; // Other sites refuse to be framed.
  } else if (link.hasAttribute("download")) {
    event.preventDefault(); // Such links go round the service worker.
    downloadLink(link);
  } else {
    link.removeAttribute("target"); // Another tab would start another Python.
  }
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** Held here, so that it lasts from one page of a match to the next. */
function stayAwakeInMatches() {
  const wanted = !document.hidden && path()?.startsWith("m/");
  const held = wakeLock;
  wakeLock = (async () => {
    const lock = await held;
    if (!wanted) return void (await lock?.release());
    return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
  })().catch(() => undefined);
}

/** @param {(language: string) => void} onPage called for each of the app's pages */
export function watchPages(onPage) {
  let timer = 0;
  frame.addEventListener("load", () => {
    if (path() === null) return;
    const page = inner().document;
    document.title = page.title;
    inner().addEventListener("click", followLink);
    inner().addEventListener("click", stayAwakeInMatches); // Safari gives the lock only after a tap.
    new MutationObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(keepPicture, PICTURE_AFTER);
    }).observe(page, { childList: true, subtree: true });
    onPage(page.documentElement.lang);
    if (!page.hasFocus()) inner().focus();
    keepPicture();
    stayAwakeInMatches();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) keepPicture();
    stayAwakeInMatches();
  });
}
