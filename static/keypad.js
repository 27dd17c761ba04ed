// Edits the form through a keypad: by touch, or from a physical keyboard.
import { cardName, data, drawArranged, drawCards, drawSum } from "./felt.js";
import * as pads from "./pads.js";

const UNDO_DEPTH = 150;
const $ = (id) => document.getElementById(id);

export function edit(form, changed) {
  const mode = form.elements.mode.value;
  const pad = pads[form.dataset.pad]({ mode, wild: data.wild, suits: data.suits });
  const { nothing, five_kings: fiveKings } = form.elements;
  const known = new Map(); // what the server last said of each meld, so captions do not flicker
  let state = pad.start(data.start);
  let past = [];
  let mayBeNothing = false;
  let settling;
  let lastAnswer = null;

  const isEmpty = () => !Object.values(pad.fields(state)).some(Boolean);
  const showNothingKey = () => (nothing.disabled = !mayBeNothing || !isEmpty() || !!state.feat);

  function press(key) {
    const [name, value] = key.split(" ");
    if (name === "undo") state = past.pop() ?? state;
    else {
      past = [...past.slice(1 - UNDO_DEPTH), structuredClone(state)];
      state.feat = name === "feat" && !state.feat;
      if (name !== "feat") pad.press(state, name, value);
    }
    // Some taps put another control under the finger; entry.css shields it from a double tap.
    form.dataset.after = name;
    clearTimeout(settling);
    settling = setTimeout(() => delete form.dataset.after, 500);
    show();
    changed();
  }

  function show() {
    for (const [name, value] of Object.entries(pad.fields(state))) if (form.elements[name]) form.elements[name].value = value;
    for (const key of form.querySelectorAll(".key[data-key]")) {
      const [name, value] = key.dataset.key.split(" ");
      const allowed = name === "undo" ? past.length > 0 : pad.allows(state, name, value);
      key.hidden = allowed === null;
      key.disabled = !allowed;
      if (name === "suit" && "suit" in state) key.setAttribute("aria-pressed", state.suit === value);
    }
    for (const count of form.querySelectorAll("[data-count]")) count.textContent = state[count.dataset.count];
    fiveKings?.setAttribute("aria-pressed", !!state.feat);
    $("save").disabled = (isEmpty() && !state.feat) || !!pad.isAsking?.(state);
    showNothingKey();
    $("prompt").textContent = $("prompts").querySelector(`[data-step~=${state.feat ? "feat" : pad.step(state)}]`).textContent;
    draw(lastAnswer);
  }

  // `noteFor(note, open)` gives the element for a problem, or nothing if it should wait.
  function draw(answer, noteFor) {
    lastAnswer = answer;
    if (noteFor) {
      state.melds?.filter((meld) => meld.length).forEach((meld, i) => {
        known.set(meld.join(), { read: answer.melds[i], notes: answer.notes.filter((note) => note.meld === i), noteFor });
      });
    }
    const about = (meld, open) => {
      const { read, notes = [], noteFor } = known.get(meld.join()) ?? {};
      return { read, notes: notes.map((note) => noteFor(note, open || !!pad.isAsking?.(state))).filter(Boolean) };
    };
    const focused = $("cards").contains(document.activeElement) && document.activeElement.dataset.key;
    const open = pad.openMeld ? pad.openMeld(state) : state.at;
    $("cards").replaceChildren(...(state.feat ? [] : "sum" in state ? drawSum(state.sum) : drawCards(state, open, about, mode === "melds")));
    if (focused) ($("cards").querySelector(`[data-key="${focused}"]`) ?? $("cards").querySelector("button"))?.focus();
    const arranged = state.feat ? answer?.feat : mode === "cards" && answer?.melds.length;
    $("arranged").replaceChildren(...(arranged ? drawArranged(answer, state.feat ? answer.feat : undefined) : []));
    const bad = pad.isAsking?.(state) || open !== null ? null : $("cards").querySelector(".bad");
    const inView = bad ?? $("arranged").lastChild ?? $("cards").querySelector(".open") ?? $("cards").children[state.at];
    requestAnimationFrame(() => inView?.scrollIntoView({ block: "nearest" }));
  }

  form.addEventListener("click", (event) => {
    const key = event.target.closest("[data-key]");
    if (key) press(key.dataset.key);
  });
  // A mouse leaves no focus on a key, so that Enter still saves.
  form.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  // Five kings can wipe a total, so the key shows them first and Save counts them.
  fiveKings?.addEventListener("click", (event) => {
    event.preventDefault();
    press("feat");
  });
  listenToKeyboard(form);

  $("fields").hidden = true;
  $("felt").hidden = $("keypad").hidden = false;
  show();
  return {
    draw,
    placesMeldNotes: true,
    allowNothing() {
      mayBeNothing = true;
      showNothingKey();
    },
    extraFields: () => (state.feat ? { five_kings: 1 } : {}),
    snapshot: () => ({ state, past }),
    restore(saved) {
      ({ state, past } = saved);
      show();
    },
    spoken() {
      const cards = state.melds && (state.at === pads.LEFT ? state.left : state.melds[state.at]);
      return state.sum ?? cards?.map(cardName).join(", ");
    },
  };
}

function listenToKeyboard(form) {
  let prefix = ""; // the 1 of 10 to 13, or the x of a count
  const find = (typed) =>
    [...form.querySelectorAll("[data-press]:enabled:not([hidden])")].find((key) => key.dataset.press.split(" ").includes(typed));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    if (document.querySelector("dialog[open], #hand[inert]")) return;
    const typed = event.key.toLowerCase();
    const key = typed === "enter" ? !event.target.closest("a, button") && $("save") : find(prefix + typed) ?? find(typed);
    prefix = !key && (typed === "1" || typed === "x") ? typed : "";
    if (!key) return;
    event.preventDefault();
    key.click();
  });
}
