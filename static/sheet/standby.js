// The table waits on the sheet while the cards are played, and that is when a laptop falls asleep. So the sheet
// puts the round's page in the browser's cache, from where the big button can open it with the server away.

const SETTLE = 2000; // ms in which the sheet has not changed

let [timer, kept] = [0, ""];

const nextLink = () => /** @type {HTMLAnchorElement | null} */ (document.getElementById("next"));
const isOffline = () => !document.getElementById("offline")?.hidden;

/** @param {HTMLAnchorElement} link */
const standbyAddress = (link) => `${link.href}&standby=1`;

/** @param {string} address */
async function isCached(address) {
  const response = await fetch(address, { cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
  return !!response?.ok;
}

/** @param {string} address */
async function fetchWithItsFiles(address) {
  const response = await fetch(address, { cache: "reload" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const file of page.querySelectorAll("script[src], link[rel=stylesheet]")) {
    await (await fetch(file.getAttribute("src") ?? file.getAttribute("href") ?? "")).blob();
  }
}

async function keep() {
  const link = nextLink();
  const wanted = `${link?.href} ${document.querySelector(".grid thead")?.textContent}`;
  if (!link || wanted === kept) return;
  await fetchWithItsFiles(standbyAddress(link));
  // A cached page is tied to the cookie, which the first answer may have changed.
  if (!(await isCached(standbyAddress(link)))) await fetchWithItsFiles(standbyAddress(link));
  kept = wanted;
}

function keepSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => keep().catch(() => {}), SETTLE); // Coming back online tries again.
}

/** @param {MouseEvent} tap */
async function openFromCache(tap) {
  const link = nextLink();
  if (!link || !isOffline() || !(tap.target instanceof Element) || tap.target.closest("a")?.href !== link.href) return;
  tap.preventDefault();
  if (await isCached(standbyAddress(link))) location.assign(standbyAddress(link));
  else document.getElementById("offline")?.animate({ opacity: [0.2, 1] }, 400);
}

if (!("alone" in document.documentElement.dataset)) {
  for (const type of ["live", "connection"]) document.addEventListener(type, keepSoon);
  addEventListener("click", openFromCache, true);
  keepSoon();
}
