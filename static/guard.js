// The one guard against taps that nobody meant, on every page.
//
// After a tap, a transparent shield lies on that spot for half a second, also on the page that the tap leads to.
// Only a [data-repeat] key that is still in its place can be tapped again at once, as in 7 7 7.
// A script that puts controls under the finger by itself fires "appeared" on them, which shields them likewise.

const DOUBLE_TAP = 520; // ms
const REACTION = 350; // nobody aims at something new sooner than this
const SLOW_PAGE = 10000;
const WOBBLE = 36; // px between the two taps of a double tap
const CONTROLS = "a, button, label, summary, dialog, [type=checkbox], [type=radio], [type=submit]";
const LAST_TAP = "last tap";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area */

/** @type {Set<HTMLElement>} */
const shields = new Set();
/** Where they have lain, and until when. @type {{ area: Area, until: number }[]} */
let guarded = [];

/** @param {Area} area @param {number} duration */
function cover(area, duration) {
  const now = performance.now();
  guarded = [...guarded.filter(({ until }) => until > now - SLOW_PAGE), { area, until: now + duration }];
  const shield = document.createElement("div");
  shield.dataset.shield = "";
  shield.style.cssText = `position:fixed;z-index:99;margin:0;left:${area.left}px;top:${area.top}px;
    width:${area.right - area.left}px;height:${area.bottom - area.top}px;touch-action:manipulation`;
  const lift = () => {
    shields.delete(shield);
    shield.remove();
  };
  let timer = setTimeout(lift, duration);
  // A finger that came down on the shield must also come up on it.
  shield.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    timer = setTimeout(lift, REACTION);
  });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.
  shields.add(shield);
  // An open dialog lies above everything that is not inside it.
  (document.querySelector("dialog[open]") || document.documentElement).append(shield);
}

/** @param {Area | null} area */
function remember(area) {
  try {
    sessionStorage.setItem(LAST_TAP, JSON.stringify(area && { area, at: Date.now() }));
  } catch {
    // Storage is off. The guard then holds within each page.
  }
}

function coverLastTap() {
  try {
    const tap = JSON.parse(sessionStorage.getItem(LAST_TAP) || "null");
    const age = tap ? Date.now() - tap.at : SLOW_PAGE;
    if (age >= 0 && age < SLOW_PAGE) cover(tap.area, Math.max(DOUBLE_TAP - age, REACTION));
  } catch {
    // Storage is off.
  }
}

/** @param {MouseEvent} tap @param {Element} control @returns {Area} */
function spot(tap, control) {
  const box = control.matches("dialog") ? new DOMRect(0, 0, innerWidth, innerHeight) : control.getBoundingClientRect();
  return {
    left: Math.max(box.left - 2, tap.clientX - WOBBLE),
    top: Math.max(box.top - 2, tap.clientY - WOBBLE),
    right: Math.min(box.right + 2, tap.clientX + WOBBLE),
    bottom: Math.min(box.bottom + 2, tap.clientY + WOBBLE),
  };
}

/** @type {(() => void) | null} */
let afterTap = null;

/** A busy phone may come to a tap only after the shield has gone, so its own time decides. @param {MouseEvent} tap */
function wasShielded({ clientX: x, clientY: y, timeStamp }) {
  const isOn = (/** @type {Area} */ { left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom;
  return guarded.some(({ area, until }) => timeStamp < until && isOn(area));
}

/** What a key that may repeat means now: a redrawn keypad can reuse one key for another. @param {Element} key */
const repeatingKey = (key) => key.matches("[data-repeat]") && `${key.getAttribute("data-key")} ${key.textContent}`;

function settle() {
  if (afterTap) afterTap();
  afterTap = null;
}

/** @param {MouseEvent} tap */
function onTap(tap) {
  const target = /** @type {HTMLElement} */ (tap.target);
  if (shields.has(target)) return tap.stopImmediatePropagation();
  // Keyboards and scripts do not tap, and a label passes its tap on to its field.
  if (!tap.detail || !tap.isTrusted || afterTap) return;
  if (wasShielded(tap)) {
    tap.preventDefault();
    return tap.stopImmediatePropagation();
  }
  guarded = [];
  for (const shield of shields) shield.remove(); // A tap elsewhere ends a double tap.
  shields.clear();
  const control = target.closest("textarea, input:not([type=checkbox], [type=radio])")
    ? null
    : target.closest(CONTROLS);
  const area = control && spot(tap, control);
  remember(area);
  if (!area) return;
  const meant = repeatingKey(control);
  afterTap = () => {
    const under = document.elementFromPoint(tap.clientX, tap.clientY);
    if (meant && meant === repeatingKey(control) && control.contains(under)) return;
    cover(area, DOUBLE_TAP);
  };
  setTimeout(settle); // Once the tap has had its effect.
}

addEventListener("click", onTap, true);
// A busy phone can take the next touch before that timer.
addEventListener("pointerdown", settle, true);
addEventListener(
  "appeared",
  (event) => {
    cover(/** @type {Element} */ (event.target).getBoundingClientRect(), DOUBLE_TAP);
  },
  true,
);
addEventListener("pageshow", (event) => event.persisted && coverLastTap());
coverLastTap();
