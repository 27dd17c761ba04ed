// Draws the whole round page from a session.
import { byId, draw, h } from "./dom.js";
import { drawEntry, showLatest } from "./draw-entry.js";
import { noteShapes } from "./draw-notes.js";
import { stripShapes, totalsShapes, totalText } from "./draw-table.js";

/** @import { Previews } from "./previews.js" */
/** @import { Session } from "./session.js" */
/** @import { Preview } from "./types.js" */

/** The button that plays on. A new round waits for the sheet, unless the server is away.
 * @param {Session} session @param {boolean} isStalled */
function onwardShape(session, isStalled) {
  const { words } = session.page;
  const missing = session.turns().find((turn) => turn.isMissing);
  const next = (isStalled && session.upcoming()) || (missing && { round: session.round, turn: missing });
  if (!next) return null;
  const isLater = next.round.id !== session.round.id;
  const label = isLater ? next.round.name : next.turn.title;
  const look = isLater || !session.staysOn ? "primary big" : "big";
  const attributes = {
    id: "next",
    class: look,
    "data-act": `open ${next.round.id} ${next.turn.slot}`,
    "data-press": "enter",
  };
  return h(
    "button",
    attributes,
    words.enter.replace("{name}", () => label),
  );
}

/** All but the open entry. @param {Session} session @param {boolean} isStalled the server is away, or slow */
export function drawTable(session, isStalled) {
  const { open, round, match, page } = session;
  const standings = session.standings();
  const turn = open && match.turns[open.slot];
  const title = turn?.title ?? round.name;
  const standing = standings.get(turn?.side ?? match.my_side ?? -1);
  draw(byId("title"), [title]);
  draw(byId("caption"), [[turn && round.name, round.caption].filter(Boolean).join(" · ")]);
  draw(byId("turns"), stripShapes(session, standings, isStalled));
  draw(byId("totals"), totalsShapes(session, standings, isStalled));
  draw(byId("onward"), [!open && onwardShape(session, isStalled)]);
  draw(byId("standing"), [standing && `${page.words.match_total} ${totalText(standing, page.words)}`]);
  document.body.classList.toggle("resting", !open);
  if (!document.title.startsWith(`${title} · `)) document.title = `${title} · Scorekeeper`;
}

/** @param {Session} session @param {Previews<Preview>} previews @param {string} trouble with the server */
export function drawOpen(session, previews, trouble) {
  const { open, isTouched } = session;
  draw(byId("notes"), noteShapes(session, previews, trouble));
  const said = open ? drawEntry(session, open, previews) : [];
  // A screen reader hears of a tap once, when Python has answered or has had its time.
  if (isTouched && !previews.current && previews.patience === "typing") return;
  const notes = [...document.querySelectorAll("#entry .note > span")].map((note) => note.textContent);
  draw(byId("spoken"), [[...(isTouched ? said : [byId("title").textContent]), ...notes].filter(Boolean).join(". ")]);
}

/** What takes a layout, and so waits for the frame. @param {boolean} hasMoved to another entry */
export function settleScreen(hasMoved) {
  for (const box of [byId("notes"), byId("felt"), byId("overview")])
    box.tabIndex = box.scrollHeight > box.clientHeight ? 0 : -1;
  if (hasMoved) document.querySelector("#turns [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
  showLatest();
}
