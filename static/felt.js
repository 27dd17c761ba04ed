// Draws the cards in an entry. Everything goes in as text, never as markup.
import { LEFT, parse } from "./pads.js";

export const data = JSON.parse(document.getElementById("data").textContent);
const { words } = data;

export function element(tag, className, children = [], attributes = {}) {
  const made = document.createElement(tag);
  made.className = className;
  if (tag === "button") made.type = "button";
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

export function cardName(card) {
  const { rank, suit } = parse(card);
  return [data.names[rank], data.names[suit], card.endsWith("*") && words.wild].filter(Boolean).join(" ");
}

function chip(card, key) {
  const { rank, suit, wild } = parse(card);
  const className = `card${suit && ` suit-${suit}`}${wild || data.wild.includes(rank) ? " wild" : ""}`;
  return key
    ? element("button", className, [data.faces[rank]], { "data-key": key, "aria-label": `${words.remove} ${cardName(card)}` })
    : element("span", className, [data.faces[rank]], { role: "img", "aria-label": cardName(card) });
}

const row = (cards) => element("span", "cards", cards.map((card) => chip(card)));
const caption = (meld) => [meld?.tags, meld?.points].filter(Boolean).join(" · ");
const small = (text) => text && element("small", "", [text]);

// A finished meld is one button, which opens it.
function closedGroup(cards, key, read, label, notes) {
  const children = [element("span", "unseen", [words.change]), row(read?.cards ?? cards), small(caption(read) || label), small(read?.wild)];
  return element("button", `meld${notes.length ? " bad" : ""}`, [...children, ...notes], { "data-key": key });
}

function openGroup(cards, read, label, tools, notes) {
  const chips = element("div", "cards", cards.map((card, i) => chip(card, `remove ${i}`)));
  const text = [caption(read), read?.wild].filter(Boolean).join(" · ") || label;
  const footer = label && element("div", "tools", [small(text), ...tools]);
  return element("div", `meld open${label ? " framed" : ""}${cards.length > 7 ? " many" : ""}`, [chips, footer, ...notes]);
}

function meldTools(cards) {
  const tools = cards.length ? [element("button", "danger", [words.removeMeld], { "data-key": "drop" })] : [];
  if (cards.some((card) => parse(card).rank === "2")) {
    const checked = cards.some((card) => card.endsWith("*"));
    tools.unshift(element("button", "", [words.twoIsWild], { "data-key": "declare", role: "switch", "aria-checked": checked }));
  }
  return tools;
}

// `open` is the meld being changed, or LEFT, or null. `about(cards)` is what the server said of a meld.
export function drawCards(state, open, about, withMelds) {
  const groups = state.melds.map((cards, i) => {
    const { read, notes } = about(cards, i === open);
    return i === open
      ? openGroup(cards, read, words.meld, meldTools(cards), notes)
      : closedGroup(cards, `open ${i}`, read, words.meld, notes);
  });
  if (open === LEFT) groups.push(openGroup(state.left, null, withMelds && words.left, [], []));
  else if (state.left.length) groups.push(closedGroup(state.left, "leftovers", null, words.left, []));
  return groups;
}

export function drawSum(sum) {
  const terms = sum.split("+").flatMap((term, i) => [
    i > 0 && "+",
    term && element("button", "term", [term], { "data-key": `remove ${i}`, "aria-label": `${words.remove} ${term}` }),
  ]);
  return [element("div", "tools", terms)];
}

export function drawArranged({ melds, left }, heading = words.arranged) {
  const group = (cards, label) => element("div", "meld", [row(cards), small(label)]);
  const rest = left.length ? [group(left, melds.length && words.left)] : [];
  return [element("b", "", [heading]), ...melds.map((meld) => group(meld.cards, meld.tags)), ...rest];
}
