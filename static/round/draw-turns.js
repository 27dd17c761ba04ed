// Describes everyone's figures: the strip of turns on top, and the table of totals that shows between entries.
import { figure, fill, h, unseen } from "./dom.js";
import { PLAIN_SCORE } from "./editing.js";

/** @import { RunningTotal, TurnNow } from "./turns.js" */
/** @import { Child } from "./dom.js" */
/** @import { Session } from "./session.js" */
/** @import { Badge } from "./types.js" */
/** @typedef {Record<string, string>} Words */

const ROOM_FOR_NAMES = 4; // With more turns than this, the strip shows badges in place of names.

/** @param {Badge | null} badge */
const badgeShape = (badge) =>
  badge &&
  h("span", {
    class: `badge colour-${badge.colour}${badge.initials.length > 2 ? " three-letters" : ""}`,
    "data-initials": badge.initials,
    "aria-hidden": "true",
  });

/** Writes a total, with ≈ if it is provisional and +? if a part is unknown.
 * @param {RunningTotal} running @param {Words} words */
export function totalText({ total, isProvisional, isPartial }, words) {
  return `${isProvisional ? "≈" : ""}${figure(total, words)}${isPartial ? "+?" : ""}`;
}

/** Says in one word how far a turn has come. The word is also its class. @param {TurnNow} turn @param {boolean} isStalled */
export function statusOf({ pending, saved }, isStalled) {
  if (pending?.isDraft) return "draft";
  if (pending?.rejected) return "rejected";
  if (pending) return isStalled ? "unchecked" : "sending";
  return saved ? (saved.is_faulty ? "faulty" : "done") : "empty";
}

/** @param {Session} session @param {Map<number, RunningTotal>} totals @param {boolean} isStalled @returns {Child[]} */
export function stripShapes(session, totals, isStalled) {
  const { words, kinds } = session.page;
  const open = session.open && session.match.turns[session.open.slot];
  const isReplaced = (/** @type {TurnNow} */ turn) =>
    turn.isCovered || (open?.kind === PLAIN_SCORE && turn.side === open.side);
  const isShown = (/** @type {TurnNow} */ turn) =>
    ((turn.isMissing || turn.entry) && !isReplaced(turn)) || turn.pending?.rejected || turn.slot === open?.slot;
  const turns = session.turns();
  // A plain score takes the place of its side's first turn.
  const place = (/** @type {TurnNow} */ turn) =>
    session.round.slots.includes(turn.slot) ? turns.indexOf(turn) : turns.findIndex(({ side }) => side === turn.side);
  const shown = turns.filter(isShown).sort((a, b) => place(a) - place(b));

  return shown.map((turn) => {
    const status = statusOf(turn, isStalled);
    const running = turn.is_whole_side && turn.side !== null ? totals.get(turn.side) : undefined;
    const isOnlyTurnOfSide = running && shown.filter(({ side }) => side === turn.side).length === 1;
    const points = isOnlyTurnOfSide ? running.points : turn.points;
    const hasFigure = turn.entry && status !== "rejected" && kinds[turn.kind].has_points;
    const hasName = !turn.badge || shown.length <= ROOM_FOR_NAMES;
    const attributes = {
      href: `${session.round.url}/${turn.slot}`,
      class: turn.badge ? status : `${status} named`,
      title: turn.title,
      "data-act": `open ${session.round.id} ${turn.slot}`,
      "aria-current": turn.slot === session.open?.slot && "page",
    };
    return h(
      "a",
      attributes,
      unseen([words[`status_${status}`], turn.title].filter(Boolean).join(": ")),
      h(
        "span",
        { class: "whose", "aria-hidden": "true" },
        hasName
          ? h("span", { class: turn.badge && `colour-${turn.badge.colour}` }, turn.label)
          : badgeShape(turn.badge),
      ),
      h("b", {}, hasFigure && (points === null ? "?" : figure(points, words))),
      h("small", {}, running && unseen(`${words.total} `), running && totalText(running, words)),
    );
  });
}

/** @param {Session} session @param {Map<number, RunningTotal>} totals @param {boolean} isStalled @returns {Child[]} */
export function totalsShapes(session, totals, isStalled) {
  const { words } = session.page;
  const turns = session.turns();
  const rows = session.match.sides.flatMap((side) => {
    const own = turns.filter((turn) => turn.side === side.id);
    const running = totals.get(side.id);
    if (!own.length || !running) return [];
    const points = !own.some((turn) => turn.entry) ? "" : running.points === null ? "?" : figure(running.points, words);
    return h(
      "tr",
      { class: side.id === session.match.my_side && "mine" },
      h("th", { scope: "row" }, badgeShape(side.badge), side.name),
      h("td", {}, points),
      h("td", { class: running.isProvisional && "provisional" }, totalText(running, words)),
    );
  });
  const heads = [unseen(words.who), session.round.name, words.total].map((text) => h("th", { scope: "col" }, text));
  const missing = turns.filter((turn) => turn.isMissing).map((turn) => turn.title);
  const isProvisional = [...totals.values()].some((running) => running.isProvisional);
  return [
    h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows)),
    isProvisional && h("p", { class: "hint" }, isStalled ? words.provisional : words.status_sending),
    missing.length > 0 &&
      h("p", { class: "hint", id: "waiting" }, fill(words.still_to_enter, { names: missing.join(", ") })),
    session.match.left_out && h("p", { class: "hint" }, session.match.left_out),
  ];
}
