// Pentarex on the round page. Every figure comes from scorekeeper/games/pentarex/keypad.py.
import { cardsOf, rankOf, worth } from "../../keypads/cards.js";
import { loosePad } from "../../keypads/loose.js";
import { evaluate, totalPad } from "../../keypads/total.js";
import { costKey, handPad } from "./hand.js";

/** @import { Entry, Facts, Game } from "../../keypads/types.js" */
/** @import { Fields } from "../../match/outbox.js" */

/** @param {Fields} fields */
const laidCards = (fields) => [...cardsOf(fields.melds), ...cardsOf(fields.left)];

/** @param {Entry} entry @param {Facts} facts */
function isFeat({ fields }, { own: { feat } }) {
  if (!feat) return false;
  const cards = [...laidCards(fields), ...cardsOf(fields.cards)];
  return !!fields.five_kings || cards.filter((card) => rankOf(card) === feat.rank).length >= feat.count;
}

/** @type {Game} */
export const pentarex = {
  pad(way, kit) {
    if (way.mode === "points") return totalPad(way, kit);
    return way.mode === "left" ? loosePad(way, kit, costKey) : handPad(way, kit);
  },

  points(entry, facts) {
    if (isFeat(entry, facts)) return 0;
    if (entry.mode === "points") return evaluate(entry.fields.points);
    const isLaidOut = entry.mode === "left" || entry.mode === "melds";
    return isLaidOut ? worth(cardsOf(entry.fields.left), facts.values) : null;
  },

  isFeat,

  beyond(entries, side, total, facts) {
    const hand = entries.find((entry) => entry.side === side);
    if (hand?.mode === "away") return null;
    return hand && isFeat(hand, facts) && facts.own.feat.wipes ? -total : 0;
  },

  // A whole hand is the melds and leftovers together. They part again as they were, unless the hand was changed.
  carry(fields, from, to) {
    if ((from === "cards") === (to === "cards")) return fields;
    const { melds = "", left = "", cards = "", _melds = "", _left = "" } = fields;
    if (to === "cards") {
      return { ...fields, cards: laidCards(fields).join(" "), melds: "", left: "", _melds: melds, _left: left };
    }
    const isUnchanged = cards === laidCards({ melds: _melds, left: _left }).join(" ");
    return { ...fields, cards: "", melds: isUnchanged ? _melds : "", left: isUnchanged ? _left : cards };
  },
};
