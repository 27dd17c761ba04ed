// Draws the whole round page from a session.
import { byId, draw, fill, h } from "./dom.js";
import { drawEntry, fitCards } from "./draw-entry.js";
import { noteShapes } from "./draw-notes.js";
import { stripShapes, totalsShapes } from "./draw-turns.js";
import { missingHere, runningTotals, turnsOf } from "./turns.js";
/** @import { Camera } from "./pictures/camera.js" */
/** @import { Previews } from "./previews.js" */
/** @import { Session } from "./session.js" */
/** @import { Preview } from "./types.js" */

/**
 * Describes the buttons that play on between entries, with the likeliest last, under the thumb. The next round
 * waits for the sheet, unless the server is away: then it is always on offer, since other phones' entries cannot
 * be seen from here.
 * @param {Session} session @param {boolean} isStalled
 */
function onwardShapes(session, isStalled) {
  const { round, page, state } = session;
  const turns = session.turns();
  const [unclaimed] = missingHere(round, turns);
  const missing = unclaimed ?? turns.find((turn) => turn.isMissing);
  const later = isStalled && session.nextRound();
  if (state === "summary" && !missing && !later) {
    return [
      h("button", { id: "next", class: "primary big", "data-act": "done", "data-press": "enter" }, page.words.done),
    ];
  }
  const here = missing && { round, turn: missing, name: missing.title };
  const next = later && { ...later, name: later.round.name };
  const offers = (unclaimed ? [next, here] : [here, next]).flatMap((offer) => offer || []);
  return offers.map((offer, position) => {
    const isLikeliest = position === offers.length - 1;
    const isForOthers = !isStalled && (state === "waiting" || !unclaimed);
    const attributes = {
      id: isLikeliest && "next",
      class: isLikeliest && !isForOthers ? "primary big" : "big",
      "data-act": `open ${offer.round.id} ${offer.turn.slot}`,
      "data-press": isLikeliest && "enter",
    };
    return h("button", attributes, fill(page.words.enter, { name: offer.name }));
  });
}

/** Gathers the figures for a game's own sheet. Unlike the strip of turns, it shows drafts too, as they are tapped.
 * The summary is read aloud, so it has only what is saved.
 * @param {Session} session @param {Preview | null} preview @param {boolean} isStalled */
function sheetData(session, preview, isStalled) {
  const { game, match, round, open, outbox } = session;
  const drafts = (open ? outbox.drafts.all() : []).map((draft) => {
    // Only Python can read typed notation.
    const fields = (draft.slot === open?.slot && open.editing.typed && preview?.fields) || draft.fields;
    return { ...draft, fields, isDraft: true };
  });
  const unsent = [...outbox.pendingSaves.all(), ...drafts.filter((draft) => draft.round === round.id)];
  return {
    session,
    isStalled,
    turns: turnsOf(game, match, round, unsent),
    totals: runningTotals(game, match, round, unsent),
  };
}

/** Draws everything but the open entry.
 * @param {Session} session @param {Preview | null} preview @param {boolean} isStalled the server is away, or slow */
export function drawTable(session, preview, isStalled) {
  const { open, round, match, game } = session;
  const turn = open && match.turns[open.slot];
  const title = turn?.title ?? round.name;
  draw(byId("title"), [title]);
  draw(byId("caption"), [[turn && round.name, round.caption].filter(Boolean).join(" · ")]);
  if (game.sheet) {
    const data = sheetData(session, preview, isStalled);
    draw(byId("turns"), game.sheet.figures(data));
    draw(byId("totals"), game.sheet.cards(data));
  } else {
    const totals = session.totals();
    draw(byId("turns"), stripShapes(session, totals, isStalled));
    draw(byId("totals"), totalsShapes(session, totals, isStalled));
  }
  if (!open) draw(byId("folded"), []);
  draw(byId("onward"), open ? [] : onwardShapes(session, isStalled));
  document.body.classList.toggle("resting", !open);
  document.body.classList.toggle("whose-below", !!open && !game.sheet);
  if (!document.title.startsWith(`${title} · `)) document.title = `${title} · Scorekeeper`;
}

/** Draws the open entry and the notes. @param {Session} session @param {Previews<Preview>} previews
 * @param {string} trouble what keeps the server from saving @param {boolean} isStalled @param {Camera | null} [camera] */
export function drawOpen(session, previews, trouble, isStalled, camera) {
  const { open, isTouched } = session;
  draw(byId("notes"), [...(camera?.draw() ?? []), ...noteShapes(session, previews, trouble, isStalled)]);
  const entered = open ? drawEntry(session, open, previews, !!camera?.isAwaited) : [];
  // A screen reader hears of a tap once, when Python has answered or has had its time.
  if (isTouched && !previews.current && previews.patience === "typing") return;
  const notes = [...document.querySelectorAll("#entry .note > span")].map((note) => note.textContent);
  draw(byId("spoken"), [[...(isTouched ? entered : [byId("title").textContent]), ...notes].filter(Boolean).join(". ")]);
}

/** Scrolls to what matters. That takes a layout, so call it in the next frame. @param {boolean} hasMoved to another entry */
export function settleScreen(hasMoved) {
  if (hasMoved) document.body.classList.remove("tight");
  fitCards();
  for (const box of [byId("notes"), byId("card-area"), byId("overview")]) {
    box.tabIndex = box.scrollHeight > box.clientHeight ? 0 : -1; // A keyboard can then scroll it.
  }
  if (hasMoved) document.querySelector("#turns [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
}
