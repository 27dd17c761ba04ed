// Keeps a page's [data-live] part up to date, and says when the server cannot be reached.
// Fires "live" on the document after a change, and when the connection comes back.

const EVERY = 1000;
const PATIENCE = 4000;
const $ = (id) => document.getElementById(id);
let timer, polling, touchedAt = 0;

function setOnline(online) {
  const wasOffline = !$("offline").hidden;
  $("offline").hidden = online;
  if (online && wasOffline) document.dispatchEvent(new Event("live"));
}

async function refresh() {
  const old = document.querySelector("[data-live]");
  const options = { headers: { "If-None-Match": old.dataset.live }, cache: "no-store", signal: AbortSignal.timeout(PATIENCE) };
  const response = await fetch(`${location.pathname}?live=1`, options);
  if (response.status >= 500) throw new Error(response.statusText);
  if (response.status !== 304) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("[data-live]");
    if (response.redirected || (!fresh && !old.matches("nav"))) return location.reload();
    // Never swap a button from under a finger.
    if (fresh && Date.now() - touchedAt > 400) swap(old, fresh);
  }
  setOnline(true);
}

function swap(old, fresh) {
  const controls = (part) => [...part.querySelectorAll("a, button")];
  const headline = (part) => part.querySelector("[data-announce]")?.textContent;
  const focused = controls(old).indexOf(document.activeElement);
  const scrolled = old.scrollLeft;
  old.replaceWith(fresh);
  fresh.scrollLeft = scrolled;
  fresh.dispatchEvent(new Event("appeared"));
  controls(fresh)[focused]?.focus({ preventScroll: true });
  if (headline(fresh) !== headline(old)) $("spoken").textContent = headline(fresh);
  document.dispatchEvent(new Event("live"));
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden || polling) return;
  polling = true;
  await refresh().catch(() => setOnline(false));
  polling = false;
  timer = setTimeout(poll, EVERY);
}

function stayAwake() {
  // Browsers offer this on HTTPS and localhost only.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

addEventListener("pointerdown", (event) => {
  if (event.target.closest("[data-live]")) touchedAt = Date.now();
});
// Leaving while offline would swap the page for the browser's own error.
for (const type of ["click", "submit"]) {
  addEventListener(type, (event) => {
    if ($("offline").hidden || !event.target.closest(type === "click" ? "a" : "#act")) return;
    event.preventDefault();
    event.stopPropagation();
    $("offline").animate({ opacity: [0.2, 1] }, 400);
  }, true);
}
document.addEventListener("visibilitychange", () => { poll(); stayAwake(); });
addEventListener("online", poll);
addEventListener("offline", poll);
addEventListener("pageshow", (event) => event.persisted && poll());
timer = setTimeout(poll, EVERY);
stayAwake();
