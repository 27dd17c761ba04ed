// The plain form of a way, for typed notation and for entries that have no keypad.

/** @import { Way } from "../keypads/types.js" */
/** @import { Fields } from "../match/outbox.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} Input */

/** @param {ParentNode} form @returns {Input[]} */
export const inputsOf = (form) => Array.from(form.querySelectorAll("input, textarea"));

/** @param {Input} input @returns {input is HTMLInputElement} */
export const isTick = (input) => input.type === "radio" || input.type === "checkbox";

/** A fresh copy, from the page's template. @param {Pick<Way, "kind" | "mode">} way */
export function blankForm({ kind, mode }) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector(`template[data-way="${kind} ${mode}"]`));
  return /** @type {DocumentFragment} */ (template.content.cloneNode(true));
}

/** @param {ParentNode} form @returns {Fields} */
export function readForm(form) {
  /** @type {Fields} */
  const fields = {};
  for (const input of inputsOf(form)) {
    const { name, value } = input;
    if (input.type === "checkbox")
      fields[name] = [fields[name] ?? [], isTick(input) && input.checked ? value : []].flat();
    else fields[name] = !isTick(input) || input.checked ? value : (fields[name] ?? "");
  }
  return fields;
}

/** @param {ParentNode} form */
export function isChanged(form) {
  return inputsOf(form).some((input) =>
    isTick(input) ? input.checked !== input.defaultChecked : input.value !== input.defaultValue,
  );
}

/** @param {ParentNode} form @param {Fields} fields */
export function fillForm(form, fields) {
  for (const input of inputsOf(form)) {
    const value = fields[input.name] ?? "";
    if (isTick(input)) input.checked = [value].flat().includes(input.value);
    else if (input.value !== value) input.value = `${value}`;
  }
}
