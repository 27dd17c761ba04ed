// What this phone keeps for one match: drafts, and entries on their way. Each record has a key of its own, so
// that two tabs never overwrite each other's.

/** @import { Draft, Parcel } from "./outbox.js" */

const VERSION = 2;
export const PREFIX = "scorekeeper ";

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Store */

/** @param {Store | null} store @returns {string[]} */
export const keysOf = (store) => Array.from({ length: store?.length ?? 0 }, (_, i) => store?.key(i) ?? "");

/** @param {string | null | undefined} text @returns {any} */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @returns {Store | null} null where the browser forbids storage */
export function phoneStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @template {{ id: string, at: number }} T */
export class Shelf {
  /** @param {Store | null} store @param {"draft" | "outbox"} name @param {string} match the sheet's path */
  constructor(store, name, match) {
    this.store = store;
    this.prefix = `${PREFIX}${name} ${match} `;
    /** What storage would not take lasts as long as the page. @type {Map<string, T>} */
    this.unstored = new Map();
  }

  /** A record of another version is left for the code that wrote it. @param {string} id @returns {T | null} */
  get(id) {
    const stored = parsed(this.store?.getItem(this.prefix + id));
    return this.unstored.get(id) ?? (stored?.version === VERSION ? stored : null);
  }

  /** Oldest first. @returns {T[]} */
  all() {
    const stored = keysOf(this.store).filter((key) => key.startsWith(this.prefix));
    const ids = new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.unstored.keys()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => a.at - b.at);
  }

  /** @param {T} record @returns {boolean} whether it will outlast the page */
  put(record) {
    this.unstored.set(record.id, record);
    try {
      this.store?.setItem(this.prefix + record.id, JSON.stringify({ ...record, version: VERSION }));
      return !!this.store && this.unstored.delete(record.id);
    } catch {
      return false;
    }
  }

  /** @param {string} id */
  remove(id) {
    this.unstored.delete(id);
    this.store?.removeItem(this.prefix + id);
  }
}

/** For the match that the page belongs to. */
export function openShelves() {
  const match = document.documentElement.dataset.match ?? "";
  const store = phoneStorage();
  /** @type {Shelf<Parcel>} */
  const parcels = new Shelf(store, "outbox", match);
  /** @type {Shelf<Draft>} */
  const drafts = new Shelf(store, "draft", match);
  return { store, match, parcels, drafts };
}
