// The match as this phone knows it: Python's word, with the entries that are still on their way laid over it.
import { sum } from "../keypads/cards.js";
import { PLAIN_SCORE, pointsOf } from "./editing.js";

/** @import { Entry, Game } from "../keypads/types.js" */
/** @import { Parcel } from "../match/outbox.js" */
/** @import { Match, Round, Saved, Turn } from "./types.js" */

/**
 * @typedef {object} Filling
 * @property {Saved | undefined} saved
 * @property {Parcel | undefined} parcel the latest from this phone
 * @property {Entry | null} entry
 * @property {number | null} points
 * @property {boolean} isCovered by a plain score, or a plain score by cards
 * @property {boolean} isMissing
 *
 * @typedef {Turn & Filling} TurnNow
 *
 * @typedef {object} Standing
 * @property {number | null} points in this round
 * @property {number} total after it
 * @property {boolean} isProvisional the total holds something that Python has not seen
 * @property {boolean} isPartial and lacks something that only Python can work out
 */

/** Every slot of a round, plain scores included. @param {Game} game @param {Match} match @param {Round} round
 * @param {Parcel[]} parcels @returns {TurnNow[]} */
export function turnsOf(game, match, round, parcels) {
  const own = parcels.filter((parcel) => parcel.round === round.id && match.turns[parcel.slot]);
  const scores = Object.values(match.turns).filter((turn) => turn.kind === PLAIN_SCORE);
  const sides = new Set(round.slots.map((slot) => match.turns[slot].side).filter((side) => side !== null));

  // A side's latest entry decides: a plain score stands in for its cards, and cards take its place again.
  const plain = new Set(scores.filter(({ slot }) => round.saved[slot]).map(({ side }) => side));
  for (const { side, kind } of own.filter(({ held }) => !held).map(({ slot }) => match.turns[slot])) {
    if (kind === PLAIN_SCORE) plain.add(side);
    else plain.delete(side);
  }

  const all = [
    ...round.slots.map((slot) => match.turns[slot]),
    ...scores.filter(({ side }) => side !== null && sides.has(side)),
  ];
  const turns = all.map((turn) => {
    const saved = round.saved[turn.slot];
    const parcel = own.filter(({ slot }) => slot === turn.slot).at(-1);
    const sent = parcel?.held ? undefined : parcel;
    const source = sent ?? saved;
    const entry = source ? { kind: turn.kind, mode: source.mode, fields: source.fields } : null;
    const points = source?.points ?? (entry && pointsOf(game, entry, round.facts));
    const isPlain = turn.side === null ? plain.size >= sides.size : plain.has(turn.side);
    return { ...turn, saved, parcel, entry, points, isCovered: isPlain !== (turn.kind === PLAIN_SCORE) };
  });

  const excused = (own.length && game.excused?.(turns.flatMap(({ entry }) => entry ?? []))) || round.excused;
  return turns.map((turn) => ({
    ...turn,
    isMissing: !turn.entry && !turn.parcel && !turn.isCovered && !excused.includes(turn.slot),
  }));
}

/** @param {Game} game @param {Round} round @param {TurnNow[]} turns @param {number} side @param {number} total */
function provisionalPoints(game, round, turns, side, total) {
  const counting = turns.flatMap((turn) => (turn.entry && !turn.isCovered ? [{ ...turn, ...turn.entry }] : []));
  const own = counting.filter((turn) => turn.side === side);
  const isPlain = own.some((turn) => turn.kind === PLAIN_SCORE);
  const beyond = isPlain || !game.beyond ? 0 : game.beyond(counting, side, total, round.facts);
  return sum([...own.map((turn) => turn.points), beyond, round.adjustments[side] ?? 0]);
}

/**
 * Each side's points in one round, and its total with that round and the open ones before it.
 * @param {Game} game @param {Match} match @param {Round} shown @param {Parcel[]} parcels
 * @returns {Map<number, Standing>}
 */
export function standingsOf(game, match, shown, parcels) {
  const waiting = parcels.filter((parcel) => !parcel.held);
  const isTouched = (/** @type {Round} */ round) => waiting.some((parcel) => parcel.round === round.id);
  const isInPlay = (/** @type {Round} */ round) =>
    round.number >= (match.current ?? Infinity) && round.number <= shown.number;
  const rounds = match.rounds
    .filter((round) => round.standing !== "gone" && (isInPlay(round) || isTouched(round)))
    .map((round) => ({ round, turns: turnsOf(game, match, round, parcels) }));

  return new Map(
    match.sides.map((side) => {
      /** @type {Standing} */
      const standing = {
        points: shown.points[side.id] ?? null,
        total: side.total,
        isProvisional: false,
        isPartial: false,
      };
      for (const { round, turns } of rounds.filter(({ turns }) => turns.some((turn) => turn.side === side.id))) {
        const isCounted = round.standing === "counted";
        const checked = round.points[side.id] ?? 0;
        const before = isCounted ? round.before[side.id] : standing.total;
        const isChanged = isTouched(round) || standing.isProvisional;
        const points = isChanged ? provisionalPoints(game, round, turns, side.id, before) : checked;
        standing.total += (points ?? 0) - (isCounted ? checked : 0);
        standing.isProvisional ||=
          points !== checked || turns.some((turn) => turn.side === side.id && turn.parcel && !turn.parcel.held);
        standing.isPartial ||= points === null;
        if (round.id === shown.id) standing.points = points;
      }
      return [side.id, standing];
    }),
  );
}

/** This phone's own missing turns, in the order that Python gave. @param {Round} round @param {TurnNow[]} turns */
export const ownMissing = (round, turns) =>
  round.mine.flatMap((slot) => turns.find((turn) => turn.slot === slot && turn.isMissing) ?? []);

/**
 * A phone that entered its own cards leaves the rest to the others; one that keeps score goes round the table.
 * @param {Round} round @param {TurnNow[]} turns @param {Turn} after @returns {TurnNow | undefined}
 */
export function nextTurn(round, turns, after) {
  if (!after.is_foreign) return ownMissing(round, turns)[0];
  const at = turns.findIndex((turn) =>
    after.kind === PLAIN_SCORE ? turn.side === after.side : turn.slot === after.slot,
  );
  return [...turns.slice(at + 1), ...turns].find((turn) => turn.isMissing);
}
