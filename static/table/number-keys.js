// What a key does to a box. As in a spreadsheet, the first digit in a box replaces what was there.

/** @typedef {{ text: string, stage: "arrived" | "signed" | "typing" }} Typed */

const LONGEST = 10;

/** @param {string} text */
const withOtherSign = (text) => (/^[-−]/.test(text) ? text.slice(1) : `-${text}`);

/** Minus may come before the digits or after them. @param {Typed} box @param {string} key @returns {Typed} */
export function press({ text, stage }, key) {
  if (key === "minus") return { text: withOtherSign(text), stage: stage === "arrived" ? "signed" : "typing" };
  if (key === "back") return { text: stage === "arrived" ? "" : text.slice(0, -1), stage: "typing" };
  const before = { arrived: "", signed: "-", typing: text }[stage];
  return { text: (before + key).slice(0, LONGEST), stage: "typing" };
}
