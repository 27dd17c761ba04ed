// Runs the grid of plain scores: keeps a draft, and saves in the background so that it can wait for a server that is
// away. It parses nothing itself. Python reads the figures and whatever is pasted.
import { AS_JSON, ask, jsonOf } from "../../core/requests.js";
import { Cursor } from "./cursor.js";
import { GridDraft, isChanged } from "./grid-draft.js";

/** @import { Place } from "./cursor.js" */

const TIMEOUT = 15000; // ms
const RETRY_EVERY = 1000; // ms

const form = /** @type {HTMLFormElement} */ (document.getElementById("grid"));
const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".boxes input")]);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const draft = new GridDraft(form, boxes);
const cursor = new Cursor(form, boxes, () => draft.hasChanges() && updateDraft());
const firstBox = boxes.find((box) => box.name === form.dataset.first);

function updateDraft() {
  draft.update(cursor.place());
}

/**
 * Restores the stored draft, offers to discard it, and gives the place where typing stopped.
 * @returns {Place | undefined}
 */
function restoreDraft() {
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
    updateDraft();
  });
  return stored.cursor;
}

/**
 * Posts cells pasted from a spreadsheet to the server, to go in the grid from that box's round on.
 * @param {ClipboardEvent} event
 */
function pasteCells(event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const box = boxes.find((each) => each === event.target);
  if (!box || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  [, field("round").value] = box.name.split("-");
  field("pasted").value = text;
  form.submit();
}

/** The scores of the latest tap on Save, until the server has answered. @type {URLSearchParams | null} */
let unsent = null;

/** Gives the form's fields without the unchanged boxes, since another phone may have changed those meanwhile. */
function changedFields() {
  const unchanged = boxes.filter((box) => !isChanged(box)).map((box) => box.name);
  const fields = [...new FormData(form)].filter(([name]) => !unchanged.includes(name));
  return new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
}

/** @param {URLSearchParams} body */
async function sendUntilAnswered(body) {
  for (;;) {
    const reply = await ask(form.action, { method: "POST", body, headers: AS_JSON }, TIMEOUT);
    if (reply) return jsonOf(reply);
    await new Promise((resume) => setTimeout(resume, RETRY_EVERY));
  }
}

/** Shows how the save is going. @param {"sending" | "partly-saved" | null} id */
function showNote(id) {
  for (const note of form.querySelectorAll("p")) {
    if (["sending", "partly-saved", "restored"].includes(note.id)) note.hidden = note.id !== id;
  }
}

/** Sends the boxes as they were when Save was tapped. Whatever is typed while the server is away stays a draft.
 * @param {SubmitEvent} event */
async function save(event) {
  if (event.submitter?.matches("[name=do]") || field("pasted").value.trim()) return;
  event.preventDefault();
  const isSending = !!unsent;
  unsent = changedFields();
  if (isSending) return;
  showNote("sending");
  let answer;
  while (unsent) {
    const sent = /** @type {URLSearchParams} */ (unsent);
    answer = await sendUntilAnswered(sent);
    if (!answer?.next) return showRefusal(sent);
    draft.markSaved(sent, answer.revision);
    if (unsent === sent) unsent = null;
  }
  updateDraft();
  if (draft.hasChanges()) showNote("partly-saved");
  else location.replace(answer.next);
}

/**
 * Posts the form in the ordinary way, to get the page that says what is wrong. If anything was typed after Save, the
 * server only checks the scores and does not save them.
 * @param {URLSearchParams} sent
 */
function showRefusal(sent) {
  const wanted = `${changedFields()}` === `${sent}` ? "save" : "check";
  for (const box of boxes) box.disabled = !isChanged(box);
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "do", value: wanted }));
  form.submit();
}

function start() {
  const answersPost = form.dataset.method === "POST";
  if (answersPost) history.replaceState(null, "", form.action); // A reload then sends nothing again.
  const stoppedAt = answersPost ? undefined : restoreDraft();
  if (stoppedAt) cursor.resume(stoppedAt);
  else if (!form.querySelector(".paste[open]")) cursor.moveTo(firstBox);
  updateDraft();
  form.addEventListener("input", (event) => {
    /** @type {Element} */ (event.target).removeAttribute("aria-invalid");
    updateDraft();
  });
  form.addEventListener("paste", pasteCells);
  form.addEventListener("submit", save);
}

// If the draft has more rows than this page, load a longer grid first.
const rowsWanted = draft.stored()?.rows ?? 0;
const longerGrid = `?rows=${rowsWanted}`;
if (form.dataset.method === "GET" && rowsWanted > draft.rows && location.search !== longerGrid)
  location.replace(longerGrid);
else start();
