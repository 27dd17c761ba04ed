// Entries that wait on this phone are sent by their match's own pages, so the home page points the way there.
import { PREFIX, keysOf, phoneStorage } from "./match/shelf.js";

const keys = keysOf(phoneStorage());
const match = [...document.links].find((link) => keys.some((key) => key.startsWith(`${PREFIX}outbox ${link.pathname} `)));
const note = document.getElementById("unsent");
if (match && note) {
  note.setAttribute("href", match.pathname);
  note.hidden = false;
  document.querySelector("main")?.dispatchEvent(new Event("appeared"));
}
