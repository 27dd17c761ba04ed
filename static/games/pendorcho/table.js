// The keypad for a team's table: which keys each step of melding.js offers, and what it shows.
import { JOKER, meldsOf, meldsText, parse, rankOf } from "../../keypads/cards.js";
import { rankKey, suitKey, undoKey, wordKey } from "../../keypads/keys.js";
import { hasQuestion, isOpen, pressed, ranksOf } from "./melding.js";

/** @import { Key, Kit, Pad, Way } from "../../keypads/types.js" */
/** @import { Shape, Table } from "./melding.js" */

const COUNTS = [2, 3, 4, 5, 6, 7, 8];

/** @param {Way} way @param {Kit} kit @returns {Pad<Table>} */
export function tablePad(way, kit, { everyCard = false } = {}) {
  const { words, deck } = kit;
  /** @type {Shape} */
  const shape = { ...kit.facts.own, everyCard };

  /** @param {Table} table @param {string} rank */
  function takesRank(table, rank) {
    const meld = table.melds[table.at];
    if (table.step === "replace") return ranksOf(meld).has(rank);
    if (table.step === "last") return rank === shape.ladder[0] || rank !== rankOf(meld[0]);
    return !hasQuestion(table);
  }

  /** Counts while a pierna is open, and else suits. @param {Table} table @returns {Key[]} */
  function middleRow(table) {
    if (isOpen(table) && !table.suit && ranksOf(table.melds[table.at]).size === 1) {
      return COUNTS.map((count) => ({ key: `count ${count}`, label: `×${count}`, look: "count", press: `x${count}` }));
    }
    return deck.suits.map((suit) => ({
      ...suitKey(suit, kit),
      pressed: suit === table.suit,
      disabled: hasQuestion(table),
    }));
  }

  /** The wilds, or the answers to a question. @param {Table} table @returns {Key[]} */
  function lastRow(table) {
    if (table.step === "ace") return [wordKey("ace low", words.ace_low, "l"), wordKey("ace high", words.ace_high, "h")];
    if (table.step === "replace") return [wordKey("extends", words.extends, ",")];
    if (table.step === "two") {
      const ownSuit = words.own_two.replace("{suit}", deck.names[table.suit]);
      return [wordKey("two own", ownSuit, table.suit.toLowerCase()), wordKey("two wild", words.other_two, "w")];
    }
    return [
      wordKey(`wild ${JOKER}`, deck.names[JOKER], "*"),
      wordKey(`wild ${shape.two}*`, words.wild_two, "w"),
      wordKey("next", words.next_meld, ",", !isOpen(table)),
    ];
  }

  /** @param {string[]} meld @returns {Key[]} */
  function tools(meld) {
    const declare = { key: "declare", label: words.two_is_wild, pressed: meld.some((card) => parse(card).declared) };
    const drop = { key: "drop", label: words.remove_meld, look: "danger" };
    return [...(meld.some((card) => rankOf(card) === shape.two) ? [declare] : []), ...(meld.length ? [drop] : [])];
  }

  return {
    start(fields) {
      const melds = meldsOf(fields.melds);
      return { melds, at: melds.length - 1, step: "more", suit: "" };
    },
    press: (table, name, value) => pressed(table, name, value, shape),
    fields: (table) => ({ melds: meldsText(table.melds) }),
    keys(table) {
      const ranks = deck.ranks.filter((rank) => rank !== JOKER);
      const keys = ranks.map((rank) => ({ ...rankKey(rank, kit), disabled: !takesRank(table, rank) }));
      return [{ columns: 7, keys: [...keys, undoKey(kit)] }, { keys: middleRow(table) }, { keys: lastRow(table) }];
    },
    felt: (table) => ({
      groups: table.melds.map((cards, i) => {
        const group = { cards, label: words.meld, isMeld: true };
        if (i === table.at && isOpen(table)) return { ...group, opener: null, tools: tools(cards) };
        return { ...group, opener: `open ${i}`, marks: i === table.at ? [...cards.keys()] : [] };
      }),
    }),
    prompt: (table) =>
      table.melds.length ? words[`step_${table.step === "chosen" ? "open" : table.step}`] : way.prompt,
    isAsking: hasQuestion,
  };
}
