// For any page of a match but the round: keeps it live, delivers what waits in this phone's outbox, and points to
// an entry that is not saved. It brings live.js with it.
import { dropOldDrafts } from "./expiry.js";
import { refresh } from "./live.js";
import { formOf } from "./outbox.js";
import { converted, openOutbox } from "./post.js";
import { AS_JSON, ask, jsonOf } from "./requests.js";
import { PREFIX, parsed } from "./shelf.js";

/** @import { Draft } from "./outbox.js" */

const reminder = /** @type {HTMLAnchorElement} */ (document.getElementById("draft"));
const outbox = openOutbox((_parcel, answer) => {
  remind();
  if (answer.outcome === "saved" && !outbox.next()) refresh();
});

/** What was typed in the grid of plain scores: see table/grid-draft.js. */
function gridDraft() {
  const url = `${document.documentElement.dataset.match}/scores`;
  const title = parsed(outbox.drafts.store?.getItem(`${PREFIX}grid ${url}`))?.title;
  return title && url !== location.pathname ? { url, title } : undefined;
}

function remind() {
  const parcels = outbox.parcels.all();
  const held = parcels.find((parcel) => parcel.held);
  const entry = held ?? parcels[0] ?? outbox.drafts.all().at(-1) ?? gridDraft();
  if (reminder.hidden !== !entry) document.querySelector("main")?.dispatchEvent(new Event("appeared"));
  reminder.hidden = !entry;
  if (!entry) return;
  const { held: refused = "", waiting = "", draft = "" } = reminder.dataset;
  const title = document.createElement("u");
  title.textContent = entry.title;
  reminder.replaceChildren(held ? refused : parcels.length ? waiting : draft, " ", title);
  reminder.className = held ? "note error" : "note warning";
  reminder.href = entry.url;
}

/** Its player was taken out of the match. The cards are shown, to be entered elsewhere. @param {Draft} draft */
function sayItIsLost({ title, fields }) {
  const note = document.createElement("p");
  note.className = "note warning";
  note.textContent = `${reminder.dataset.lost} ${title} (${Object.values(fields).flat().join(" ").trim()})`;
  reminder.before(note);
  document.querySelector("main")?.dispatchEvent(new Event("appeared"));
}

/** Only Python can tell that two ways of writing an entry say the same. */
async function dropDraftsThatAreSaved() {
  for (const shelf of [outbox.drafts, outbox.parcels]) {
    for (const draft of shelf.all().filter((each) => shelf === outbox.drafts || "held" in each)) {
      const reply = await ask(`${draft.url}/preview?${formOf(draft)}`, { headers: AS_JSON });
      if (shelf.get(draft.id)?.at !== draft.at) continue; // It has changed meanwhile.
      const hasNoPlace = reply?.status === 404;
      if (hasNoPlace) sayItIsLost(draft);
      if (hasNoPlace || jsonOf(reply)?.same) shelf.remove(draft.id);
    }
  }
  remind();
}

converted().then(() => {
  dropOldDrafts(outbox.drafts.store);
  if (outbox.parcels.all().length) remind();
  dropDraftsThatAreSaved();
});
document.addEventListener("live", dropDraftsThatAreSaved);
addEventListener("pageshow", (event) => event.persisted && dropDraftsThatAreSaved());
