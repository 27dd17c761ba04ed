// Describes a keypad's rows and keys, and the field that the dial pad types in.
import { h, unseen } from "./dom.js";
/** @import { Key, NumberField, Row } from "./keypads/types.js" */

/** @param {Key} key @param {Record<string, string>} words */
export function keyShape(
  { key, label, name, spoken, note, caption, look = "", press, disabled, pressed, saves, leadsOn },
  words,
) {
  const attributes = {
    class: `key ${look}`,
    ...(saves ? { "data-act": `answer ${key}` } : { "data-key": key }),
    "data-saves": !!(saves || leadsOn),
    "data-press": press,
    "aria-label": name,
    "aria-pressed": pressed === undefined ? null : `${pressed}`,
    disabled,
  };
  const points = note && [unseen(", "), caption && " · ", note, unseen(` ${words.points_unit}`)];
  const under = (caption || points) && h("small", {}, caption, ...(points || []));
  return h("button", attributes, label, spoken && unseen(` ${spoken}`), under);
}

/** @param {Row[]} rows @param {boolean} canUndo @param {Record<string, string>} words */
export function keypadShapes(rows, canUndo, words) {
  return rows.map(({ columns, keys, look, question, hint }) => {
    const shapes = keys.map((key) => keyShape(key.key === "undo" ? { ...key, disabled: !canUndo } : key, words));
    const attributes = {
      class: ["keys", columns && `columns-${columns}`, look].filter(Boolean).join(" "),
      role: question && "group",
      "aria-label": question,
    };
    return h("div", attributes, question && h("p", {}, question, " ", h("small", {}, hint)), ...shapes);
  });
}

/** @param {NumberField} field */
export const numberFieldShapes = ({ label, terms, value, isReplaced }) => [
  h("span", { class: "holds" }, label),
  h("span", { class: "terms" }, terms && `${terms}\u00a0=`),
  h("b", { class: isReplaced && "replaced" }, value),
];
