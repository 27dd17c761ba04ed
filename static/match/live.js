// Keeps a page's [data-live] part up to date, and fires "live" on the document after each change.
//
//   data-live="TAG"     what the next poll sends as If-None-Match
//   data-follow="URL"   on a fresh part: go there
//   data-gone           on the part of a page that says its subject is deleted
//   data-announce       inside the part: read aloud, through #spoken, when it changes
//
// Inside the part, whatever has an id keeps its scroll position, and stays open or closed.
import { ask, keepPolling, stayIfOffline } from "./requests.js";

const HELD = 400; // ms after a touch, in which nothing is swapped from under the finger
let touchedAt = 0;

/** @param {ParentNode} page @returns {HTMLElement | null} */
const livePart = (page) => page.querySelector("[data-live]");

/** @param {Element} part @returns {HTMLElement[]} */
const controls = (part) => Array.from(part.querySelectorAll("a, button, summary, label"));

/** @param {Element} part */
const headline = (part) => part.querySelector("[data-announce]")?.textContent ?? "";

/** The controls in view, by what they say and where they are. @param {Element} part */
function inView(part) {
  const placed = controls(part).map((control) => ({ control, box: control.getBoundingClientRect() }));
  const seen = placed.filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight);
  return new Map(seen.map(({ control, box }) => [[control.textContent, box.left, box.top].join(), control]));
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function swap(old, fresh) {
  const before = inView(old);
  const focused = controls(old).findIndex((control) => control === document.activeElement);
  const kept = [...old.querySelectorAll("[id]")].map((each) => ({ each, left: each.scrollLeft, top: each.scrollTop }));
  old.replaceWith(fresh);
  for (const { each, left, top } of kept) {
    const twin = document.getElementById(each.id);
    if (twin instanceof HTMLDetailsElement) twin.open = each.hasAttribute("open");
    if (left || top) twin?.scrollTo(left, top);
  }
  controls(fresh)[focused]?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("live"));
  for (const [meaning, control] of inView(fresh)) {
    if (!before.has(meaning)) control.dispatchEvent(new Event("appeared"));
  }
  const spoken = document.getElementById("spoken");
  if (spoken && headline(fresh) !== headline(old)) spoken.textContent = headline(fresh);
}

export async function refresh() {
  const old = livePart(document);
  if (!old) return;
  const reply = await ask(`${location.pathname}?live=1`, { headers: { "If-None-Match": old.dataset.live ?? "" } });
  if (!reply || reply.status === 304 || reply.status >= 500 || !old.isConnected) return;
  const fresh = livePart(new DOMParser().parseFromString(reply.text, "text/html"));
  if (!fresh || reply.redirected || fresh.dataset.gone !== old.dataset.gone) location.reload();
  else if (fresh.dataset.follow) location.replace(fresh.dataset.follow);
  else if (Date.now() - touchedAt > HELD) swap(old, fresh);
}

if (livePart(document)) {
  addEventListener("pointerdown", (event) => {
    if (livePart(document)?.contains(/** @type {Node} */ (event.target))) touchedAt = Date.now();
  });
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link?.origin === location.origin && !link.href.startsWith("blob:")) stayIfOffline(event);
  });
  addEventListener("submit", stayIfOffline);
  keepPolling(refresh);
}
