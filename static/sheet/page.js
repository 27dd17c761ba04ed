// The sheet: its menu closes like any other, and its result can be shared.
import "./share.js";
import "./standby.js";

const menu = document.querySelector("details.menu");
if (menu instanceof HTMLDetailsElement) {
  addEventListener("click", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") menu.open = false;
  });
}
