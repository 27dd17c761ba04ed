// Draws by describing. Elements are changed in place, so that focus and a finger's target stay where they are,
// and everything goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes false and null leave one out */
/** @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Shape */
/** @typedef {Shape | string | false | null | undefined} Child */

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children @returns {Shape} */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes: tag === "button" ? { type: "button", ...attributes } : attributes, children };
}

/** For screen readers only. @param {string} text */
export const unseen = (text) => text && h("span", { class: "unseen" }, text);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} element @param {Attributes} attributes */
function setAttributes(element, attributes) {
  for (const name of element.getAttributeNames()) if (!(name in attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : `${value}`;
    if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** Makes the parent's children look like these. @param {Element} parent @param {Child[]} children */
export function draw(parent, children) {
  const shapes = children.flatMap((child) => child || []);
  shapes.forEach((shape, i) => {
    const old = parent.childNodes[i];
    const isText = typeof shape === "string";
    const fits = old?.nodeName.toLowerCase() === (isText ? "#text" : shape.tag);
    const node = fits ? old : isText ? document.createTextNode(shape) : document.createElement(shape.tag);
    if (!isText) {
      setAttributes(/** @type {Element} */ (node), shape.attributes);
      draw(/** @type {Element} */ (node), shape.children);
    } else if (node.nodeValue !== shape) node.nodeValue = shape;
    if (!old) parent.append(node);
    else if (!fits) old.replaceWith(node);
  });
  while (parent.childNodes.length > shapes.length) parent.lastChild?.remove();
}

/** @param {number} value @param {Record<string, string>} words */
export function figure(value, words) {
  return (value < 0 ? "−" : "") + `${Math.abs(value)}`.replace(/\B(?=(\d{3})+$)/g, words.thousands);
}

/** Keypads need what Safari has had since 15.4. Older browsers keep the plain form. */
export const isCapable = () => "at" in Array.prototype && "HTMLDialogElement" in window;
