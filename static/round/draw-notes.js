// What there is to say about the open entry, and about others that need the player.
import { h } from "./dom.js";
import { PLAIN_SCORE } from "./editing.js";

/** @import { Group } from "../keypads/types.js" */
/** @import { Child } from "./dom.js" */
/** @import { About } from "./draw-cards.js" */
/** @import { Previews } from "./previews.js" */
/** @import { Session } from "./session.js" */
/** @import { Preview } from "./types.js" */

/** @param {string} look @param {string} text @param {Child[]} buttons */
export const noteShape = (look, text, ...buttons) =>
  h("span", { class: `note ${look}` }, h("span", {}, text), ...buttons);

/** @param {string} act @param {string} label */
const action = (act, label) => h("button", { "data-act": act }, label);

/** Problems lie beside their melds. @param {Previews<any>} previews @param {boolean} isAsking @returns {About} */
export function aboutMelds(previews, isAsking) {
  return (/** @type {Group} */ group) => {
    const { read, notes = [] } = (group.isMeld && previews.melds.get(group.cards.join(" "))) || {};
    const due = isAsking ? [] : notes.filter((note) => previews.isDue(note, !group.opener));
    return { read, notes: due.map((note) => noteShape(note.severity, note.text)), isBad: due.length > 0 };
  };
}

/** @param {Session} session @param {Previews<Preview>} previews @returns {Child[]} */
function problemShapes({ open }, previews) {
  const preview = previews.current;
  if (!open || !preview) return [];
  const due = preview.notes.filter((note) => previews.isDue(note));
  const shapes = due
    .filter((note) => note.meld === null || open.editing.typed)
    .map((note) => {
      const isGentle = note.unfinished && previews.patience !== "none";
      return noteShape(isGentle ? "" : note.severity, note.text);
    });
  const { offer, anyway } = preview;
  if (offer) shapes[0]?.children.push(action("offer", offer.label));
  const isStuck =
    previews.patience === "none" ||
    due.some((note) => note.severity === "error" && !note.unfinished && note.meld === null);
  return [...shapes, anyway && isStuck && h("button", { class: "anyway", "data-act": "anyway" }, anyway.label)];
}

/** What is saved or held in the open entry's place, where the cards do not show it. @param {Session} session */
function placeShape(session) {
  const {
    open,
    round,
    news,
    page: { words },
  } = session;
  if (!open) return null;
  const turn = session.turn(open.slot);
  const held = turn.parcel?.held;
  if (held?.conflict) return noteShape("error", held.message ?? "", action("compare", words.look));
  if (held)
    return noteShape(
      "warning",
      held.preview ? words.status_held : (held.message ?? ""),
      action("discard", words.discard),
    );
  if (round.standing === "gone")
    return noteShape("warning", session.match.current ? words.gone : words.over, action("discard", words.discard));
  if (news) return noteShape("warning", `${words.meanwhile} ${news.receipt}`, action("discard", words.use_theirs));
  const plain = turn.kind !== PLAIN_SCORE && turn.isCovered && round.saved[`${PLAIN_SCORE}-${turn.side}`];
  if (plain) return noteShape("", `${plain.receipt}. ${words.replaces_plain}`);
  return turn.saved && !open.untouched && !session.notice && noteShape("", turn.saved.receipt);
}

/** Another entry that was refused, or was begun and not saved. @param {Session} session */
function elsewhereShape(session) {
  const {
    open,
    round,
    outbox,
    page: { words },
  } = session;
  const isElsewhere = (/** @type {{ round: number, slot: string }} */ each) =>
    each.round !== round.id || each.slot !== open?.slot;
  const held = outbox.parcels.all().find((parcel) => parcel.held && isElsewhere(parcel));
  const draft = !session.isTouched && outbox.drafts.all().find((each) => each.round !== round.id);
  const other = held ?? draft;
  if (!other) return null;
  const link = h(
    "a",
    { class: "button", href: other.url, "data-act": `open ${other.round} ${other.slot}` },
    words.look,
  );
  return noteShape(held ? "error" : "", `${held ? words.status_held : words.draft} ${other.title}`, link);
}

/** @param {Session} session @param {Previews<Preview>} previews @param {string} trouble with the server
 * @returns {Child[]} */
export function noteShapes(session, previews, trouble) {
  const {
    notice,
    page: { words },
  } = session;
  const place = placeShape(session);
  const isRedundant = notice?.canDiscard && place;
  return [
    trouble && noteShape("error", trouble),
    ...problemShapes(session, previews),
    place,
    elsewhereShape(session),
    notice &&
      !isRedundant &&
      noteShape(notice.look, notice.text, notice.canDiscard && action("discard", words.discard)),
    session.open && !session.isTouched && session.match.left_out && noteShape("warning", session.match.left_out),
  ];
}
