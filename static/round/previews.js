// Asks Python what it makes of the entry on the screen. One question is out at a time, and it is always about the
// latest taps, so that a slow link holds nothing up and a slow reply never shows.
import { AS_JSON, ask, jsonOf } from "../match/requests.js";

/** @import { MeldRead, Note } from "./types.js" */

const PAUSE = 1500; // after which a problem that more taps could mend is worth a mention

/** @template {{ melds: MeldRead[], notes: Note[] }} Reply */
export class Previews {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /** @type {{ url: string, melds: string[] } | null} */
    this.wanted = null;
    /** @type {{ url: string, reply: Reply } | null} */
    this.latest = null;
    /** What was last said of each meld, so that captions do not flicker.
     * @type {Map<string, { read: MeldRead, notes: Note[] }>} */
    this.melds = new Map();
    /** @type {"typing" | "paused" | "none"} */
    this.patience = "typing";
    this.isBusy = false;
    this.asksAgain = false;
    this.timer = 0;
    this.pauseTimer = 0;
  }

  /** Python's reply about exactly what is on the screen, if it has come. */
  get current() {
    return this.latest && this.latest.url === this.wanted?.url ? this.latest.reply : null;
  }

  /**
   * @param {string | null} url
   * @param {string[]} melds in the order sent
   * @param {number | null} delay before asking, or null if there is no need to ask yet
   */
  want(url, melds = [], delay = 0) {
    if (url === (this.wanted?.url ?? null)) return;
    this.wanted = url === null ? null : { url, melds };
    this.patience = "typing";
    clearTimeout(this.timer);
    clearTimeout(this.pauseTimer);
    // After the next frame, which shows the tap.
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => this.ask()));
    if (delay !== null) this.timer = setTimeout(afterFrame, delay);
    this.pauseTimer = setTimeout(() => {
      if (this.patience === "typing") this.patience = "paused";
      if (delay !== null || this.current) this.onChange();
    }, PAUSE);
  }

  /** Also for when the same entry may have another answer, as after another phone's save. */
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

  /** @param {{ url: string, melds: string[] }} about @param {Reply} reply */
  keep({ url, melds }, reply) {
    this.latest = { url, reply };
    melds.forEach((meld, i) => {
      this.melds.set(meld, { read: reply.melds[i], notes: reply.notes.filter((note) => note.meld === i) });
    });
  }

  /** Whether a problem should be told yet. @param {Note} note @param {boolean} isInProgress its cards are open */
  isDue(note, isInProgress = true) {
    if (!note.unfinished || !isInProgress || this.patience === "none") return true;
    return this.patience === "paused" && !note.is_obvious && note.meld === null;
  }
}
