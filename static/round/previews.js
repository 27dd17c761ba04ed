// Asks the server for a preview of the entry on the screen: its score, its melds and its problems. Only one request is
// out at a time, so a slow network builds no queue, and a reply about earlier taps never counts as current.
import { AS_JSON, ask, jsonOf } from "../core/requests.js";

/** @import { MeldRead, Note } from "./types.js" */

const PAUSE = 1500; // ms without a change, after which the player is taken to have stopped tapping

/** @template {{ melds: MeldRead[], notes: Note[] }} Reply */
export class Previews {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** The request for what is on the screen. @type {{ url: string, melds: string[] } | null} */
    this.wanted = null;
    /** The last reply, which may be about earlier taps. @type {{ url: string, reply: Reply } | null} */
    this.latest = null;
    /** The last reply about each meld, by its notation, so that its caption stays while a new reply is awaited.
     * @type {Map<string, { read: MeldRead, notes: Note[] }>} */
    this.melds = new Map();
    /** How far problems are still held back: see `isDue`. @type {"typing" | "paused" | "none"} */
    this.patience = "typing";
    this.isBusy = false;
    this.asksAgain = false;
    this.timer = 0;
    this.pauseTimer = 0;
  }

  /** Gives the reply about exactly what is on the screen, or null if it has not come. */
  get current() {
    return this.latest && this.latest.url === this.wanted?.url ? this.latest.reply : null;
  }

  /**
   * Sets the preview that the screen needs, and schedules its request. A null `url` means that it needs none.
   * @param {string | null} url
   * @param {string[]} melds the notation of each meld, in the order sent
   * @param {number | null} delay ms before asking, or null if there is no need to ask yet
   */
  want(url, melds = [], delay = 0) {
    if (url === (this.wanted?.url ?? null)) return;
    this.wanted = url === null ? null : { url, melds };
    this.patience = "typing";
    clearTimeout(this.timer);
    clearTimeout(this.pauseTimer);
    // Wait for the next frame, so that the request does not delay drawing the tap.
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => this.ask()));
    if (delay !== null) this.timer = setTimeout(afterFrame, delay);
    this.pauseTimer = setTimeout(() => {
      if (this.patience === "typing") this.patience = "paused";
      if (delay !== null || this.current) this.onChange();
    }, PAUSE);
  }

  /** Stops holding back the problems that more taps could fix, as when the player has tapped Save. */
  showAllProblems() {
    this.patience = "none";
    if (!this.current) this.ask();
  }

  /**
   * Requests the preview now, or after the request that is out. Call it too when the answer may have changed, as after
   * another phone's save.
   */
  async ask() {
    const { wanted } = this;
    this.asksAgain = this.isBusy;
    if (!wanted || this.isBusy) return;
    this.isBusy = true;
    const reply = jsonOf(await ask(wanted.url, { headers: AS_JSON }));
    this.isBusy = false;
    if (reply?.notes) this.keep(wanted, reply);
    if (this.asksAgain) this.ask();
    this.onChange();
  }

  /** Stores a reply. @param {{ url: string, melds: string[] }} about @param {Reply} reply */
  keep({ url, melds }, reply) {
    this.latest = { url, reply };
    melds.forEach((meld, i) => {
      this.melds.set(meld, { read: reply.melds[i], notes: reply.notes.filter((note) => note.meld === i) });
    });
  }

  /**
   * Tells whether to show a problem yet. One that more taps could fix waits for Save, or until the player leaves those
   * cards. A pause is enough if it is not obvious and is about no single meld.
   * @param {Note} note @param {boolean} isInProgress the player is still on those cards
   */
  isDue(note, isInProgress = true) {
    if (!note.unfinished || !isInProgress || this.patience === "none") return true;
    return this.patience === "paused" && !note.is_obvious && note.meld === null;
  }
}
