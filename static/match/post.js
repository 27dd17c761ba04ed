// This phone's outbox for the match of the page, wired to the real storage and server.
import { formOf, Outbox } from "./outbox.js";
import { convertReleased } from "./released.js";
import { AS_JSON, ask, jsonOf } from "./requests.js";
import { dropOldDrafts, phoneStorage, Shelf } from "./shelf.js";

/** @import { Answer, Draft, Parcel } from "./outbox.js" */

const PATIENCE = 8000;
const RETRY = 1000;

/** @param {Parcel} parcel @returns {Promise<Answer | null>} */
async function post(parcel) {
  const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrf_token]"));
  const body = formOf(parcel);
  body.set(token.name, token.value);
  const answer = jsonOf(await ask(parcel.url, { method: "POST", headers: AS_JSON, body }, PATIENCE));
  if (answer?.csrf && answer.csrf !== token.value) token.value = answer.csrf; // The cookie was cleared.
  // Anything but a verdict on the entry, such as a full disk or a deleted match, may pass.
  return answer && { outcome: "later", ...answer };
}

/** @param {(parcel: Parcel, answer: Answer) => void} onAnswer */
export function openOutbox(onAnswer) {
  const match = document.documentElement.dataset.match ?? "";
  const store = phoneStorage();
  /** @type {Shelf<Parcel>} */
  const parcels = new Shelf(store, "outbox", match);
  /** @type {Shelf<Draft>} */
  const drafts = new Shelf(store, "draft", match);
  convertReleased(store, match, parcels, drafts);
  dropOldDrafts(store);
  const outbox = new Outbox(parcels, drafts, post, onAnswer);
  setTimeout(() => outbox.deliver());
  setInterval(() => outbox.deliver(), RETRY);
  addEventListener("beforeunload", (event) => parcels.unstored.size && event.preventDefault());
  return outbox;
}
