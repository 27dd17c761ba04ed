// Tracks the current box in the grid of plain scores. The keys on the screen, or a keyboard, type in it and move on.
import { dialled } from "../../core/dial.js";

/** @import { Typed } from "../../core/dial.js" */
/** @typedef {{ box: string, stage: Typed["stage"] }} Place where the cursor is, as a draft stores it */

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
      box.addEventListener("focus", () => this.makeCurrent(box));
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
  makeCurrent(box) {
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

  /** Puts the cursor back where a draft left it. @param {Place} place */
  resume({ box, stage }) {
    this.moveTo(this.boxes.find((each) => each.name === box));
    if (this.box.name === box) this.stage = stage;
  }

  /** @param {HTMLInputElement | null | undefined} box */
  moveTo(box) {
    if (!box) return;
    this.makeCurrent(box); // An iPhone gives no focus before the first tap.
    box.focus({ preventScroll: true });
    if (matchMedia("(pointer: fine)").matches) box.select();
    this.scrollIntoView();
  }

  /** Scrolls so that the current box and the next row lie between the names on top and the keys below. */
  scrollIntoView() {
    const box = this.box.getBoundingClientRect();
    const keys = this.keys.getBoundingClientRect();
    const ceiling = this.form.querySelector("thead")?.offsetHeight ?? 0;
    const floor = keys.left > box.right ? innerHeight : Math.min(keys.top, innerHeight);
    if (box.bottom + box.height > floor) scrollBy(0, box.bottom + box.height - floor);
    else if (box.top < ceiling) scrollBy(0, box.top - ceiling);
  }

  /** Gives the next box for a step of 1, and the previous one for -1. @param {number} step */
  neighbour(step) {
    return this.boxes[this.boxes.indexOf(this.box) + step];
  }

  /** Moves to the next box. After the last one it adds rows if the game allows more, or else goes to Save. */
  moveToNext() {
    const more = /** @type {HTMLElement | null} */ (this.form.querySelector("[value=more]"));
    if (this.neighbour(1)) this.moveTo(this.neighbour(1));
    else if (more) more.click();
    else document.getElementById("save")?.focus();
  }

  /** Handles a key on the screen. @param {string} key */
  onKey(key) {
    if (key === "next") return this.moveToNext();
    if (key === "back" && !this.box.value) return this.moveTo(this.neighbour(-1));
    const typed = dialled({ text: this.box.value, stage: this.stage }, key);
    this.box.value = typed.text;
    this.stage = typed.stage;
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
    this.scrollIntoView();
  }

  /** Handles Enter and the up and down arrows of a real keyboard. @param {KeyboardEvent} event */
  onKeyboard(event) {
    const cell = /** @type {HTMLTableCellElement} */ (this.box.parentElement);
    const row = cell.parentElement;
    if (event.key === "Enter") {
      this.moveToNext();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const other = event.key === "ArrowDown" ? row?.nextElementSibling : row?.previousElementSibling;
      this.moveTo(other?.children[cell.cellIndex].querySelector("input"));
    } else {
      return;
    }
    event.preventDefault();
  }
}
