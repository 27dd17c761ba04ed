// Building a table: a pierna is rank and count; an escalera is suit, first and last. Where taps can mean two
// things, the table asks. Whether a meld is legal is for Python to say.
import { JOKER, parse, rankOf, without } from "../../keypads/cards.js";

/**
 * @typedef {"more" | "count" | "first" | "last" | "open" | "chosen" | "ace" | "two" | "replace"} Step
 *   "more" is between melds. The last three are questions.
 *
 * @typedef {object} Table
 * @property {string[][]} melds
 * @property {number} at the meld that takes the next card
 * @property {Step} step
 * @property {string} suit of the escalera being built
 */

/**
 * @typedef {object} Shape
 * @property {string[]} ladder the ranks of the longest escalera
 * @property {string} two the rank that can be wild
 * @property {boolean} [everyCard] an escalera is tapped card by card, and no gap is filled in
 */

/** @param {string} card */
export const isWild = (card) => card === JOKER || parse(card).declared;

/** @param {string[]} meld */
export const ranksOf = (meld) => new Set(meld.filter((card) => !isWild(card)).map(rankOf));

/** @param {Table} table */
export const hasQuestion = ({ step }) => step === "ace" || step === "two" || step === "replace";

/** @param {Table} table */
export const isOpen = (table) => table.step !== "more" && !hasQuestion(table);

/** @param {string[]} meld @param {string[]} ladder */
export function isUnbroken(meld, ladder) {
  const ranks = meld
    .map((card) => (isWild(card) ? "" : rankOf(card)))
    .sort()
    .join();
  return (
    meld.length > 2 &&
    ladder.some(
      (_, start) =>
        ladder
          .slice(start, start + meld.length)
          .sort()
          .join() === ranks,
    )
  );
}

/** @param {Table} table @param {string[]} meld @param {Step} step @returns {Table} */
const withMeld = (table, meld, step) => ({
  ...table,
  melds: table.melds.map((old, i) => (i === table.at ? meld : old)),
  step,
});

/** @param {Table} table @returns {Table} */
function closed({ melds, at }) {
  const kept = melds.filter((meld) => meld.length);
  return { melds: kept, at: melds[at]?.length ? kept.indexOf(melds[at]) : kept.length - 1, step: "more", suit: "" };
}

/** @param {Table} table @param {string[]} cards @param {Step} step @returns {Table} */
function begun(table, cards, step, suit = "") {
  const { melds } = closed(table);
  return { melds: [...melds, cards], at: melds.length, step, suit };
}

/** @param {Table} table @param {number} from @param {number} to steps of the ladder @param {string[]} ladder */
function filled(table, from, to, ladder) {
  const run = ladder.slice(Math.min(from, to), Math.max(from, to) + 1).map((rank) => rank + table.suit);
  return run.length > 2 ? closed(withMeld(table, run, "more")) : withMeld(table, run, "open");
}

/** @param {Table} table @param {string} last @param {Shape} shape @returns {Table} */
function endedAt(table, last, { ladder }) {
  const meld = table.melds[table.at];
  const [from, to] = [ladder.indexOf(rankOf(meld[0])), ladder.lastIndexOf(last)];
  // 3 and then A may be 3 up to the ace, or 3-2-A read from the top. The shorter run, tapped upwards, is plain.
  const hasOneAce = (from === 0) !== (to === ladder.length - 1);
  if (hasOneAce && to - from >= ladder.length / 2) return withMeld(table, [...meld, last + table.suit], "ace");
  return filled(table, from, to, ladder);
}

/** @param {Table} table @param {string} rank @param {Shape} shape @returns {Table} */
function withRank(table, rank, shape) {
  const { step, suit } = table;
  const meld = table.melds[table.at];
  if (step === "more") return begun(table, [rank], "count");
  if (step === "first" && !shape.everyCard) return withMeld(table, [rank + suit], "last");
  if (step === "last") return endedAt(table, rank, shape);
  if (step === "replace") {
    return closed(
      withMeld(
        table,
        without(
          meld,
          meld.findIndex((card) => !isWild(card) && rankOf(card) === rank),
        ),
        step,
      ),
    );
  }
  // A 2 in an escalera may be of any suit.
  if (suit && rank === shape.two) return withMeld(table, [...meld, rank], "two");
  return withMeld(table, [...meld, rank + suit], "open");
}

/** @param {Table} table @param {string} wild @param {Shape} shape @returns {Table} */
function withWild(table, wild, { ladder }) {
  const meld = table.melds[table.at];
  if (!meld) return begun(table, [wild], "open");
  const isWhole = (table.step === "more" || table.step === "chosen") && isUnbroken(meld, ladder);
  return withMeld(table, [...meld, wild], isWhole ? "replace" : isOpen(table) ? "open" : "more");
}

/** @param {Table} table @param {number} count of cards that are not wild @returns {Table} */
function counted(table, count) {
  const meld = table.melds[table.at];
  const kept = meld.filter((card) => !isWild(card)).slice(0, count);
  const added = Array(count - kept.length).fill(rankOf(kept[0]));
  return closed(withMeld(table, [...kept, ...added, ...meld.filter(isWild)], "more"));
}

/** @param {Table} table @param {number} index @param {Shape} shape @returns {Table} */
function opened(table, index, { two }) {
  const meld = table.melds[index];
  const others = meld.filter((card) => rankOf(card) !== two);
  const suit = (ranksOf(others).size > 1 && others.map(parse).find((card) => card.suit)?.suit) || "";
  const { melds } = closed(table);
  return { melds, at: melds.indexOf(meld), step: "chosen", suit };
}

/** @param {string[]} meld @param {Shape} shape */
function redeclared(meld, { two }) {
  const declared = meld.findIndex((card) => parse(card).declared);
  const at = declared < 0 ? meld.findIndex((card) => rankOf(card) === two) : declared;
  return meld.map((card, i) => (i !== at ? card : declared < 0 ? `${card}*` : card.slice(0, -1)));
}

/** @param {Table} table @param {string} name @param {string} value @param {Shape} shape @returns {Table} */
export function pressed(table, name, value, shape) {
  const { ladder, two } = shape;
  const meld = table.melds[table.at];
  switch (name) {
    case "rank":
      return withRank(table, value, shape);
    case "suit":
      return begun(table, [], "first", value);
    case "count":
      return counted(table, Number(value));
    case "wild":
      return withWild(table, value, shape);
    case "ace": {
      const other = Math.max(...meld.map((card) => ladder.indexOf(rankOf(card))));
      return filled(table, value === "low" ? 0 : ladder.length - 1, other, ladder);
    }
    case "two":
      return withMeld(table, [...meld.slice(0, -1), two + (value === "wild" ? "*" : table.suit)], "open");
    case "open":
      return opened(table, Number(value), shape);
    case "declare":
      return withMeld(table, redeclared(meld, shape), "open");
    case "remove":
    case "drop": {
      const rest = withMeld(table, name === "drop" ? [] : without(meld, Number(value)), "open");
      return rest.melds[rest.at].length ? rest : closed(rest);
    }
    default: // "next", "extends"
      return closed(table);
  }
}
