// Players: a name that is put in a taken place trades places, and the proposed total follows the chosen round.
import "./keep.js";

/** @param {HTMLSelectElement[]} places */
function tradePlaces(places) {
  let before = places.map((place) => place.value);
  for (const [position, place] of places.entries()) {
    place.addEventListener("change", () => {
      const other = places.find((each) => each !== place && each.value === place.value);
      if (other) other.value = before[position];
      before = places.map((each) => each.value);
    });
  }
}

/** @param {HTMLFormElement} form */
function followRound(form) {
  const round = /** @type {HTMLSelectElement} */ (form.elements.namedItem("round"));
  const start = /** @type {HTMLInputElement} */ (form.elements.namedItem("start"));
  const proposed = /** @type {HTMLInputElement} */ (form.elements.namedItem("proposed"));
  round.addEventListener("change", () => {
    const level = round.selectedOptions[0].dataset.start ?? "";
    if (start.value === proposed.value) start.value = level;
    proposed.value = level;
  });
}

for (const places of document.querySelectorAll(".places")) tradePlaces([...places.querySelectorAll("select")]);
for (const form of document.forms) if (form.elements.namedItem("proposed")) followRound(form);

// What unfolds at the foot of the screen comes into view.
for (const fold of document.querySelectorAll("details")) {
  fold.querySelector("summary")?.addEventListener("click", () => {
    requestAnimationFrame(() => {
      if (!fold.open) return;
      fold.scrollIntoView({ block: "nearest" });
      /** @type {HTMLElement | null} */ (fold.querySelector("#add [name=name]"))?.focus({ preventScroll: true });
    });
  });
}
