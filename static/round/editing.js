// One entry being made: its way, its fields, and its keypad's state. Each function gives a new Editing.
import { cardsOf, isCard, meldsOf } from "../keypads/cards.js";
import { evaluate, totalPad } from "../keypads/total.js";

/** @import { Entry, Game, Kit, Way } from "../keypads/types.js" */
/** @import { Fields } from "../match/outbox.js" */

/**
 * @typedef {{ game: Game, kit: Kit, ways: Way[] }} Setting
 *
 * @typedef {object} Editing
 * @property {string} mode
 * @property {boolean} typed
 * @property {Fields} fields of every way that was used, so that cards survive a change of way. A name that
 *   starts with _ is a game's own reminder, and no part of the entry.
 * @property {string | null} said the mode of a way that is just a button, while it is pressed
 * @property {any} state the keypad's, or null for a plain form
 * @property {any[]} past states, for Undo
 */

export const PLAIN_SCORE = "score";
const UNDO_DEPTH = 100;

/** @param {Setting} setting @param {string | null} mode */
export const wayOf = ({ ways }, mode) => ways.find((way) => way.mode === mode) ?? ways[0];

/** @param {Setting} setting @param {string} mode */
export function padOf(setting, mode) {
  const way = wayOf(setting, mode);
  return way.kind === PLAIN_SCORE ? totalPad(way, setting.kit) : setting.game.pad(way, setting.kit);
}

/** @param {Setting} setting @param {Way} way @param {Fields} fields */
function fitsKeypad({ kit }, way, fields) {
  return way.fields.every(({ name, kind }) => {
    if (kind === "cards" || kind === "melds") return cardsOf(fields[name]).every((card) => isCard(card, kit.deck));
    return !fields[name] || (kind === "count" ? /^\d+$/.test(`${fields[name]}`) : evaluate(fields[name]) !== null);
  });
}

/**
 * Text that a keypad cannot show stays typed.
 * @param {Setting} setting @param {string} mode @param {boolean} typed @param {Fields} fields @returns {Editing}
 */
export function begin(setting, mode, typed, fields) {
  const way = wayOf(setting, mode);
  const pad = !typed && fitsKeypad(setting, way, fields) && padOf(setting, way.mode);
  return { mode: way.mode, typed: !pad, fields, said: null, state: pad ? pad.start(fields) : null, past: [] };
}

/** @param {Setting} setting @param {Editing} editing @param {string} key @returns {Editing} */
export function press(setting, editing, key) {
  const pad = padOf(setting, editing.mode);
  const [name, value] = key.split(" ");
  if (!pad || (name === "undo" && (editing.said || !editing.past.length))) return { ...editing, said: null };
  const state = name === "undo" ? editing.past.at(-1) : pad.press(editing.state, name, value);
  const past = name === "undo" ? editing.past.slice(0, -1) : [...editing.past.slice(1 - UNDO_DEPTH), editing.state];
  return { ...editing, said: null, state, past, fields: { ...editing.fields, ...pad.fields(state) } };
}

/** @param {Setting} setting @param {Editing} editing @param {Fields} typed @returns {Editing} */
export function type({ game, kit }, editing, typed) {
  const fields = game.amend?.(typed, editing.fields, kit.facts) ?? typed;
  return { ...editing, said: null, fields: { ...editing.fields, ...fields } };
}

/** @param {Setting} setting @param {Editing} editing @param {string} mode @param {boolean} typed @returns {Editing} */
export function switchTo(setting, editing, mode, typed) {
  if (wayOf(setting, mode).is_button) return { ...editing, said: editing.said === mode ? null : mode };
  return begin(setting, mode, typed, setting.game.carry?.(editing.fields, editing.mode, mode) ?? editing.fields);
}

/** What Save sends. @param {Setting} setting @param {Editing} editing @returns {Entry} */
export function entryOf(setting, editing) {
  const { kind, mode, fields, is_button } = wayOf(setting, editing.said ?? editing.mode);
  const values = fields.map(({ name }) => [name, is_button ? "1" : (editing.fields[name] ?? "")]);
  return { kind, mode, fields: Object.fromEntries(values) };
}

/** @param {Setting} setting @param {Editing} editing */
export const isAsking = (setting, editing) =>
  !editing.typed && !!padOf(setting, editing.mode)?.isAsking?.(editing.state);

/** Fields as text that is equal for equal cards, in whatever order they were tapped. @param {Fields} fields */
export function gist(fields) {
  const words = (/** @type {string | string[]} */ value) =>
    Array.isArray(value)
      ? [...value].sort()
      : meldsOf(value)
          .map((line) => line.sort().join(" "))
          .sort();
  const filled = Object.entries(fields).filter(([name, value]) => name[0] !== "_" && words(value).length);
  return filled
    .map(([name, value]) => `${name}=${words(value)}`)
    .sort()
    .join("&");
}

/** @param {Game} game @param {Entry} entry @param {Kit["facts"]} facts */
export function pointsOf(game, entry, facts) {
  if (entry.kind === PLAIN_SCORE) return evaluate(entry.fields.points);
  return entry.fields.nothing ? 0 : game.points(entry, facts);
}
