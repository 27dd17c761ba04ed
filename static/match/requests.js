// Requests that give up in time, and the banner that says when the server is away.

/** @typedef {{ status: number, redirected: boolean, text: string }} Reply */

const POLL_EVERY = 1000;

/** With no other phones there is no news to poll for, and no computer to wake. */
const isAlone = () => "alone" in document.documentElement.dataset;
const banner = () => /** @type {HTMLElement} */ (document.getElementById("offline"));

export const isOffline = () => !banner().hidden;

/** Fires "connection" on the document when that changes. @param {boolean} offline */
function setOffline(offline) {
  if (offline === isOffline()) return;
  banner().hidden = !offline;
  document.querySelector("[data-live]")?.dispatchEvent(new Event("appeared")); // The banner moved it.
  document.dispatchEvent(new Event("connection"));
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {number} [patience] in ms
 * @returns {Promise<Reply | null>} null if the server did not answer
 */
export async function ask(url, options = {}, patience = 4000) {
  const control = new AbortController(); // AbortSignal.timeout came only with iOS 16.
  const timer = setTimeout(() => control.abort(), patience);
  try {
    const response = await fetch(url, { cache: "no-store", signal: control.signal, ...options });
    const text = await response.text();
    // These come from a proxy whose server is away.
    if (response.status === 502 || response.status === 504) throw new Error(response.statusText);
    setOffline(false);
    return { status: response.status, redirected: response.redirected, text };
  } catch {
    setOffline(true);
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Reply | null} reply @returns {any} null unless it is JSON */
export function jsonOf(reply) {
  try {
    return reply && JSON.parse(reply.text);
  } catch {
    return null;
  }
}

export const AS_JSON = { Accept: "application/json" };

/** Runs `refresh` once a second while the page is in view, and keeps the screen on. @param {() => Promise<void>} refresh */
export function keepPolling(refresh) {
  let timer = 0;
  let busy = false;

  async function poll() {
    clearTimeout(timer);
    if (document.hidden || busy) return;
    busy = true;
    try {
      await refresh();
    } finally {
      busy = false;
      timer = setTimeout(again, POLL_EVERY);
    }
  }

  function again() {
    if (isAlone() && !isOffline()) timer = setTimeout(again, POLL_EVERY);
    else poll();
  }

  function stayAwake() {
    // Browsers offer this on HTTPS and localhost only.
    if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
  }

  document.addEventListener("visibilitychange", poll);
  document.addEventListener("visibilitychange", stayAwake);
  for (const type of ["online", "offline"]) addEventListener(type, poll);
  addEventListener("pageshow", (event) => event.persisted && poll());
  timer = setTimeout(again, POLL_EVERY);
  stayAwake();
}

/** Leaving while the server is away would swap the page for the browser's own error. @param {Event} event */
export function stayIfOffline(event) {
  if (!isOffline() || event.defaultPrevented) return;
  event.preventDefault();
  banner().animate({ opacity: [0.2, 1] }, 400);
}
