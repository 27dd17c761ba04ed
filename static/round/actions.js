// What each [data-act] control of the round page does.
import { formOf } from "../match/outbox.js";
import { ask } from "../match/requests.js";
import { begin, entryOf, gist, switchTo, wayOf } from "./editing.js";

/** @import { Editing } from "./editing.js" */
/** @import { Previews } from "./previews.js" */
/** @import { Open, Session } from "./session.js" */
/** @import { Preview } from "./types.js" */

/** @param {Session} session @param {Open} open */
export function previewUrl(session, open) {
  const draft = session.draftOf(open);
  return `${draft.url}/preview?${formOf({ ...draft, seen: 0 })}`;
}

/** With what was typed spelled out by Python, card by card. @param {Editing} editing @param {Preview | null} preview */
function spelled(editing, preview) {
  return editing.typed && !editing.said ? { ...editing, fields: { ...editing.fields, ...preview?.fields } } : editing;
}

/** Acts on a preview that has just come. @param {Session} session @param {Preview | null} preview */
export function takePreview(session, preview) {
  const { open } = session;
  if (!open || !preview) return;
  if (preview.same && session.isTouched && session.news) return session.discard();
  if (!open.awaitsKeypad || !open.editing.typed) return;
  open.awaitsKeypad = false;
  session.change(begin(session.setting(open.slot), open.editing.mode, false, spelled(open.editing, preview).fields));
}

/** The phone remembers the way chosen: this page at once, and later ones by its cookie.
 * @param {Session} session @param {Open} open @param {string} mode @param {boolean} typed @param {Preview | null} preview */
function chooseWay(session, open, mode, typed, preview) {
  const setting = session.setting(open.slot);
  session.change(switchTo(setting, typed ? open.editing : spelled(open.editing, preview), mode, typed));
  open.awaitsKeypad = !typed && !preview && open.editing.typed && !open.editing.said;
  const way = wayOf(setting, mode);
  if (way.is_button) return;
  session.page.kinds[way.kind].preferred = mode;
  session.page.typed = typed;
  ask(`${session.round.url}/${open.slot}/preview?mode=${mode}&typed=${Number(typed)}&remember=1`);
}

/** A player's plain score is saved at once. A team's stands for more than this entry, so it is shown first.
 * @param {Session} session @param {Open} open @param {NonNullable<Preview["anyway"]>} anyway */
function countAnyway(session, open, { slot, points, note }) {
  const setting = session.setting(slot);
  const [{ mode }] = setting.ways;
  const fields = { points: `${points}` };
  if (!note) return session.save({ slot, url: `${session.round.url}/${slot}`, mode, fields, points });
  session.openTurn(session.round, slot);
  Object.assign(session.open ?? {}, { wasEmpty: open.wasEmpty });
  session.change(begin(setting, mode, session.page.typed, fields));
  session.notice = { text: note, look: "warning" };
}

/** Python has the last word. Where it has had it already, the entry stays on the screen.
 * @param {Session} session @param {Previews<Preview>} previews */
export function save(session, previews) {
  const { open } = session;
  if (!open) return;
  const preview = previews.current;
  const isBlank = !gist(entryOf(session.setting(open.slot), open.editing).fields);
  if (!preview?.refused && !isBlank) return session.save({ points: preview?.value });
  previews.patience = "none";
  if (!preview) previews.ask();
}

/** @param {Session} session @param {Previews<Preview>} previews @param {string} name @param {string} value */
export function actOnEntry(session, previews, name, value) {
  const { open } = session;
  const preview = previews.current;
  if (!open) return;
  const { mode, typed } = open.editing;
  const held = session.turn(open.slot).parcel;
  if (name === "way") chooseWay(session, open, value, session.page.typed, preview);
  if (name === "typing") chooseWay(session, open, mode, !typed, preview);
  if (name === "nothing") session.save({ mode: session.setting(open.slot).ways[0].mode, fields: { nothing: "1" } });
  if (name === "offer" && preview?.offer) session.save({ mode: preview.offer.mode, fields: preview.offer.fields });
  if (name === "anyway" && preview?.anyway) countAnyway(session, open, preview.anyway);
  if (name === "discard") session.discard();
  // The answer to a clash sends exactly what was compared.
  if (name === "insist" && held?.held?.insist) session.save({ ...held, ...held.held.insist, ahead: false });
}
