// Works out what a key of the dial pad does to a number. The round page and the grid of plain scores both use it. As in
// a spreadsheet, the first digit replaces what was there.

/**
 * @typedef {object} Typed
 * @property {string} text the number, or a sum such as "9+13"
 * @property {"arrived" | "signed" | "typing"} stage "arrived" before any key, and "signed" if the only key was minus
 */

const MAX_LENGTH = 120;

/** @param {string} text */
const withOtherSign = (text) => (/^[-−]/.test(text) ? text.slice(1) : `-${text}`);

/**
 * Gives the number after one key: a digit, "back", "plus" or "minus". Minus may come before the digits or after them.
 * @param {Typed} typed @param {string} key @returns {Typed}
 */
export function dialled({ text, stage }, key) {
  if (key === "minus") return { text: withOtherSign(text), stage: stage === "arrived" ? "signed" : "typing" };
  if (key === "plus") return { text: text.replace(/\d$/, "$&+"), stage: "typing" };
  if (key === "back") return { text: stage === "arrived" ? "" : text.slice(0, -1), stage: "typing" };
  const before = { arrived: "", signed: "-", typing: text }[stage];
  return { text: (before + key).slice(0, MAX_LENGTH), stage: "typing" };
}
