// Ignores the second tap of a double tap, on every page. After a tap on a control, its spot is "guarded": it ignores
// taps for a moment. How long depends on the control:
//
//   [data-saves]               Saves, or answers a question, and stays on the page. Guarded for 300 ms.
//   [data-key], [data-edits]   Otherwise never guarded, since they only edit the open entry. Nor are fields or <details>.
//   any other link or button   Leaves the page or undoes something. Guarded for 500 ms, on the next page too.
//
// A script that shows or moves controls without a tap fires the event "appeared" on them. They are then guarded for 300
// ms, because a tap in that time was aimed at whatever was there before.
const SHORT_GUARD = 300; // ms
const LONG_GUARD = 500;
const SLOWEST_PAGE = 10000; // ms. A page that comes later than this after a tap was not opened by it.
const RADIUS = 36; // px. The second tap of a double tap lands at most this far from the first.
const GUARDED = "a, [data-saves], button:not([data-key]):not([data-edits])";
const LAST_TAP_KEY = "last tap";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area */
/**
 * The guards in force. `until` is a time on the clock of performance.now().
 * @type {{ area: Area, until: number, shield: HTMLElement }[]}
 */
const guards = [];

/**
 * Puts a box over an area of the page until the time `until`.
 * @param {Element} parent @param {Area} area @param {number} until @param {string} [style]
 */
function addOverlay(parent, { left, top, right, bottom }, until, style = "") {
  const box = parent.appendChild(document.createElement("div"));
  box.style.cssText = `position:fixed;z-index:99;visibility:hidden;left:${left}px;top:${top}px;
    width:${right - left}px;height:${bottom - top}px;${style}`;
  // An animation ends on time even on a busy phone, where a timer would be late.
  const showing = box.animate({ visibility: ["visible", "visible"] }, until);
  showing.startTime = 0;
  showing.onfinish = () => box.remove();
  return box;
}

/**
 * Guards an area until the time `until`. An invisible box, the shield, keeps taps from pressing or focusing what lies
 * under it.
 * @param {Area} area @param {number} until @param {Element | null} [dialog] the open dialog, if the area is in one
 */
function guard(area, until, dialog) {
  const shield = addOverlay(dialog || document.documentElement, area, until);
  shield.dataset.shield = "";
  shield.onmousedown = (event) => event.preventDefault();
  guards.push({ area, until, shield });
}

/** @param {MouseEvent} tap @returns {Area} */
const areaAround = ({ x, y }) => ({ left: x - RADIUS, top: y - RADIUS, right: x + RADIUS, bottom: y + RADIUS });

/** Stops a tap, and draws a crossed-out ring where it landed. @param {MouseEvent} tap */
function ignore(tap) {
  tap.preventDefault();
  tap.stopImmediatePropagation();
  const ring = `pointer-events:none;border:4px solid #c4372b;border-radius:50%;outline:2px solid #fff;
    background:linear-gradient(45deg,#fff0 45%,#c4372b 45% 55%,#fff0 55%)`;
  const parent = document.querySelector("dialog[open]") || document.documentElement;
  addOverlay(parent, areaAround(tap), performance.now() + SHORT_GUARD, ring).dataset.ignored = "";
}

/**
 * Tells whether a tap falls outside every guard, and if so ends them all. It goes by the time when the tap was made,
 * because a busy phone handles it late.
 * @param {Touch | MouseEvent} point @param {number} time
 */
function acceptTap({ clientX: x, clientY: y }, time) {
  const contains = (/** @type {Area} */ area) => x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;
  if (guards.some(({ area, until }) => time < until && contains(area))) return false;
  for (const { shield } of guards.splice(0)) shield.remove();
  return true;
}

/** Ignores a tap on a guarded spot, or else guards the spot of the control that was tapped. @param {MouseEvent} tap */
function onTap(tap) {
  if (!tap.detail || !tap.isTrusted) return; // It came from a keyboard or a script.
  const { timeStamp } = tap;
  if (!acceptTap(tap, timeStamp)) return ignore(tap);
  const control = /** @type {Element} */ (tap.target).closest(GUARDED);
  if (!control) return;
  const [box, near] = [control.getBoundingClientRect(), areaAround(tap)];
  const area = {
    left: Math.max(box.left - 2, near.left),
    top: Math.max(box.top - 2, near.top),
    right: Math.min(box.right + 2, near.right),
    bottom: Math.min(box.bottom + 2, near.bottom),
  };
  guard(area, timeStamp + (control.matches("[data-saves]") ? SHORT_GUARD : LONG_GUARD));
  try {
    sessionStorage.setItem(LAST_TAP_KEY, JSON.stringify({ area, at: Date.now() - (performance.now() - timeStamp) }));
  } catch {
    // Storage is off, so the guard works within each page only.
  }
}

/** Goes on guarding the spot of the tap that led to this page. */
function guardLastTap() {
  try {
    const { area, at } = JSON.parse(sessionStorage.getItem(LAST_TAP_KEY) || "");
    const age = Date.now() - at;
    if (age >= 0 && age < SLOWEST_PAGE) guard(area, performance.now() + Math.max(LONG_GUARD - age, SHORT_GUARD));
  } catch {
    // There was no tap, or storage is off.
  }
}

/** Guards the controls that a script has just brought into view. @param {Event} event */
function onAppeared(event) {
  const part = /** @type {Element} */ (event.target);
  const controls = part.matches(GUARDED) ? [part] : [...part.querySelectorAll(GUARDED)];
  for (const box of controls.map((control) => control.getBoundingClientRect())) {
    if (box.bottom > 0 && box.top < innerHeight) guard(box, performance.now() + SHORT_GUARD, part.closest("dialog"));
  }
}

addEventListener("click", onTap, true);
// Keypads act on touchend, which comes before the click, so that event must be stopped too.
addEventListener(
  "touchend",
  (lift) => acceptTap(lift.changedTouches[0], lift.timeStamp) || lift.stopPropagation(),
  true,
);
addEventListener("appeared", onAppeared, true);
addEventListener("pageshow", (event) => event.persisted && guardLastTap());
guardLastTap();
