// Saved entries on their way to the server: one at a time, in order, until each has an answer.
// Sending twice is harmless, because a repeat saves nothing new.

/** @import { Shelf } from "./shelf.js" */

/**
 * @typedef {Record<string, string | string[]>} Fields a form's fields
 *
 * @typedef {object} Draft an entry as it stands on this phone
 * @property {string} id
 * @property {number} at
 * @property {string} url of its page, which also takes it
 * @property {number} round the round's id
 * @property {number} number the round's number, as the page showed it
 * @property {string} slot
 * @property {number} seen the match's revision, as the page showed it
 * @property {string} title
 * @property {string} mode
 * @property {Fields} fields what is sent
 * @property {any} [editing] what the round page needs to go on with it
 * @property {{ values?: (string | boolean)[] }} [released] from the first release, and not yet wholly converted
 *
 * @typedef {object} Answer what the server says to a save
 * @property {"saved" | "refused" | "clash" | "later"} outcome
 * @property {number} [revision] that holds the entry
 * @property {string} [done] what was saved, in a few words
 * @property {string} [message]
 * @property {any} [preview] why the rules refuse it
 * @property {string} [conflict] both versions, as markup
 * @property {Pick<Draft, "url" | "round" | "number" | "seen"> | null} [insist] where it can be saved all the same
 * @property {number} [as_of] the match's revision when it clashed
 * @property {boolean} [isOld] the match has changed since, so the server is to be asked again
 * @property {any} [match] as it stands now
 *
 * @typedef {object} Sending
 * @property {number | null} [points] if Python has said what it is worth
 * @property {boolean} [ahead] its round was not yet on the sheet
 * @property {Answer} [held] a refusal or a clash, which the player must settle
 *
 * @typedef {Draft & Sending} Parcel
 */

/** @param {{ round: number, slot: string }} place */
export const placeOf = ({ round, slot }) => `${round} ${slot}`;

/** @param {Pick<Draft, "mode" | "number" | "seen" | "fields">} draft */
export function formOf({ mode, number, seen, fields }) {
  const form = new URLSearchParams({ mode, number: `${number}`, revision: `${seen}` });
  for (const [name, value] of Object.entries(fields)) for (const each of [value].flat()) form.append(name, each);
  return form;
}

export class Outbox {
  /**
   * @param {Shelf<Parcel>} parcels
   * @param {Shelf<Draft>} drafts
   * @param {(parcel: Parcel) => Promise<Answer | null>} post gives null if the server is away
   * @param {(parcel: Parcel, answer: Answer) => void} onAnswer
   */
  constructor(parcels, drafts, post, onAnswer) {
    this.parcels = parcels;
    this.drafts = drafts;
    this.post = post;
    this.onAnswer = onAnswer;
    this.sending = false;
  }

  /** @param {Omit<Parcel, "id" | "at">} entry */
  add(entry) {
    const all = this.parcels.all();
    const at = Math.max(Date.now(), ...all.map((parcel) => parcel.at + 1)); // A clock can be set back.
    this.parcels.put({ ...entry, held: undefined, at, id: `${at} ${placeOf(entry)}` });
    for (const parcel of all) if (parcel.held && placeOf(parcel) === placeOf(entry)) this.parcels.remove(parcel.id);
    this.drafts.remove(placeOf(entry));
  }

  /** Forgets the draft of an entry, and any version of it that is held. @param {{ round: number, slot: string }} place */
  discard(place) {
    for (const parcel of this.parcels.all()) {
      if (parcel.held && placeOf(parcel) === placeOf(place)) this.parcels.remove(parcel.id);
    }
    this.drafts.remove(placeOf(place));
  }

  /** A clash may have passed or changed with the match. It stays held until the new answer, and is sent as it was,
   * so it overwrites nothing unseen. One that is being mended waits for Save. @param {number} revision */
  askAgain(revision) {
    for (const { held, ...parcel } of this.parcels.all()) {
      if (held?.conflict && (held.as_of ?? 0) < revision && !this.drafts.get(placeOf(parcel)))
        this.parcels.put({ ...parcel, held: { ...held, isOld: true } });
    }
  }

  /** A held entry stops only those of later rounds, which may not exist until it is in. */
  next() {
    const all = this.parcels.all();
    const isBehind = (/** @type {Parcel} */ parcel) => all.some((other) => other.held && other.number < parcel.number);
    const ready = all.filter((parcel) => (!parcel.held || parcel.held.isOld) && !(parcel.ahead && isBehind(parcel)));
    // A mended entry is the newest, but its round still comes first.
    return ready.find((parcel) => !parcel.ahead || ready.every((other) => other.number >= parcel.number));
  }

  /** Sends what it can. Call it again when the server may be back. */
  async deliver() {
    if (this.sending) return;
    this.sending = true;
    try {
      for (let parcel = this.next(); parcel; parcel = this.next()) {
        const answer = await this.post(parcel);
        if (!answer) return;
        if (answer.outcome !== "later") this.settle(parcel, answer);
        this.onAnswer(parcel, answer);
        if (answer.outcome === "later") return;
      }
    } finally {
      this.sending = false;
    }
  }

  /** @param {Parcel} parcel @param {Answer} answer */
  settle(parcel, answer) {
    if (!this.parcels.get(parcel.id)) return; // Another tab has dealt with it.
    const newer = this.parcels.all().filter((other) => other.id !== parcel.id && placeOf(other) === placeOf(parcel));
    if (answer.outcome !== "saved" && !newer.length) {
      this.parcels.put({ ...parcel, held: { ...answer, match: undefined } });
      return;
    }
    // A correction of this phone's own entry has seen that entry, and must not clash with it.
    const draft = this.drafts.get(placeOf(parcel));
    const seen = (/** @type {Draft} */ later) => Math.max(later.seen, answer.revision ?? 0);
    for (const other of newer) this.parcels.put({ ...other, seen: seen(other) });
    if (draft) this.drafts.put({ ...draft, seen: seen(draft) });
    this.parcels.remove(parcel.id);
  }
}
