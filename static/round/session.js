// Where this phone is in the round, and where it goes next. It knows nothing of the page that shows it.
import { placeOf } from "../match/outbox.js";
import { nextTurn, ownMissing, standingsOf, turnsOf } from "./board.js";
import { begin, entryOf, gist, PLAIN_SCORE, switchTo, wayOf } from "./editing.js";

/** @import { Entry, Game } from "../keypads/types.js" */
/** @import { Answer, Draft, Fields, Outbox, Parcel } from "../match/outbox.js" */
/** @import { TurnNow } from "./board.js" */
/** @import { Editing, Setting } from "./editing.js" */
/** @import { Match, Page, Round } from "./types.js" */

/**
 * @typedef {object} Open the entry on the screen
 * @property {string} slot
 * @property {number} number of its round, when the player began
 * @property {number} seen the revision whose version of it the player has seen
 * @property {Editing} editing
 * @property {string} untouched its contents when it was opened
 * @property {boolean} wasEmpty so it is the next to enter, and no correction
 * @property {boolean} wasMissing so the round was waiting for it
 * @property {boolean} [awaitsKeypad] it was asked for, and must wait until Python has read what was typed
 *
 * @typedef {{ text: string, look: string, canDiscard?: boolean }} Notice
 */

const UNDO_KEPT = 12;

/** @param {Editing} editing */
const contents = (editing) => `${editing.said ?? ""}${gist(editing.fields)}`;

export class Session {
  /** @param {Page} page @param {Game} game @param {Outbox} outbox */
  constructor(page, game, outbox) {
    this.page = page;
    this.game = game;
    this.outbox = outbox;
    this.match = page.match;
    this.round = /** @type {Round} */ (this.roundWith(page.start.round));
    /** Null between entries. @type {Open | null} */
    this.open = null;
    /** @type {Notice | null} */
    this.notice = null;
    /** Between entries, a phone that follows one player waits here. Any other goes back to the sheet. */
    this.staysOn = false;
    /** The page to go to: "" for the sheet. @type {string | null} */
    this.exit = null;
  }

  /** @param {number} id */
  roundWith(id) {
    return this.match.rounds.find((round) => round.id === id);
  }

  turns(round = this.round) {
    return turnsOf(this.game, this.match, round, this.outbox.parcels.all());
  }

  standings() {
    return standingsOf(this.game, this.match, this.round, this.outbox.parcels.all());
  }

  /** Also of someone who has left the table meanwhile. @param {string} slot @returns {TurnNow} */
  turn(slot) {
    const own = this.outbox.parcels.all().filter((parcel) => parcel.round === this.round.id && parcel.slot === slot);
    const absent = {
      saved: undefined,
      parcel: own.at(-1),
      entry: null,
      points: null,
      isCovered: false,
      isMissing: false,
    };
    return this.turns().find((turn) => turn.slot === slot) ?? { ...this.match.turns[slot], ...absent };
  }

  /** @param {string} slot @returns {Setting} */
  setting(slot) {
    const { deck, words, kinds } = this.page;
    return {
      game: this.game,
      kit: { deck, words, facts: this.round.facts },
      ways: kinds[this.match.turns[slot].kind].ways,
    };
  }

  get isTouched() {
    return !!this.open && contents(this.open.editing) !== this.open.untouched;
  }

  /** What another phone has saved in the open entry's place, unseen. */
  get news() {
    const { open } = this;
    const turn = open && this.turn(open.slot);
    if (!turn || turn.parcel) return undefined;
    const saved = [turn.saved, this.round.saved[`${PLAIN_SCORE}-${turn.side}`]];
    return saved.find((each) => each && each.revision > open.seen);
  }

  /** @param {Setting} setting @param {Pick<Entry, "mode" | "fields"> | null} entry @returns {Editing} */
  editingOf(setting, entry) {
    const { preferred } = this.page.kinds[setting.ways[0].kind];
    const said = setting.ways.find((way) => way.is_button && entry?.fields[way.fields[0].name]);
    const blank = begin(setting, preferred, this.page.typed, {});
    if (said) return { ...blank, said: said.mode };
    return entry && !entry.fields.nothing && gist(entry.fields)
      ? begin(setting, entry.mode, this.page.typed, entry.fields)
      : blank;
  }

  /** Opens a turn as this phone last had it: its draft, what is on its way, or what is saved.
   * @param {Round} round @param {string} slot */
  openTurn(round, slot) {
    this.round = round;
    this.notice = null;
    const [turn, setting] = [this.turn(slot), this.setting(slot)];
    const draft = this.outbox.drafts.get(placeOf({ round: round.id, slot }));
    const own = draft ?? turn.parcel;
    const shown = this.editingOf(setting, turn.entry);
    this.open = {
      slot,
      number: own?.number ?? round.number,
      seen: own?.seen ?? this.match.revision,
      editing: own?.editing?.mode ? own.editing : own ? this.editingOf(setting, own) : shown,
      untouched: contents(shown),
      wasEmpty: !turn.saved || (!!own && own.seen < turn.saved.revision),
      wasMissing: turn.isMissing,
    };
    if (draft) this.notice = { text: this.page.words.draft, look: "", canDiscard: true };
  }

  /** Opens the turn that the page's address names. */
  start() {
    const { slot, mode, fields, expects_empty: expectsEmpty } = this.page.start;
    this.openTurn(this.round, slot);
    const open = /** @type {Open} */ (this.open);
    const setting = this.setting(slot);
    if (fields && !this.isTouched) {
      this.change(begin(setting, mode ?? "", this.page.typed, fields));
    } else if (mode && mode !== open.editing.mode && !wayOf(setting, mode).is_button) {
      const wasTouched = this.isTouched;
      open.editing = switchTo(setting, open.editing, mode, this.page.typed);
      if (!wasTouched) open.untouched = contents(open.editing);
    }
    // Someone who expects an empty entry would tap their cards on top of the saved ones.
    if (expectsEmpty && !this.isTouched && !this.turn(slot).parcel) Object.assign(open, { wasEmpty: true, seen: 0 });
    this.outbox.askAgain(this.match.revision);
    this.review();
  }

  /** @param {Open} open @returns {Omit<Draft, "id" | "at">} */
  draftOf({ slot, number, seen, editing }) {
    const { mode, fields } = entryOf(this.setting(slot), editing);
    const title = `${this.match.turns[slot].title} · ${this.round.name}`;
    const kept = { ...editing, past: editing.past.slice(-UNDO_KEPT) };
    return {
      url: `${this.round.url}/${slot}`,
      round: this.round.id,
      number,
      slot,
      seen,
      title,
      mode,
      fields,
      editing: kept,
    };
  }

  /** @param {Editing} editing */
  change(editing) {
    if (!this.open) return;
    this.open.editing = editing;
    this.notice = null;
    const draft = this.draftOf(this.open);
    if (this.isTouched) this.outbox.drafts.put({ ...draft, id: placeOf(draft), at: Date.now() });
    else this.outbox.drafts.remove(placeOf(draft));
  }

  /** Puts the open entry in the outbox, with any changes, and moves on at once. @param {Partial<Parcel>} changes */
  save(changes = {}) {
    if (!this.open) return;
    const parcel = { ...this.draftOf(this.open), ahead: this.round.standing === "ahead", ...changes };
    if (changes.fields) parcel.editing = undefined;
    const turn = this.match.turns[parcel.slot];
    const replaced = turn.kind === PLAIN_SCORE ? this.turns().filter(({ side }) => side === turn.side) : [this.open];
    this.outbox.add(parcel);
    for (const { slot } of replaced) this.outbox.discard({ round: this.round.id, slot });
    this.round = this.roundWith(parcel.round) ?? this.round;
    this.moveOn();
  }

  /** Gives up this phone's version of the open entry. */
  discard() {
    if (!this.open) return;
    this.outbox.discard({ round: this.round.id, slot: this.open.slot });
    const isOver = this.round.standing === "gone" || (this.open.wasEmpty && !this.turn(this.open.slot).isMissing);
    if (isOver) this.moveOn();
    else this.openTurn(this.round, this.open.slot);
  }

  moveOn() {
    if (!this.open) return;
    const after = this.match.turns[this.open.slot];
    const next = this.round.standing === "gone" ? undefined : nextTurn(this.round, this.turns(), after);
    this.rest(!after.is_foreign && this.open.wasEmpty);
    if (next) this.openTurn(this.round, next.slot);
    else this.review();
  }

  /** @param {boolean} staysOn */
  rest(staysOn) {
    this.open = this.notice = null;
    this.staysOn = staysOn;
  }

  /** The first entry that is still to make, from the present round on. */
  upcoming() {
    for (const round of this.match.rounds) {
      if (round.standing === "gone" || round.number < (this.match.current ?? Infinity)) continue;
      const turns = this.turns(round);
      const [turn] = this.staysOn ? ownMissing(round, turns) : turns.filter(({ isMissing }) => isMissing);
      if (turn) return { round, turn };
    }
    return null;
  }

  /** @param {Parcel} parcel */
  openHeld(parcel) {
    const round = this.roundWith(parcel.round);
    if (!this.match.turns[parcel.slot]) this.exit = "";
    else if (round) this.openTurn(round, parcel.slot);
    else this.exit = parcel.url;
  }

  /** @param {Match} match */
  update(match) {
    if (match.run === this.match.run && match.revision < this.match.revision) return; // A slow reply.
    const hasMovedOn = (match.current ?? 0) > (this.match.current ?? 0);
    const round = match.rounds.find(({ id }) => id === this.round.id);
    // The answer to a save may lack the round on the screen. The next poll brings it.
    this.match = { ...match, tag: round ? match.tag : "", turns: { ...this.match.turns, ...match.turns } };
    this.round = round ?? this.round;
    this.outbox.askAgain(match.revision);
    const isLongOver = hasMovedOn && this.round.number < (match.current ?? 0) - 1;
    if (isLongOver && this.open?.wasEmpty && !this.match.turns[this.open.slot].is_foreign) this.rest(true);
    this.review();
  }

  /** @param {Parcel} parcel @param {Answer} answer */
  answered(parcel, answer) {
    const { open } = this;
    const isOpen = () => this.open?.slot === parcel.slot && this.round.id === parcel.round;
    const isSaved = answer.outcome === "saved";
    if (open && isOpen()) open.seen = Math.max(open.seen, answer.revision ?? 0);
    if (isOpen() && !isSaved && answer.outcome !== "later") this.openTurn(this.round, parcel.slot);
    if (answer.match) this.update(answer.match);
    else this.review();
    // A held entry that went in after all is done with, as if Save had just been tapped.
    if (isSaved && parcel.held && isOpen() && !this.outbox.drafts.get(placeOf(parcel))) {
      Object.assign(this.open ?? {}, { wasEmpty: open?.wasEmpty });
      this.moveOn();
    }
    if (answer.done && !this.isTouched && !this.notice?.look.includes("warning"))
      this.notice = { text: answer.done, look: "good" };
  }

  /** Acts on how things stand now. Whatever the player has tapped in stays as it is. */
  review() {
    const { open } = this;
    if (!open) return this.reviewAtRest();
    const turn = this.turn(open.slot);
    if (turn.parcel) return;
    const mine = entryOf(this.setting(open.slot), open.editing);
    if (this.isTouched && !(turn.saved?.mode === mine.mode && gist(turn.saved.fields) === gist(mine.fields))) return;
    this.giveWay(open, turn);
  }

  /** For an open entry that is untouched, or says the same as what is saved. @param {Open} open @param {TurnNow} turn */
  giveWay(open, turn) {
    const { news } = this;
    const hasChanged =
      this.isTouched || open.untouched !== contents(this.editingOf(this.setting(open.slot), turn.entry));
    const isOver = this.round.standing === "gone" || !this.turns().some(({ slot }) => slot === open.slot);
    this.outbox.drafts.remove(placeOf({ round: this.round.id, slot: open.slot }));
    if (isOver || (open.wasEmpty && news) || (open.wasMissing && !turn.isMissing)) this.moveOn();
    else if (news || this.isTouched || (hasChanged && !turn.saved)) this.openTurn(this.round, open.slot);
    else Object.assign(open, { seen: this.match.revision, number: this.round.number });
    if (news) this.notice = { text: news.receipt, look: "warning" };
  }

  reviewAtRest() {
    const parcels = this.outbox.parcels.all();
    const held = parcels.find((parcel) => parcel.held);
    const present = this.match.rounds.find((round) => round.number === this.match.current && round.standing !== "gone");
    if (held) return this.openHeld(held);
    if (this.staysOn && present) {
      const [turn] = ownMissing(present, this.turns(present));
      if (turn) this.openTurn(present, turn.slot);
      else if (present.number > this.round.number || this.round.standing === "gone") this.round = present;
    } else if (!parcels.length) this.exit = "";
  }
}
