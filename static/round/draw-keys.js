// The keypad.
import { h, unseen } from "./dom.js";

/** @import { Key, Row } from "../keypads/types.js" */

/** @param {Key} key @param {Record<string, string>} words */
export function keyShape({ key, label, name, said, note, look = "", press, disabled, pressed, repeats }, words) {
  const attributes = {
    class: `key ${look}`,
    "data-key": key,
    "data-press": press,
    "data-repeat": repeats,
    "aria-label": name,
    "aria-pressed": pressed === undefined ? null : `${pressed}`,
    disabled,
  };
  const cost = note && h("small", {}, unseen(", "), note, unseen(` ${words.points_unit}`));
  return h("button", attributes, label, said && unseen(` ${said}`), cost);
}

/** @param {Row[]} rows @param {boolean} canUndo @param {Record<string, string>} words */
export function keypadShapes(rows, canUndo, words) {
  return rows.map(({ columns, keys }) => {
    const shapes = keys.map((key) => keyShape(key.key === "undo" ? { ...key, disabled: !canUndo } : key, words));
    return h("div", { class: columns ? `keys columns-${columns}` : "keys" }, ...shapes);
  });
}
