// The keypads for a hand's two questions: who closed, and whether a team took the pendorcho. One tap answers and saves.
import { figure, fill, signed } from "../../round/dom.js";
/** @import { Fields } from "../../match/outbox.js" */
/** @import { Key, KeypadConfig, Mode, Pad } from "../../round/keypads/types.js" */

/** Makes a keypad whose keys are the answers to one field. Each key's `key` is its answer.
 * @param {Mode} mode @param {string} question @param {Key[][]} rows @returns {Pad<Fields>} */
function answerPad({ fields: [{ name }] }, question, rows) {
  return {
    start: (fields) => fields,
    press: (fields) => fields,
    fields: (fields) => fields,
    keys: (fields) =>
      rows.map((keys) => ({
        keys: keys.map((key) => ({ ...key, look: "answer", saves: true, pressed: fields[name] === key.key })),
      })),
    cardArea: () => ({}),
    prompt: () => question,
    isAsking: () => true,
  };
}

/** @param {Mode} mode @param {KeypadConfig} config */
export function closerPad(mode, { facts: { own }, words }) {
  /** @type {[number, string][]} */
  const teams = own.teams;
  const keys = teams.map(([id, label], i) => {
    return { key: `${id}`, label, note: signed(own.closing, words), press: `${i + 1}` };
  });
  const nobody = { key: "nobody", label: words.stock_ran_out, press: "o" };
  // No more than two keys share a row, so that long names stay whole.
  return answerPad(mode, mode.prompt, [keys.slice(0, 2), [...keys.slice(2), nobody]]);
}

/** @param {Mode} mode @param {KeypadConfig} config */
export function pendorchoPad(mode, { facts: { own }, words, owner }) {
  const keys = [
    { key: "yes", label: words.yes, note: "0", press: `1 ${words.yes[0].toLowerCase()}` },
    { key: "no", label: words.no, note: figure(own.no_pendorcho, words), press: `2 ${words.no[0].toLowerCase()}` },
  ];
  return answerPad(mode, fill(words.took_pendorcho, { name: owner ?? "" }), [keys]);
}
