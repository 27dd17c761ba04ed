// The box that is being typed in, and the ways to move on: keys on the screen, or a keyboard.
import { press } from "./number-keys.js";

/** @import { Typed } from "./number-keys.js" */
/** @typedef {{ box: string, stage: Typed["stage"] }} Place */

export class Cursor {
  /** @param {HTMLFormElement} form @param {HTMLInputElement[]} boxes @param {() => void} onMove */
  constructor(form, boxes, onMove) {
    this.form = form;
    this.onMove = onMove;
    this.boxes = boxes;
    this.keys = /** @type {HTMLElement} */ (form.querySelector(".foot"));
    this.box = boxes[0];
    /** @type {Typed["stage"]} */
    this.stage = "arrived";

    for (const box of boxes) {
      box.inputMode = "none";
      box.addEventListener("focus", () => this.arrive(box));
      box.addEventListener("keydown", (event) => this.onKeyboard(event));
      box.addEventListener("input", (event) => event.isTrusted && (this.stage = "typing"));
    }
    for (const key of this.keys.querySelectorAll("button")) {
      const name = key.dataset.key;
      if (!name) continue;
      key.hidden = false;
      key.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays in the box.
      key.addEventListener("click", () => this.onKey(name));
    }
    form.classList.add("with-keys");
  }

  /** @param {HTMLInputElement} box */
  arrive(box) {
    this.box.classList.remove("current");
    this.box = box;
    this.stage = "arrived";
    box.classList.add("current");
    this.onMove();
  }

  /** @returns {Place} */
  place() {
    return { box: this.box.name, stage: this.stage };
  }

  /** @param {Place} place */
  resume({ box, stage }) {
    this.moveTo(this.boxes.find((each) => each.name === box));
    if (this.box.name === box) this.stage = stage;
  }

  /** @param {HTMLInputElement | null | undefined} box */
  moveTo(box) {
    if (!box) return;
    this.arrive(box); // An iPhone gives no focus before the first tap.
    box.focus({ preventScroll: true });
    if (matchMedia("(pointer: fine)").matches) box.select();
    this.reveal();
  }

  /** Between the names on top and the keys below, with the next row in sight. */
  reveal() {
    const box = this.box.getBoundingClientRect();
    const keys = this.keys.getBoundingClientRect();
    const ceiling = this.form.querySelector("thead")?.offsetHeight ?? 0;
    const floor = keys.left > box.right ? innerHeight : Math.min(keys.top, innerHeight);
    if (box.bottom + box.height > floor) scrollBy(0, box.bottom + box.height - floor);
    else if (box.top < ceiling) scrollBy(0, box.top - ceiling);
  }

  /** @param {number} step */
  beside(step) {
    return this.boxes[this.boxes.indexOf(this.box) + step];
  }

  /** After the last box come more rows, where the game has them. */
  moveOn() {
    const more = /** @type {HTMLElement | null} */ (this.form.querySelector("[value=more]"));
    if (this.beside(1)) this.moveTo(this.beside(1));
    else if (more) more.click();
    else document.getElementById("save")?.focus();
  }

  /** @param {string} key */
  onKey(key) {
    if (key === "next") return this.moveOn();
    if (key === "back" && !this.box.value) return this.moveTo(this.beside(-1));
    const typed = press({ text: this.box.value, stage: this.stage }, key);
    this.box.value = typed.text;
    this.stage = typed.stage;
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
    this.reveal();
  }

  /** @param {KeyboardEvent} event */
  onKeyboard(event) {
    const cell = /** @type {HTMLTableCellElement} */ (this.box.parentElement);
    const row = cell.parentElement;
    if (event.key === "Enter") {
      this.moveOn();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const other = event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling;
      this.moveTo(other?.children[cell.cellIndex].querySelector("input"));
    } else {
      return;
    }
    event.preventDefault();
  }
}
