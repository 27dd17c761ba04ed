// This phone's outbox for the match of the page, wired to the real storage and server.
import { formOf, Outbox } from "./outbox.js";
import { convertReleased } from "./released.js";
import { AS_JSON, ask, jsonOf } from "./requests.js";
import { dropOldDrafts, phoneStorage, Shelf } from "./shelf.js";

/** @import { Answer, Draft, Parcel } from "./outbox.js" */

const PATIENCE = 8000;
const RETRY = 1000;

let token = document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "";

/** @param {Parcel} parcel @param {boolean} withMatch @returns {Promise<Answer | null>} */
async function post(parcel, withMatch) {
  const body = formOf(parcel);
  body.set("csrf_token", token);
  if (withMatch) body.set("with_match", "1");
  const answer = jsonOf(await ask(parcel.url, { method: "POST", headers: AS_JSON, body }, PATIENCE));
  token = answer?.csrf || token; // The cookie was cleared, or the server has a new key.
  // Anything but a verdict on the entry, such as a full disk or a deleted match, may pass.
  return answer && { outcome: "later", ...answer };
}

/** @param {(parcel: Parcel, answer: Answer) => void} onAnswer */
export function openOutbox(onAnswer, { withMatch = false } = {}) {
  const match = document.documentElement.dataset.match ?? "";
  const store = phoneStorage();
  /** @type {Shelf<Parcel>} */
  const parcels = new Shelf(store, "outbox", match);
  /** @type {Shelf<Draft>} */
  const drafts = new Shelf(store, "draft", match);
  convertReleased(store, match, parcels, drafts);
  dropOldDrafts(store);
  const outbox = new Outbox(parcels, drafts, (parcel) => post(parcel, withMatch), onAnswer);
  setTimeout(() => outbox.deliver());
  setInterval(() => outbox.deliver(), RETRY);
  addEventListener("beforeunload", (event) => parcels.unstored.size && event.preventDefault());
  return outbox;
}
