// The set-up: quick ways to fill in the names, and a Back button that skips the form once it is sent.
import { arrival, withStorage } from "./keep.js";

const SENT = "scorekeeper set-up sent";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".setup"));

/** @param {string} selector */
const inView = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(selector)]).filter(
    (field) => !field.closest("details:not([open])") && field.offsetParent,
  );

/** Enter moves on to the next name, instead of starting a match with half the table. @param {KeyboardEvent} event */
function moveOn(event) {
  const names = inView("[enterkeyhint=next]");
  const position = names.findIndex((field) => field === event.target);
  if (event.key !== "Enter" || position < 0) return;
  event.preventDefault();
  (names[position + 1] ?? form.querySelector(".dock button")).focus();
}

/** @param {HTMLElement} recent */
function offerRecentNames(recent) {
  const buttons = [...recent.querySelectorAll("button")];
  const seats = () => inView("[name^=name-]");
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

/** Going back to a form that was sent leads on to the home page. @param {string} home */
function leadBackTo(home) {
  form.addEventListener("submit", () => withStorage(() => sessionStorage.setItem(SENT, "yes")));
  addEventListener("pageshow", ({ persisted }) => {
    withStorage(() => {
      const cameBack = persisted || arrival() === "back_forward";
      if (cameBack && sessionStorage.getItem(SENT)) location.replace(home);
      else if (form.dataset.keep === "GET") sessionStorage.removeItem(SENT);
    });
  });
  // A refused form is then not sent again by Back or a reload.
  if (form.dataset.keep === "POST") history.replaceState(null, "", form.action);
  for (const link of document.querySelectorAll("a")) {
    if (!link.matches("#again, footer a")) continue;
    const url = link.href;
    link.addEventListener("click", (event) => {
      event.preventDefault();
      location.replace(url);
    });
  }
}

form.addEventListener("keydown", moveOn);
const recent = document.getElementById("recent");
if (recent) offerRecentNames(recent);
if (form.dataset.home) leadBackTo(form.dataset.home);
