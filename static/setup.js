const form = document.querySelector(".setup");
const recent = document.getElementById("recent");
const shown = (field) => !field.closest("details:not([open])") && field.offsetParent;
const fields = (selector) => [...form.querySelectorAll(selector)].filter(shown);

// Enter moves on to the next name, instead of starting a match with half the table.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[enterkeyhint=next]")) return;
  event.preventDefault();
  const all = fields("[enterkeyhint=next]");
  (all[all.indexOf(event.target) + 1] ?? form.querySelector(".primary")).focus();
});

if (recent) {
  const seats = () => fields("[name^=name-]");
  const markTaken = () => {
    for (const button of recent.querySelectorAll("button")) {
      button.disabled = seats().some((field) => field.value === button.textContent);
    }
  };
  recent.hidden = false;
  recent.addEventListener("click", (event) => {
    if (!event.target.matches("button")) return;
    if (seats().every((field) => field.value)) form.querySelector("details")?.setAttribute("open", "");
    const free = seats().find((field) => !field.value);
    if (free) free.value = event.target.textContent;
    markTaken();
  });
  form.addEventListener("input", markTaken);
  markTaken();
}
