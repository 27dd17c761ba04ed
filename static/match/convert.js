// Loaded only by a phone that still holds something from the first release. See released.js.
import { blankForm, inputsOf, isTick, readForm } from "../round/form.js";
import { convertReleased } from "./released.js";
import { openShelves } from "./shelf.js";

/** @import { Page } from "../round/types.js" */

/** @param {string} kind @param {string} mode @param {(string | boolean)[]} values of a form's inputs, in order */
function named(kind, mode, values) {
  const form = blankForm({ kind, mode });
  inputsOf(form).forEach((input, i) => {
    if (isTick(input)) input.checked = !!values[i];
    else input.value = `${values[i] ?? ""}`;
  });
  return readForm(form);
}

const { store, match, parcels, drafts } = openShelves();
convertReleased(store, match, parcels, drafts);

// The rest needs the round page's forms and buttons.
/** @type {Page | null} */
const page = document.getElementById("turns") && JSON.parse(document.getElementById("data")?.textContent ?? "");
for (const draft of drafts.all()) {
  const kind = page?.match.turns[draft.slot]?.kind;
  if (!page || !kind || !draft.released) continue;
  const { values } = draft.released;
  const button = page.kinds[kind].ways.find((way) => way.has_key)?.fields[0].name ?? "";
  drafts.put({ ...draft, fields: values ? named(kind, draft.mode, values) : { [button]: "1" }, released: undefined });
}
