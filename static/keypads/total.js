// A total, typed as arithmetic, with a counter for each count that goes with it.
import { without } from "./cards.js";
import { undoKey } from "./keys.js";

/** @import { Key, Kit, Pad, Way } from "./types.js" */
/** @typedef {{ text: string, counts: Record<string, number>, isOld: boolean }} Total */

const LONGEST = 120;
const ARITHMETIC = /^-?\d+([-+×]\d+)*$/;
/** @type {Record<string, Partial<Key>>} */
const SIGNS = { "+": {}, "-": { label: "−" }, "×": { press: "x *" } };

/** Each with its sign. @param {string} text @returns {string[]} */
const termsOf = (text) => text.match(/[-+][^-+]*|[^-+]+/g) ?? [];

/** Null unless it is written as this keypad writes. @param {string | string[] | undefined} text */
export function evaluate(text) {
  if (!ARITHMETIC.test(`${text}`)) return null;
  const product = (/** @type {string} */ term) => term.split("×").reduce((all, factor) => all * Number(factor), 1);
  return termsOf(`${text}`).reduce((total, term) => total + product(term), 0);
}

/** The first digit replaces a saved total, and a sign goes on from it. @param {Total} total @param {string} key */
function typed({ text, isOld }, key) {
  if (!(key in SIGNS)) return (isOld ? "" : text) + key;
  const stem = text.replace(/\D$/, "");
  return stem || key === "-" ? stem + key : text;
}

/** @param {Way} way @param {Kit} kit @returns {Pad<Total>} */
export function totalPad(way, kit) {
  const [{ name: field }, ...counters] = way.fields;

  /** @param {string} key @param {Total} total @returns {Key} */
  function keyOf(key, { text }) {
    const common = { key: `digit ${key}`, label: key, press: key };
    if (key === "<") return undoKey(kit);
    if (key in SIGNS) return { ...common, look: "tool", disabled: key !== "-" && !/\d/.test(text), ...SIGNS[key] };
    return { ...common, look: key === "0" ? "wide" : "", repeats: true };
  }

  return {
    start: (fields) => ({
      text: `${fields[field] ?? ""}`,
      counts: Object.fromEntries(counters.map(({ name }) => [name, Number(fields[name]) || 0])),
      isOld: true,
    }),
    press(total, name, value) {
      if (name === "digit") return { ...total, text: typed(total, value).slice(0, LONGEST), isOld: false };
      if (name === "remove") {
        return { ...total, text: without(termsOf(total.text), Number(value)).join("").replace(/^\+/, "") };
      }
      const count = Math.max(0, total.counts[value] + (name === "more" ? 1 : -1));
      return { ...total, counts: { ...total.counts, [value]: count } };
    },
    fields: ({ text, counts }) => ({
      [field]: text.replace(/\D$/, ""),
      ...Object.fromEntries(counters.map(({ name }) => [name, `${counts[name] || ""}`])),
    }),
    keys: (total) => [{ columns: 5, keys: [..."123+<456-×7890"].map((key) => keyOf(key, total)) }],
    felt: ({ text, counts }) => ({
      terms: termsOf(text),
      counters: counters.map(({ name, label }) => ({ name, label, count: counts[name] })),
    }),
    prompt: () => way.prompt,
  };
}
