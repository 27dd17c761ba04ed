// Loose cards, at one tap a card.
import { cardsOf, without } from "./cards.js";
import { undoKey, valueKey } from "./keys.js";

/** @import { Key, Kit, Pad, Way } from "./types.js" */

/**
 * @param {Way} way
 * @param {Kit} kit
 * @param {(rank: string, kit: Kit) => Key} [keyOf]
 * @returns {Pad<string[]>}
 */
export function loosePad(way, kit, keyOf = valueKey) {
  const [{ name: field }] = way.fields;
  const keys = [...kit.deck.ranks.map((rank) => keyOf(rank, kit)), undoKey(kit)];
  return {
    start: (fields) => cardsOf(fields[field]),
    press: (cards, name, value) => (name === "remove" ? without(cards, Number(value)) : [...cards, value]),
    fields: (cards) => ({ [field]: cards.join(" ") }),
    keys: () => [{ columns: Math.ceil(keys.length / 3), keys }],
    felt: (cards) => ({ groups: [{ cards, label: "", isMeld: false, opener: null }] }),
    prompt: () => way.prompt,
  };
}
