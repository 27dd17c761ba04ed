// What is typed in the grid stays on this phone until it is saved, with the revision that it was typed over.
import { PREFIX, parsed, phoneStorage } from "../match/shelf.js";

/** @import { Place } from "./cursor.js" */

const VERSION = 1;

/**
 * @typedef {{ version: number, at: number, title: string, since: string, rows: number,
 *   texts: Record<string, string>, cursor: Place }} Draft
 */

/** @param {HTMLInputElement} box */
const isChanged = (box) => box.value.trim() !== (box.dataset.saved ?? "");

export class GridDraft {
  /** @param {HTMLFormElement} form @param {HTMLInputElement[]} boxes */
  constructor(form, boxes) {
    this.boxes = boxes;
    this.since = /** @type {HTMLInputElement} */ (form.elements.namedItem("typed_since"));
    this.rows = form.querySelectorAll("tbody tr").length;
    this.store = phoneStorage();
    this.key = `${PREFIX}grid ${location.pathname}`;
  }

  /** @returns {Draft | null} */
  stored() {
    const draft = parsed(this.store?.getItem(this.key));
    return draft?.version === VERSION ? draft : null;
  }

  /** @param {Draft} draft @returns {boolean} whether it changed any box */
  restore(draft) {
    for (const box of this.boxes) box.value = draft.texts[box.name] ?? box.value;
    if (this.hasChanges()) this.since.value = draft.since;
    return this.hasChanges();
  }

  hasChanges() {
    return this.boxes.some(isChanged);
  }

  /** @param {Place} cursor */
  keep(cursor) {
    for (const box of this.boxes) box.classList.toggle("changed", isChanged(box));
    const changed = this.boxes.filter(isChanged);
    if (!changed.length) return this.forget();
    const texts = Object.fromEntries(changed.map((box) => [box.name, box.value]));
    const [title = ""] = document.title.split(" · ");
    /** @type {Draft} */
    const draft = { version: VERSION, at: Date.now(), title, since: this.since.value, rows: this.rows, texts, cursor };
    try {
      this.store?.setItem(this.key, JSON.stringify(draft));
    } catch {
      // Storage is full, and the page still has it.
    }
  }

  discard() {
    for (const box of this.boxes) box.value = box.dataset.saved ?? "";
  }

  forget() {
    this.store?.removeItem(this.key);
  }
}
