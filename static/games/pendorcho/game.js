// Pendorcho on the round page. Every figure comes from scorekeeper/games/pendorcho/keypad.py.
import { cardsOf, meldsOf, sum, worth } from "../../keypads/cards.js";
import { loosePad } from "../../keypads/loose.js";
import { evaluate, totalPad } from "../../keypads/total.js";
import { isUnbroken, isWild, ranksOf } from "./melding.js";
import { tablePad } from "./table.js";

/** @import { Entry, Facts, Game } from "../../keypads/types.js" */
/** @import { Fields } from "../../match/outbox.js" */

/** @param {Entry[]} entries */
const endingOf = (entries) => entries.find((entry) => entry.kind === "ending")?.fields;

/** @param {Fields} ending */
const takersOf = (ending) => [ending.took_pendorcho ?? []].flat();

/** @param {string[]} meld @param {Facts} facts */
function meldPoints(meld, { values, own }) {
  const isPure = !meld.some(isWild) && (ranksOf(meld).size === 1 || isUnbroken(meld, own.ladder));
  return sum([worth(meld, values), meld.length < own.closed_length ? 0 : own.bonuses[isPure ? "pure" : "impure"]]);
}

/** @type {Game} */
export const pendorcho = {
  pad(way, kit) {
    if (way.mode === "ending") return null;
    return (way.mode === "melds" ? tablePad : way.mode === "points" ? totalPad : loosePad)(way, kit);
  },

  points({ kind, mode, fields }, facts) {
    if (kind === "ending") return 0;
    if (kind === "hand") {
      const held = mode === "points" ? evaluate(fields.points) : worth(cardsOf(fields.left), facts.values);
      return held && -held;
    }
    if (mode === "melds") return sum(meldsOf(fields.melds).map((meld) => meldPoints(meld, facts)));
    const bonuses = Object.entries(facts.own.bonuses).map(([name, bonus]) => {
      const count = evaluate(fields[name] || "0");
      return count && count * bonus;
    });
    return sum([evaluate(fields.points), ...bonuses]);
  },

  beyond(entries, side, _total, { own }) {
    const ending = endingOf(entries);
    if (!ending) return 0;
    const closing = own.side_of[`${ending.closed_by}`] === side ? own.closing : 0;
    return closing + (takersOf(ending).includes(`${side}`) ? 0 : own.no_pendorcho);
  },

  excused: (entries) => [`hand-${endingOf(entries)?.closed_by}`],

  // Choosing the closer ticks their team. Only a tick that came that way, in this very entry, goes with them again.
  amend(fields, before, { own }) {
    if (!("closed_by" in fields)) return fields;
    const cameWithCloser = takersOf(fields).find((side) => side === before._came_with_closer) ?? "";
    if (fields.closed_by === (before.closed_by ?? "")) return { ...fields, _came_with_closer: cameWithCloser };
    const others = takersOf(fields).filter((side) => side !== cameWithCloser);
    const team = `${own.side_of[`${fields.closed_by}`] ?? ""}`;
    const added = team && !others.includes(team) ? [team] : [];
    return { ...fields, took_pendorcho: [...others, ...added].sort(), _came_with_closer: added[0] ?? "" };
  },
};
