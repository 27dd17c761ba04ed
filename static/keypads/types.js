// What a keypad is, and what a game's script supplies. All of it is pure: no page, no storage, no server.

/** @import { Fields } from "../match/outbox.js" */

/**
 * @typedef {object} Deck
 * @property {string[]} ranks as notation, in the order of the keys, with the joker last
 * @property {string[]} suits
 * @property {Record<string, string>} faces what each rank shows
 * @property {Record<string, string>} names of ranks and suits, as they are said
 *
 * @typedef {object} Facts Python's figures for one round
 * @property {Record<string, number>} values of each rank
 * @property {string[]} wild ranks
 * @property {string[]} barred modes that the round does not offer
 * @property {any} own what the game's keypad.py adds
 *
 * @typedef {{ deck: Deck, words: Record<string, string>, facts: Facts }} Kit
 *
 * @typedef {object} Way one way to fill a slot
 * @property {string} kind of slot
 * @property {string} mode
 * @property {string} label
 * @property {string} prompt
 * @property {{ name: string, kind: string, label: string }[]} fields
 * @property {boolean} is_button saying so is the whole entry
 * @property {boolean} has_key beside Save; other ways are behind one control
 *
 * @typedef {{ kind: string, mode: string, fields: Fields }} Entry
 *
 * @typedef {object} Key
 * @property {string} key what `press` gets: a name, and perhaps a value after a space
 * @property {string} label
 * @property {string} [name] for screen readers, in place of the label
 * @property {string} [said] for screen readers, after the label
 * @property {string} [note] under the label
 * @property {string} [look] classes
 * @property {string} [press] what a keyboard may press for it, with spaces between
 * @property {boolean} [disabled]
 * @property {boolean} [pressed]
 * @property {boolean} [repeats] two quick taps mean two
 *
 * @typedef {{ columns?: number, keys: Key[] }} Row
 *
 * @typedef {object} Group cards that lie together
 * @property {string[]} cards
 * @property {string} label
 * @property {boolean} isMeld
 * @property {string | null} opener the key that opens it, or null if it is open
 * @property {number[]} [marks] the cards that the next key is about
 * @property {Key[]} [tools]
 *
 * @typedef {{ groups?: Group[], terms?: string[], counters?: { name: string, label: string, count: number }[] }} Felt
 */

/**
 * @template State
 * @typedef {object} Pad
 * @property {(fields: Fields) => State} start
 * @property {(state: State, name: string, value: string) => State} press
 * @property {(state: State) => Fields} fields
 * @property {(state: State) => Row[]} keys
 * @property {(state: State) => Felt} felt
 * @property {(state: State) => string} prompt what the next tap means
 * @property {(state: State) => boolean} [isAsking] nothing else may happen until the question is answered
 */

/**
 * @typedef {Entry & { side: number | null, points: number | null }} Scored
 *
 * @typedef {object} Game Sums are provisional, and null where only Python can tell.
 * @property {(way: Way, kit: Kit) => Pad<any> | null} pad null for the plain form
 * @property {(entry: Entry, facts: Facts) => number | null} points
 * @property {(entries: Scored[], side: number, total: number, facts: Facts) => number | null} [beyond]
 *   a side's points beyond those of its own entries
 * @property {(entries: Entry[]) => string[]} [excused] slots that may be left out
 * @property {(entry: Entry, facts: Facts) => boolean} [isFeat]
 * @property {(fields: Fields, from: string, to: string) => Fields} [carry] the cards, from one mode to another
 * @property {(fields: Fields, before: Fields, facts: Facts) => Fields} [amend] a plain form, after each change
 */

export {};
