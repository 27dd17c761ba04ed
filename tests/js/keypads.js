// What Python would tell the page, cut down to what these tests need. test_sums.py uses the real thing.
import { begin, entryOf, padOf, press } from "../../static/round/editing.js";

const words = new Proxy({}, { get: (_, name) => name });

export function configOf(ranks, suits, facts) {
  const named = Object.fromEntries([...ranks, ...suits].map((each) => [each, each]));
  return { deck: { ranks, suits, faces: named, names: named }, words, facts: { wild: ["JK"], barred: [], ...facts } };
}

export function modeOf(kind, mode, fields, more = {}) {
  const listed = Object.entries(fields).map(([name, of]) => ({ name, kind: of, label: name }));
  return { kind, name: mode, label: mode, prompt: mode, fields: listed, is_button: false, has_key: false, ...more };
}

const SUITS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C", "★": "E" };

/** Taps keys by what they show. A key that is missing or greyed out is an error, as a finger could not tap it. */
export function tap(setting, editing, taps) {
  return taps.split(" ").reduce((now, word) => {
    const pad = padOf(setting, now.mode);
    const { groups = [], answered } = pad.cardArea(now.state);
    const others = [answered, pad.helpKey?.(now.state), pad.canGoOnward?.(now.state) && { key: "onward" }];
    const keys = [...pad.keys(now.state).flatMap((row) => row.keys), ...groups.flatMap((group) => group.tools ?? [])];
    keys.push(...others.filter(Boolean));
    const name = word.replace(":", " ");
    const meanings = [
      name,
      `rank ${word}`,
      `digit ${word}`,
      `wild ${word}`,
      `suit ${SUITS[word]}`,
      word.replace("x", "count "),
    ];
    const key = keys.find((each) => meanings.includes(each.key) && !each.disabled)?.key;
    if (!key && !/^(open|remove) /.test(name)) throw new Error(`No key for ${word} in ${taps}`);
    return press(setting, now, key ?? name);
  }, editing);
}

export const tapped = (setting, mode, taps, fields = {}) => tap(setting, begin(setting, mode, false, fields), taps);
export const fieldsOf = (setting, editing) => entryOf(setting, editing).fields;
export const promptOf = (setting, editing) => padOf(setting, editing.mode).prompt(editing.state);
