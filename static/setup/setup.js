// Runs the set-up form: makes names quick to fill in, and makes Back skip the form once it has been sent.
import { arrival } from "../core/requests.js";
import "../core/keep-typed.js";

const SENT_KEY = "scorekeeper set-up sent";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".setup"));

/** @param {string} selector */
const visibleFields = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]).filter(
    (field) => !field.closest("details:not([open])") && field.offsetParent,
  );

/**
 * Makes Enter move to the next player's name, or from a team's name to the next team's, so that it does not start a
 * match with half the names.
 * @param {KeyboardEvent} event
 */
function focusNextName(event) {
  const isTeam = event.target instanceof Element && event.target.matches("[name^=team-]");
  const names = visibleFields(isTeam ? "[name^=team-]" : "[name^=name-]");
  const position = names.findIndex((field) => field === event.target);
  if (event.key !== "Enter" || position < 0) return;
  event.preventDefault();
  (names[position + 1] ?? form.querySelector(".dock button")).focus();
}

/** Shows the buttons of recent names. A tap puts the name in the first empty field. @param {HTMLElement} recent */
function offerRecentNames(recent) {
  const buttons = [...recent.querySelectorAll("button")];
  const seats = () => visibleFields("[name^=name-]");
  const markTaken = () => {
    for (const button of buttons) button.disabled = seats().some((seat) => seat.value === button.textContent);
  };
  for (const button of buttons) {
    button.addEventListener("click", () => {
      if (seats().every((seat) => seat.value)) form.querySelector(".more")?.setAttribute("open", "");
      const free = seats().find((seat) => !seat.value);
      if (free) free.value = button.textContent ?? "";
      form.dispatchEvent(new Event("input"));
    });
  }
  form.addEventListener("input", markTaken);
  markTaken();
  recent.hidden = false;
}

/** Lists the players that are named so far as the choices of first dealer, which is not asked without any. */
function nameDealers() {
  const dealer = /** @type {HTMLElement} */ (document.getElementById("dealer"));
  dealer.hidden = visibleFields("[name^=name-]").every((field) => !field.value);
  for (const option of form.querySelectorAll("option")) {
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(option.value));
    option.text = field.value || (field.getAttribute("aria-label") ?? "");
    option.hidden = option.disabled = !field.value && !option.selected;
  }
}

/** Keeps the line of rules above Start true to the fields, and makes it lead to them. @param {HTMLElement} line */
function stateRules(line) {
  const restate = () => {
    const fields = new FormData(form);
    for (const rule of line.querySelectorAll("[data-rule]")) {
      const value = `${fields.get(rule.getAttribute("data-rule") ?? "")}`.trim();
      for (const summary of rule.querySelectorAll("span")) summary.hidden = summary.dataset.value !== value;
      const figure = rule.querySelector("b");
      if (!figure) continue;
      figure.textContent = /^\d+$/.test(value) ? (+value).toLocaleString(document.documentElement.lang) : value || "?";
    }
  };
  form.addEventListener("input", restate);
  restate();
  line.addEventListener("click", (event) => {
    event.preventDefault(); // A step in the history would stand in the way of Back.
    const settings = /** @type {HTMLDetailsElement} */ (document.getElementById("settings"));
    settings.open = true;
    settings.scrollIntoView();
  });
}

/** @param {() => void} use */
function tryStorage(use) {
  try {
    use();
  } catch {
    // Storage is off or full, and the form works without it.
  }
}

/** Sends a player who goes Back to a form that was already sent on to the home page. @param {string} home */
function skipFormOnBack(home) {
  form.addEventListener("submit", () => tryStorage(() => sessionStorage.setItem(SENT_KEY, "yes")));
  addEventListener("pageshow", ({ persisted }) => {
    tryStorage(() => {
      const cameBack = persisted || arrival() === "back_forward";
      if (cameBack && sessionStorage.getItem(SENT_KEY)) location.replace(home);
      else if (form.dataset.keep === "GET") sessionStorage.removeItem(SENT_KEY);
    });
  });
  // Replace the POST in the history, so that Back or a reload does not send a refused form again.
  if (form.dataset.keep === "POST") history.replaceState(null, "", form.action);
  // These links replace the form in the history too.
  for (const link of document.querySelectorAll("a")) {
    if (!link.matches("#again, .menu a")) continue;
    const url = link.href;
    link.addEventListener("click", (event) => {
      event.preventDefault();
      location.replace(url);
    });
  }
}

form.addEventListener("keydown", focusNextName);
form.addEventListener("input", nameDealers);
nameDealers();
const recent = document.getElementById("recent");
if (recent) offerRecentNames(recent);
const rulesLine = document.getElementById("in-one-line");
if (rulesLine) stateRules(rulesLine);
if (form.dataset.home) skipFormOnBack(form.dataset.home);
