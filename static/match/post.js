// This phone's outbox for the match of the page, wired to the real storage and server.
import { formOf, Outbox } from "./outbox.js";
import { AS_JSON, ask, jsonOf } from "./requests.js";
import { keysOf, openShelves } from "./shelf.js";

/** @import { Answer, Parcel } from "./outbox.js" */

const PATIENCE = 8000;
const RETRY = 1000;

let token = document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "";

/** @param {Parcel} parcel @param {boolean} withMatch @returns {Promise<Answer | null>} */
async function post(parcel, withMatch) {
  const body = formOf(parcel);
  body.set("csrf_token", token);
  if (withMatch) body.set("with_match", "1");
  const reply = await ask(parcel.url, { method: "POST", headers: AS_JSON, body }, PATIENCE);
  const answer = jsonOf(reply);
  token = answer?.csrf || token; // The cookie was cleared, or the server has a new key.
  // A failure of the server's may pass. A request that it cannot take never will, and must not block the rest.
  return answer && { outcome: reply && reply.status < 500 ? "refused" : "later", ...answer };
}

/** Resolves once anything that the first release left on this phone has been converted. */
export async function converted() {
  const { store, match, drafts } = openShelves();
  const hasOld = keysOf(store).some((key) => key.startsWith(`draft ${match}/`));
  if (!hasOld && !drafts.all().some((draft) => draft.released)) return;
  await import(document.documentElement.dataset.convert ?? "").catch(() => {}); // The next page tries again.
}

/** @param {(parcel: Parcel, answer: Answer) => void} onAnswer */
export function openOutbox(onAnswer, { withMatch = false } = {}) {
  const { parcels, drafts } = openShelves();
  const outbox = new Outbox(parcels, drafts, (parcel) => post(parcel, withMatch), onAnswer);
  setTimeout(() => outbox.deliver());
  setInterval(() => outbox.deliver(), RETRY);
  addEventListener("beforeunload", (event) => parcels.unstored.size && event.preventDefault());
  return outbox;
}
