// Cards as Python writes them: "10H", "K", "JK", "2H*". Any other spelling is for Python to read.

/** @import { Deck } from "./types.js" */

export const JOKER = "JK";

/** @param {string} card */
export function parse(card) {
  const [, rank = "", suit = "", star] = card.match(/^(JK|10|[2-9JQKA])([A-Z])?(\*)?$/) ?? [];
  return { rank, suit, declared: !!star };
}

/** @param {string} card */
export const rankOf = (card) => parse(card).rank;

/** Of a field with loose cards, or with melds. @param {string | string[] | undefined} text */
export const cardsOf = (text) => `${text ?? ""}`.split(/\s+/).filter(Boolean);

/** @param {string | string[] | undefined} text */
export const meldsOf = (text) =>
  `${text ?? ""}`
    .split("\n")
    .map(cardsOf)
    .filter((meld) => meld.length);

/** @param {string[][]} melds */
export const meldsText = (melds) =>
  melds
    .map((meld) => meld.join(" "))
    .filter(Boolean)
    .join("\n");

/** @param {string} card @param {Deck} deck */
export function isCard(card, deck) {
  const { rank, suit } = parse(card);
  return deck.ranks.includes(rank) && (!suit || deck.suits.includes(suit));
}

/** Null if any part is unknown. @param {(number | null | undefined)[]} parts */
export function sum(parts) {
  return parts.every((part) => typeof part === "number") ? parts.reduce((total, part) => total + part, 0) : null;
}

/** @param {string[]} cards @param {Record<string, number>} values */
export const worth = (cards, values) => sum(cards.map((card) => values[rankOf(card)]));

/** @template T @param {T[]} items @param {number} index */
export const without = (items, index) => items.filter((_, i) => i !== index);
