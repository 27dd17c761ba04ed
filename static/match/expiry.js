// A draft that nobody came back to goes after a month.
import { keysOf, parsed, PREFIX } from "./shelf.js";

/** @import { Store } from "./shelf.js" */

const KEEP_DRAFTS = 30 * 24 * 60 * 60 * 1000;

/** Of every match. What was saved but not yet delivered never expires. @param {Store | null} store */
export function dropOldDrafts(store, now = Date.now()) {
  for (const key of keysOf(store).filter((each) => each.startsWith(`${PREFIX}draft `))) {
    if (now - parsed(store?.getItem(key))?.at > KEEP_DRAFTS) store?.removeItem(key);
  }
}
