// What is typed in a [data-keep] form outlasts a reload and a change of language.
// The attribute holds the method that brought the page: after a POST, its fields are typed and not saved.

const KEY = "scorekeeper typed";
const FRESH = ["csrf_token", "nonce", "agreed"];

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */
/** @typedef {{ path: string, switching: boolean, forms: Record<string, Record<string, string>> }} Kept */

const forms = [...document.forms].filter((form) => form.dataset.keep);
const touched = new Set(forms.filter((form) => form.dataset.keep === "POST"));
let switching = false;

/** @param {HTMLFormElement} form */
const fieldsOf = (form) =>
  /** @type {Field[]} */ ([...form.querySelectorAll("input, select")]).filter(({ name }) => !FRESH.includes(name));

/** @param {Field} field @returns {field is HTMLInputElement & { type: "radio" }} */
const isRadio = (field) => field.type === "radio";

function keep() {
  /** @type {Kept} */
  const kept = { path: location.pathname, switching, forms: {} };
  for (const form of touched) {
    const filled = fieldsOf(form).filter((field) => !isRadio(field) || field.checked);
    kept.forms[form.id] = Object.fromEntries(filled.map((field) => [field.name, field.value]));
  }
  sessionStorage.setItem(KEY, JSON.stringify(kept));
}

/** @param {HTMLFormElement} form @param {Record<string, string>} values */
function fill(form, values) {
  for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
    const value = values[field.name];
    if (field.value !== value && !isRadio(field)) field.closest("details")?.setAttribute("open", "");
    if (isRadio(field)) field.checked = field.value === value;
    else field.value = value;
  }
  touched.add(form);
}

/** How this page was reached. */
export function arrival() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type;
}

function restore() {
  /** @type {Kept | null} */
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);
  if (kept?.path !== location.pathname || !(kept.switching || arrival() === "reload")) return;
  for (const form of forms.filter(({ id }) => id in kept.forms)) fill(form, kept.forms[form.id]);
}

/** @param {() => void} use */
export function withStorage(use) {
  try {
    use();
  } catch {
    // Storage is off or full, and the form works without it.
  }
}

withStorage(restore);
for (const form of forms) form.addEventListener("input", () => touched.add(form));
document.querySelector("footer nav")?.addEventListener("click", () => (switching = true));
addEventListener("pagehide", () => withStorage(keep));
