// Converts what the first release kept on a phone, under "draft PATH MODE PAD", with no version.
import { placeOf } from "./outbox.js";
import { keysOf, parsed } from "./shelf.js";

/** @import { Draft, Fields, Parcel } from "./outbox.js" */
/** @import { Shelf, Store } from "./shelf.js" */

const KEY = /^draft ((\S*)\/r\/(\d+)\/(\S+)) (\S+) \S+$/;
const NOT_THE_ENTRY = ["csrf_token", "mode", "number", "revision"];

/** A keypad's state as the form's fields. @param {any} state @param {string} mode @returns {Fields} */
function tapped(state, mode) {
  if ("sum" in state) {
    const counts = Object.entries(state).filter(([, value]) => typeof value === "number" && value);
    return { points: state.sum, ...Object.fromEntries(counts.map(([name, count]) => [name, `${count}`])) };
  }
  const melds = state.melds.map((/** @type {string[]} */ meld) => meld.join(" ")).filter(Boolean);
  return { melds: melds.join("\n"), [mode === "cards" ? "cards" : "left"]: state.left.join(" ") };
}

/** @param {{ url: string, fields: string }} request @param {Draft} draft @returns {Parcel} */
function unsent(request, draft) {
  const form = new URLSearchParams(request.fields);
  const [url, query] = request.url.split("?");
  const answered = new URLSearchParams(query); // The player's answer to a clash outranks the form.
  const names = [...form.keys()].filter((name) => !NOT_THE_ENTRY.includes(name));
  const values = (/** @type {string} */ name) =>
    form.getAll(name).length > 1 ? form.getAll(name) : (form.get(name) ?? "");
  return {
    ...draft,
    id: `${draft.at} ${draft.id}`,
    released: undefined,
    url,
    round: Number(url.split("/").at(-2)),
    mode: form.get("mode") ?? draft.mode,
    number: Number(answered.get("number") ?? form.get("number")),
    seen: Number(answered.get("revision") ?? form.get("revision")),
    fields: Object.fromEntries(names.map((name) => [name, values(name)])),
  };
}

/** @param {Store | null} store @param {string} match @param {Shelf<Parcel>} parcels @param {Shelf<Draft>} drafts */
export function convertReleased(store, match, parcels, drafts) {
  for (const key of keysOf(store)) {
    const [, url, sheet, round, slot, mode] = key.match(KEY) ?? [];
    const old = sheet === match && parsed(store?.getItem(key));
    if (!old?.editor) continue;
    const { state } = old.editor;
    const place = { round: Number(round), slot };
    /** @type {Draft} */
    const draft = {
      ...place,
      id: placeOf(place),
      at: old.at,
      url,
      number: Number(old.number),
      seen: Number(old.revision),
      title: old.title,
      mode,
      fields: state ? tapped(state, mode) : {},
      // Only the round page can name a form's values, which were kept in order, or the button that was pressed.
      released: !state ? { values: old.editor } : state.feat ? {} : undefined,
    };
    // One entry could have a draft in each mode. The latest is the one that the player meant.
    const isOutdated = (drafts.get(draft.id)?.at ?? 0) > draft.at;
    const kept = old.unsent ? parcels.put(unsent(old.unsent, draft)) : isOutdated || drafts.put(draft);
    if (kept) store?.removeItem(key);
  }
}
