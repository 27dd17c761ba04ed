import { findUnsent } from "./outbox.js";
import "./live.js";

// An entry that was saved while offline goes first: its own page sends it and comes back.
const unsent = findUnsent(`${location.pathname}/`);
if (unsent) location.replace(unsent.page);

const menu = document.querySelector(".menu");
addEventListener("click", (event) => { if (!menu.contains(event.target)) menu.open = false; });
addEventListener("keydown", (event) => { if (event.key === "Escape") menu.open = false; });
