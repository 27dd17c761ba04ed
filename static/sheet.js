import { list, takeReceipt } from "./outbox.js";
import "./live.js";

// An entry that was saved while offline goes first: its own page sends it and comes back.
const drafts = list(`${location.pathname}/`);
const unsent = drafts.find((draft) => draft.unsent);
if (unsent) location.replace(unsent.page);
takeReceipt(); // The sheet shows the result itself.

const reminder = document.getElementById("draft");
if (drafts.length) {
  reminder.href = drafts[0].page;
  reminder.querySelector("u").textContent = drafts[0].title;
  reminder.hidden = false;
}
addEventListener("pageshow", (event) => event.persisted && location.reload());

const menu = document.querySelector(".menu");
addEventListener("click", (event) => { if (!menu.contains(event.target)) menu.open = false; });
addEventListener("keydown", (event) => { if (event.key === "Escape") menu.open = false; });
