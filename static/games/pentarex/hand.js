// The keypad for a hand with its melds, or for a whole hand. Both take suits where runs need them.
import { cardsOf, meldsOf, meldsText, parse, rankOf, without } from "../../keypads/cards.js";
import { suitKey, undoKey, valueKey, wordKey } from "../../keypads/keys.js";

/** @import { Group, Key, Kit, Pad, Way } from "../../keypads/types.js" */

/**
 * @typedef {object} Hand
 * @property {string[][]} groups the melds, and last the loose cards
 * @property {number} at the group that takes the next card
 * @property {number[] | null} marks after a suit: the cards that another suit would change
 */

/** @param {string} rank @param {Kit} kit @returns {Key} */
export function costKey(rank, kit) {
  const key = valueKey(rank, kit);
  return rank === kit.facts.own.trump ? { ...key, note: `${kit.words.trump} ${key.note}`, look: "face trump" } : key;
}

/** @param {Way} way @param {Kit} kit @returns {Pad<Hand>} */
export function handPad(way, kit) {
  const { words, facts, deck } = kit;
  const hasMelds = way.fields.some((field) => field.kind === "melds");
  const loose = way.fields[way.fields.length - 1].name;
  const isLoose = (/** @type {Hand} */ hand) => hand.at === hand.groups.length - 1;

  /** @param {string[]} cards @returns {number[]} */
  const naturals = (cards) => cards.flatMap((card, i) => (facts.wild.includes(rankOf(card)) ? [] : [i]));

  /**
   * A suit goes to all the cards that lack one, or else corrects the last card's. Each further suit starts one card
   * later, so that 5 6 7 ♥ is three hearts, and 5 6 7 ♥ ♠ ♦ is one of each.
   * @param {Hand} hand
   */
  function marked({ groups, at, marks }) {
    const bare = naturals(groups[at]).filter((i) => !parse(groups[at][i]).suit);
    return marks ?? (bare.length ? bare : naturals(groups[at]).slice(-1));
  }

  /** @param {Hand} hand @param {string[]} cards @returns {Hand} */
  const withCards = ({ groups, at }, cards) => ({
    groups: groups.map((old, i) => (i === at ? cards : old)),
    at,
    marks: null,
  });

  /** Empty melds go as the player moves on. @param {string[][]} groups @param {number} at @returns {Hand} */
  function movedTo(groups, at) {
    const kept = groups.filter((group, i) => group.length || i === at || i === groups.length - 1);
    return { groups: kept, at: kept.indexOf(groups[at]), marks: null };
  }

  /** @param {Hand} hand @returns {Hand} */
  const withNewMeld = ({ groups }) => movedTo([...groups.slice(0, -1), [], ...groups.slice(-1)], groups.length - 1);

  /** @param {Hand} hand @param {string} suit @returns {Hand} */
  function suited(hand, suit) {
    const marks = marked(hand);
    const cards = hand.groups[hand.at].map((card, i) => (marks.includes(i) ? rankOf(card) + suit : card));
    return { ...withCards(hand, cards), marks: marks.length > 1 ? marks.slice(1) : marks };
  }

  /** @param {Hand} hand @param {string[]} cards @param {number} i @returns {Group} */
  function groupOf(hand, cards, i) {
    const isMeld = i < hand.groups.length - 1;
    const label = isMeld ? words.meld : hasMelds ? words.left : "";
    if (i !== hand.at) return { cards, label, isMeld, opener: `open ${i}` };
    const tools = isMeld && cards.length ? [{ key: "drop", label: words.remove_meld, look: "danger" }] : [];
    return { cards, label, isMeld, opener: null, tools, marks: facts.own.one_suit ? marked(hand) : [] };
  }

  return {
    start(fields) {
      const melds = hasMelds ? meldsOf(fields.melds) : [];
      const hand = { groups: [...melds, cardsOf(fields[loose])], at: melds.length, marks: null };
      return hasMelds && !hand.groups.flat().length ? withNewMeld(hand) : hand;
    },
    press(hand, name, value) {
      const cards = hand.groups[hand.at];
      if (name === "rank") return withCards(hand, [...cards, value]);
      if (name === "suit") return suited(hand, value);
      if (name === "remove") return withCards(hand, without(cards, Number(value)));
      if (name === "drop") return withCards(hand, []);
      if (name === "next") return withNewMeld(hand);
      return movedTo(hand.groups, name === "open" ? Number(value) : hand.groups.length - 1);
    },
    fields: ({ groups }) => ({
      ...(hasMelds ? { melds: meldsText(groups.slice(0, -1)) } : {}),
      [loose]: groups[groups.length - 1].join(" "),
    }),
    keys(hand) {
      const suits = deck.suits.map((suit) => ({ ...suitKey(suit, kit), disabled: !marked(hand).length }));
      const moves = [
        wordKey("next", words.next_meld, ",", !isLoose(hand) && !hand.groups[hand.at].length),
        wordKey("leftovers", words.left, "l", isLoose(hand)),
      ];
      return [
        { columns: 6, keys: [...deck.ranks.map((rank) => costKey(rank, kit)), undoKey(kit)] },
        ...(facts.own.one_suit ? [{ keys: suits }] : []),
        ...(hasMelds ? [{ keys: moves }] : []),
      ];
    },
    felt: (hand) => ({
      groups: hand.groups
        .map((cards, i) => groupOf(hand, cards, i))
        .filter((group) => group.cards.length || !group.opener),
    }),
    prompt(hand) {
      const cards = hand.groups[hand.at];
      if (facts.own.one_suit && hand.marks) return words.other_suit;
      if (facts.own.one_suit && !hasMelds && marked(hand).some((i) => !parse(cards[i]).suit)) return words.tap_suit;
      return hasMelds && isLoose(hand) ? words.tap_left : way.prompt;
    },
  };
}
