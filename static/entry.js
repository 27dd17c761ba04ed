// The entry page: keeps a draft, shows what the server makes of it, and saves it.
import { data, element } from "./felt.js";
import * as outbox from "./outbox.js";

const PAUSE = 1500; // after which a problem that more taps could mend is worth a mention
const DOUBLE_TAP = 900;
const $ = (id) => document.getElementById(id);
const form = $("entry");
const { mode, number, revision, csrf_token: csrf } = form.elements;
const dialog = document.querySelector("dialog");
const path = location.pathname;
const draftName = `${path} ${mode.value} ${form.dataset.pad || "typed"}`;
const { edit } = await import(form.dataset.pad ? "./keypad.js" : "./fields.js");
const editor = edit(form, changed);
const carried = new URLSearchParams(location.search).has("revision"); // from the keypad to typing, or back
const untouched = carried ? null : fields();

let answer = null; // the latest preview
let asked = 0;
let patience = "typing"; // then "paused", or "none" once Save was refused
let notice = null;
let unsent = null;
let lastSent = null;
let dirty = false;
let askTimer, pauseTimer;

function fields(extra = {}) {
  const all = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries({ ...editor.extraFields?.(), ...extra })) all.set(name, value);
  return all.toString();
}

function keepDraft() {
  dirty = true;
  if (!unsent && fields() === untouched) return outbox.drop(draftName);
  const tab = document.querySelector(".modes [aria-current]")?.textContent;
  const page = tab ? `${path}?mode=${mode.value}&typed=${+!form.dataset.pad}` : path;
  const loaded = { number: number.value, revision: revision.value };
  outbox.keep(draftName, { ...loaded, editor: editor.snapshot(), unsent, page, tab, title: data.words.title });
}

function discard() {
  outbox.drop(`${path} `);
  location.replace(path);
}

function changed(delay = 0) {
  notice = null;
  patience = "typing";
  if (answer) answer.offer = null; // It was for other cards.
  for (const button of $("notes").querySelectorAll("button")) button.disabled = true;
  keepDraft();
  clearTimeout(askTimer);
  askTimer = setTimeout(preview, delay);
  asked++;
}

async function preview() {
  const turn = ++asked;
  const query = new URLSearchParams(fields());
  query.delete(csrf.name);
  const reply = await fetch(`${path}/preview?${query}`, { signal: AbortSignal.timeout(4000) })
    .then((response) => response.json())
    .catch(() => null);
  if (turn !== asked) return; // A later tap has overtaken this reply.
  answer = reply?.notes ? reply : null;
  show();
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    if (turn !== asked || patience !== "typing" || !answer?.notes.some((each) => each.unfinished)) return;
    patience = "paused";
    show();
  }, PAUSE);
}

const note = (kind, ...children) => element("span", `note ${kind}`, children);

function action(label, run) {
  const button = element("button", "", [label]);
  button.addEventListener("click", run);
  return button;
}

function noteFor(problem, inProgress = true) {
  if (problem.unfinished && inProgress && patience !== "none") {
    const quiet = patience === "typing" || problem.code === "nothing_entered" || problem.code === "unreadable_number";
    return quiet || problem.meld !== null ? null : note("", problem.text);
  }
  const offer = problem.code === "better_arrangement" && answer.offer;
  return note(problem.severity, problem.text, offer && !unsent && action(offer.label, () => save(path, offer.fields)));
}

function show() {
  const loose = (answer?.notes ?? []).filter((each) => each.meld === null || !editor.placesMeldNotes);
  const overtaken = answer?.changed && note("warning", answer.changed, answer.saved && !unsent && action(data.words.useTheirs, discard));
  const notes = [notice, overtaken, ...loose.map((each) => noteFor(each))];
  $("notes").replaceChildren(...notes.filter(Boolean));
  $("notes").tabIndex = notes.some(Boolean) && $("notes").scrollHeight > $("notes").clientHeight ? 0 : -1;
  editor.draw?.(answer, answer && noteFor);
  const points = answer?.points ?? "–";
  if ($("subtotal")) {
    $("subtotal").textContent = points;
    $("subtotal").setAttribute("aria-label", `${data.words.points}: ${points}`);
  }
  const problems = [...form.querySelectorAll(".note")].map((each) => each.firstChild?.textContent);
  const spoken = [editor.spoken?.(), $("subtotal") && `${data.words.points}: ${points}`, ...problems].filter(Boolean).join(". ");
  if (dirty && $("spoken").textContent !== spoken) $("spoken").textContent = spoken;
}

function lock(locked) {
  for (const id of ["fields", "felt", "hand"]) if ($(id)) $(id).inert = locked;
}

function save(url, extra) {
  if (!unsent) deliver({ url, fields: fields(extra) });
}

function stopSending() {
  unsent = notice = null;
  keepDraft();
  lock(false);
}

async function deliver(request) {
  unsent = request;
  lastSent = request.fields;
  keepDraft();
  lock(true);
  dialog.close();
  let told = false;
  const waiting = () => {
    if (told || unsent !== request) return;
    told = true;
    notice = note("warning", data.words.waiting, action(data.words.cancel, () => { stopSending(); show(); }));
    show();
  };
  const reply = await outbox.send(request, csrf, waiting, () => unsent === request);
  if (unsent !== request) return;
  if (reply.next) {
    outbox.drop(`${path} `);
    outbox.leaveReceipt(reply.done);
    return location.replace(reply.next);
  }
  stopSending();
  if (reply.conflict) {
    dialog.innerHTML = reply.conflict; // Rendered and escaped by the server.
    dialog.showModal();
  } else if (reply.preview) {
    asked++;
    answer = reply.preview;
    patience = "none";
  } else notice = note("error", reply.message);
  show();
  requestAnimationFrame(() => form.querySelector("#felt .error")?.scrollIntoView({ block: "nearest" }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  // The answer to a conflict sends again exactly what was sent, to the address that the server gave.
  if (dialog.contains(button)) return deliver({ url: button.getAttribute("formaction"), fields: lastSent });
  save(button?.getAttribute("formaction") ?? path, button?.name ? { [button.name]: button.value } : {});
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-replace], a[data-discard]");
  if (!link) return;
  event.preventDefault();
  let url = link.href;
  if ("discard" in link.dataset) outbox.drop(`${path} `);
  if (link.id === "switch" && dirty && !unsent) {
    const contents = new URLSearchParams(fields());
    for (const name of ["csrf_token", "mode", "five_kings"]) contents.delete(name);
    outbox.drop(`${path} ${mode.value} `);
    url += `&${contents}`;
  }
  location.replace(url); // So that Back always leads to the sheet.
});

document.addEventListener("live", preview);
addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const id of ["switch", "subtotal"]) if ($(id)) $(id).hidden = false;
form.classList.add("ready");
requestAnimationFrame(() => document.querySelector(".turns [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" }));

// A page that the server has just refused holds newer input than any draft.
const draft = !form.querySelector(".messages, .conflict") && outbox.load(draftName);
const elsewhere = outbox.list(`${path} `)[0];
const receipt = outbox.takeReceipt();
if (draft) {
  editor.restore(draft.editor);
  number.value = draft.number;
  revision.value = draft.revision;
  notice = note("", data.words.draft, action(data.words.discard, discard));
  dirty = true;
  if (draft.unsent) deliver(draft.unsent);
} else if (carried) keepDraft();
else if (elsewhere?.tab) {
  notice = note("warning", data.words.elsewhere, action(elsewhere.tab, () => location.replace(elsewhere.page)));
} else if (receipt) notice = note("good", receipt);
// One tap must not zero cards that wait in another tab, nor a slow double tap put the next player out.
if (draft || carried || !elsewhere) setTimeout(() => editor.allowNothing?.(), receipt ? DOUBLE_TAP : 0);
if (notice) show();
preview();
