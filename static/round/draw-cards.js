// The cards of the open entry, or the terms of its total. templates/parts/cards.html draws cards alike.
import { parse } from "../keypads/cards.js";
import { h, unseen } from "./dom.js";
import { keyShape } from "./draw-keys.js";

/** @import { Felt, Group, Kit } from "../keypads/types.js" */
/** @import { Child, Shape } from "./dom.js" */
/** @import { MeldRead, Preview } from "./types.js" */
/** @typedef {(group: Group) => { read?: MeldRead, notes: Shape[], isBad: boolean }} About what Python said of a meld */

const MANY = 7;

/** @param {string} card @param {Kit} kit */
export function cardName(card, { deck, words }) {
  const { rank, suit, declared } = parse(card);
  const name = suit
    ? words.card_of_suit.replace("{rank}", deck.names[rank]).replace("{suit}", deck.names[suit])
    : deck.names[rank];
  return declared ? words.wild_card.replace("{card}", name) : name;
}

/** @param {string} card @param {Kit} kit */
function cardLook(card, { facts }) {
  const { rank, suit, declared } = parse(card);
  return ["card", suit && `suit-${suit}`, (declared || facts.wild.includes(rank)) && "wild"].filter(Boolean).join(" ");
}

/** @param {string[]} cards @param {Kit} kit */
function laidOut(cards, kit) {
  const shapes = cards.map((card) => {
    const attributes = { class: cardLook(card, kit), role: "img", "aria-label": cardName(card, kit) };
    return h("span", attributes, kit.deck.faces[parse(card).rank]);
  });
  return h("span", { class: "cards" }, ...shapes);
}

/** @param {string | undefined} text */
const small = (text) => text && h("small", {}, text);

/** @param {(string | undefined)[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** A finished group is one button, which opens it.
 * @param {Group} group @param {About} about @param {boolean} isLocked @param {Kit} kit */
function closedGroup(group, about, isLocked, kit) {
  const { read, notes, isBad } = about(group);
  const look = `meld${isBad ? " bad" : ""}${group.marks?.length ? " latest" : ""}`;
  return h(
    "button",
    { class: look, "data-key": group.opener, disabled: isLocked },
    unseen(kit.words.change),
    laidOut(read?.cards ?? group.cards, kit),
    small(joined(read?.tags, read?.points) || group.label),
    small(read?.wild),
    ...notes,
  );
}

/** @param {Group} group @param {About} about @param {Kit} kit */
function openGroup(group, about, kit) {
  const { cards, label, marks = [], tools = [] } = group;
  const { read, notes } = about(group);
  const chips = cards.map((card, i) => {
    const name = `${kit.words.remove} ${cardName(card, kit)}`;
    const look = cardLook(card, kit) + (marks.includes(i) ? " marked" : "");
    return h(
      "button",
      { class: look, "data-key": `remove ${i}`, "aria-label": name },
      kit.deck.faces[parse(card).rank],
    );
  });
  const caption = small(joined(read?.tags, read?.points, read?.wild) || label);
  return h(
    "div",
    { class: `meld open${label ? " framed" : ""}${cards.length > MANY ? " many" : ""}` },
    h("div", { class: "cards" }, ...chips),
    label && h("div", { class: "tools" }, caption, ...tools.map((tool) => keyShape(tool, kit.words))),
    ...notes,
  );
}

/** @param {string[]} terms @param {Kit} kit */
function termShapes(terms, { words }) {
  const shapes = terms.flatMap((term, i) => {
    const sign = term.match(/^[-+]/)?.[0].replace("-", "−") ?? "";
    const number = term.slice(sign.length);
    const attributes = { class: "term", "data-key": `remove ${i}`, "aria-label": `${words.remove} ${number}` };
    return [sign, number && h("button", attributes, number)];
  });
  return h("div", { class: "terms" }, ...shapes);
}

/** @param {{ name: string, label: string, count: number }} counter @param {Kit} kit */
function counterShape({ name, label, count }, { words }) {
  return h(
    "div",
    { class: "counter" },
    h("span", { id: `${name}-label` }, label),
    keyShape({ key: `fewer ${name}`, label: "−", name: `${words.one_fewer}: ${label}`, disabled: !count }, words),
    h("output", { "aria-labelledby": `${name}-label` }, `${count}`),
    keyShape({ key: `more ${name}`, label: "+", name: `${words.one_more}: ${label}`, press: name[0] }, words),
  );
}

/** @param {Felt} felt @param {About} about @param {boolean} isLocked by a question @param {Kit} kit @returns {Child[]} */
export function feltShapes({ groups = [], terms, counters = [] }, about, isLocked, kit) {
  return [
    ...groups.map((group) => (group.opener ? closedGroup(group, about, isLocked, kit) : openGroup(group, about, kit))),
    terms && termShapes(terms, kit),
    ...counters.map((counter) => counterShape(counter, kit)),
  ];
}

/** Cards as Python has laid them out. @param {Pick<Preview, "melds" | "left">} preview @param {string} heading
 * @param {Kit} kit @returns {Child[]} */
export function arrangedShapes({ melds, left }, heading, kit) {
  const group = (/** @type {string[]} */ cards, /** @type {string} */ label) =>
    h("div", { class: "meld" }, laidOut(cards, kit), small(label));
  return [
    heading && h("b", {}, heading),
    ...melds.map((meld) => group(meld.cards, meld.tags)),
    left.length > 0 && group(left, melds.length ? kit.words.left : ""),
  ];
}
