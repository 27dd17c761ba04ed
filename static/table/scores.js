// The grid of plain scores. Python reads every figure, and whatever is pasted.
import { AS_JSON, ask, jsonOf } from "../match/requests.js";
import { Cursor } from "./cursor.js";
import { GridDraft } from "./grid-draft.js";

/** @import { Place } from "./cursor.js" */

const PATIENCE = 15000; // ms
const RETRY = 1000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("grid"));
const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".boxes input")]);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const draft = new GridDraft(form, boxes);
const cursor = new Cursor(form, boxes, () => draft.hasChanges() && keep());
const firstBox = boxes.find((box) => box.name === form.dataset.first);

function keep() {
  draft.keep(cursor.place());
}

/** @returns {Place | undefined} where the typing stopped */
function bringBackDraft() {
  const stored = draft.stored();
  if (!stored || !draft.restore(stored)) return undefined;
  const notice = /** @type {HTMLElement} */ (document.getElementById("restored"));
  const discard = /** @type {HTMLElement} */ (document.getElementById("discard"));
  notice.hidden = discard.hidden = false;
  discard.addEventListener("click", () => {
    if (!confirm(discard.dataset.question)) return;
    draft.discard();
    notice.hidden = discard.hidden = true;
    cursor.moveTo(firstBox);
    keep();
  });
  return stored.cursor;
}

/** Several cells, pasted into one box, fill the grid from there. @param {ClipboardEvent} event */
function spread(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const box = boxes.find((each) => each === event.target);
  if (!box || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  [, field("round").value, field("from_side").value] = box.name.split("-");
  field("pasted").value = text;
  form.submit();
}

function send() {
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  return ask(form.action, { method: "POST", body, headers: AS_JSON }, PATIENCE);
}

let saving = false;

/** The page stays, and tries again, until the computer answers. @param {SubmitEvent} event */
async function save(event) {
  if (event.submitter?.matches("[name=do]") || field("pasted").value.trim()) return;
  event.preventDefault();
  if (saving) return;
  saving = true;
  let reply = await send();
  while (!reply) {
    await new Promise((resume) => setTimeout(resume, RETRY));
    reply = await send();
  }
  saving = false;
  const next = jsonOf(reply)?.next;
  if (next) {
    draft.forget();
    location.replace(next);
  } else {
    form.submit(); // The page that comes back says what is wrong.
  }
}

function start() {
  const answersPost = form.dataset.method === "POST";
  if (answersPost) history.replaceState(null, "", form.action); // A reload then sends nothing again.
  const stoppedAt = answersPost ? undefined : bringBackDraft();
  if (stoppedAt) cursor.resume(stoppedAt);
  else if (!form.querySelector(".paste[open]")) cursor.moveTo(firstBox);
  keep();
  form.addEventListener("input", (event) => {
    /** @type {Element} */ (event.target).removeAttribute("aria-invalid");
    keep();
  });
  form.addEventListener("paste", spread);
  form.addEventListener("submit", save);
}

const rowsWanted = draft.stored()?.rows ?? 0;
const longer = `?rows=${rowsWanted}`;
if (form.dataset.method === "GET" && rowsWanted > draft.rows && location.search !== longer) location.replace(longer);
else start();
