// Keys by touch, or from a physical keyboard.

/** @param {string} typed */
function keyFor(typed) {
  const keys = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-press]:enabled"));
  return [...keys].find((key) => key.offsetParent && key.dataset.press?.split(" ").includes(typed));
}

/** @param {(key: string) => void} onKey */
export function listenToKeys(onKey) {
  addEventListener("click", (event) => {
    const key = /** @type {Element} */ (event.target).closest("[data-key]");
    if (key) onKey(key.getAttribute("data-key") ?? "");
  });
  // A mouse leaves no focus on a key or a turn, so that Enter still saves.
  addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".key, [data-key], [data-act]")) event.preventDefault();
  });

  let prefix = ""; // the 1 of 10 to 13, or the x of a count
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    if (target.closest("[type=text], textarea, select") || document.querySelector("dialog[open]")) return;
    const typed = event.key.toLowerCase();
    if (typed === "enter" && target.closest("a, button, summary")) return;
    const key = keyFor(prefix + typed) ?? keyFor(typed);
    prefix = !key && (typed === "1" || typed === "x") ? typed : "";
    if (!key) return;
    event.preventDefault();
    // A key that is held down must not go on to the next player.
    if (!event.repeat || typed === "backspace") key.click();
  });
}
