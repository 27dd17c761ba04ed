// A group's pages. Each works without this.
import "../match/live.js";
import "./copy.js";

/** Ticks every box of that name, or clears them if they are all ticked. @param {HTMLButtonElement} button */
function tickAll(button) {
  const boxes = [...document.querySelectorAll("input")].filter((input) => input.name === button.dataset.tickAll);
  const anyClear = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = anyClear;
}

for (const button of document.querySelectorAll("button")) {
  if (!button.dataset.tickAll) continue;
  button.hidden = false;
  button.addEventListener("click", () => tickAll(button));
}
