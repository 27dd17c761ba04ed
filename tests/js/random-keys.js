// For tests/browser/test_quick_taps.py. Reads a round page's data, a mode of entering and some random numbers on
// standard input. Prints the keys that those numbers pick from what is on offer, and the entry that they make.
import { readFileSync } from "node:fs";
import { begin, entryOf, isAsking, padOf, press } from "../../static/round/editing.js";

const { name, page, mode, picks } = JSON.parse(readFileSync(0, "utf8"));
const game = (await import(`../../static/games/${name}/game.js`))[name];
const { facts } = page.match.rounds.find((round) => round.id === page.start.round);
const { modes } = page.kinds[page.match.turns[page.start.slot].kind];
const setting = { game, modes, config: { deck: page.deck, words: page.words, facts } };
const pad = padOf(setting, mode);

function keysOnOffer(editing) {
  const { groups = [], answered } = pad.cardArea(editing.state);
  const onPad = [...pad.keys(editing.state).flatMap((row) => row.keys), ...[pad.helpKey?.(editing.state) ?? []].flat()];
  const inGroup = ({ opener, cards, tools = [] }) => {
    if (opener) return isAsking(setting, editing) ? [] : [opener];
    return [...cards.map((_, i) => `remove ${i}`), ...tools.map((tool) => tool.key)];
  };
  return [
    ...onPad.filter(({ key, disabled }) => !disabled && (key !== "undo" || editing.past.length)).map(({ key }) => key),
    ...groups.flatMap(inGroup),
    ...(answered ? [answered.key] : []),
    ...(pad.canGoOnward?.(editing.state) ? ["onward"] : []),
  ];
}

let editing = begin(setting, mode, false, {});
const keys = [];
for (const [pick, repeats] of picks) {
  const offered = keysOnOffer(editing);
  keys.push(repeats && offered.includes(keys.at(-1)) ? keys.at(-1) : offered[pick % offered.length]);
  editing = press(setting, editing, keys.at(-1));
}
console.log(JSON.stringify({ keys, fields: entryOf(setting, editing).fields }));
