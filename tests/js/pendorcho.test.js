import assert from "node:assert/strict";
import { test } from "node:test";

import { pendorcho } from "../../static/games/pendorcho/game.js";
import { begin, isAsking, type } from "../../static/round/editing.js";
import { fieldsOf, kitOf, promptOf, tap, tapped, wayOf } from "./kits.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const own = { ladder: [...RANKS, "A"], two: "2", side_of: { 0: 0, 1: 1, 2: 0, 3: 1 } };
const kit = kitOf([...RANKS, "JK"], [..."SHDC"], { values: {}, own });
const table = { game: pendorcho, kit, ways: [wayOf("table", "melds", { melds: "melds" })] };
const melds = (taps, saved = "") => fieldsOf(table, tapped(table, "melds", taps, { melds: saved })).melds;

for (const [taps, wanted] of [
  ["♠ A 3", "AS 2S 3S"],
  ["♠ Q A", "QS KS AS"],
  ["♠ 9 7", "7S 8S 9S"],
  ["♦ A A", "AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD"],
  ["♥ 3 A ace:low", "AH 2H 3H"],
  ["♥ 7 A ace:high", "7H 8H 9H 10H JH QH KH AH"],
  ["♥ A Q ace:high", "QH KH AH"],
  ["♥ A 8 ace:low", "AH 2H 3H 4H 5H 6H 7H 8H"],
  ["K x2 JK", "K K JK"],
  ["JK 9 x6", "9 9 9 9 9 9 JK"],
  ["7 7 7 next 8 x3", "7 7 7\n8 8 8"],
  ["♥ 5 7 JK extends", "5H 6H 7H JK"],
  ["♥ 5 8 2* 7", "5H 6H 8H 2*"],
  ["♣ 3 4 JK 6 next", "3C 4C JK 6C"],
  ["♥ 5 6 2 two:wild", "5H 6H 2*"],
  ["♥ 3 4 2 two:own", "3H 4H 2H"],
  ["♥ ♠ 3 5", "3S 4S 5S"],
]) {
  test(`${taps} makes ${JSON.stringify(wanted)}`, () => {
    assert.equal(melds(taps), wanted);
  });
}

for (const [taps, question] of [
  ["♥ 3 A", "step_ace"],
  ["♥ A Q", "step_ace"],
  ["♥ 5 6 2", "step_two"],
  ["♥ 5 8 JK", "step_replace"],
]) {
  test(`${taps} can mean two things, so it asks, and takes nothing but an answer`, () => {
    const asking = tapped(table, "melds", taps);
    assert.equal(promptOf(table, asking), question);
    assert.ok(isAsking(table, asking));
    for (const key of ["♠", "K", "JK", "next"]) assert.throws(() => tap(table, asking, key), /No key/);
  });
}

test("a 2 has no suit until the player gives it one", () => {
  assert.equal(melds("♥ 5 6 2"), "5H 6H 2");
});

test("a saved meld is opened, extended in its own suit, and changed", () => {
  const saved = "2H 3H 4H\nK K K";
  assert.equal(melds("open:0 5", saved), "2H 3H 4H 5H\nK K K");
  assert.equal(melds("open:0 declare", saved), "2H* 3H 4H\nK K K");
  assert.equal(melds("open:0 declare declare", saved), saved);
  assert.equal(melds("open:1 x7", saved), "2H 3H 4H\nK K K K K K K");
  assert.equal(melds("open:0 drop JK", saved), "K K K JK");
  assert.equal(melds("open:1 remove:0 remove:0 remove:0 Q x3", saved), "2H 3H 4H\nQ Q Q");
});

test("a key never changes the state that it was given", () => {
  const before = tapped(table, "melds", "K x3 ♥ 3");
  const copy = structuredClone(before);
  tap(table, before, "9 JK 5 open:0 remove:1 drop");
  assert.deepEqual(before, copy);
});

const ending = {
  game: pendorcho,
  kit,
  ways: [wayOf("ending", "ending", { closed_by: "player", took_pendorcho: "sides" })],
};

function takers(saved, ...changes) {
  const start = begin(ending, "ending", false, saved);
  const end = changes.reduce((now, change) => {
    const { closed_by: closer, took_pendorcho: took } = fieldsOf(ending, now);
    return type(ending, now, { closed_by: closer, took_pendorcho: took || [], ...change });
  }, start);
  return fieldsOf(ending, end).took_pendorcho;
}

test("the closer's team is ticked, and a slip takes its tick with it", () => {
  assert.deepEqual(takers({}, { closed_by: "0" }), ["0"]);
  assert.deepEqual(takers({}, { closed_by: "0" }, { closed_by: "1" }), ["1"]);
});

test("a tick that was saved, or made by hand, stays when the closer changes", () => {
  const saved = { closed_by: "0", took_pendorcho: ["0"] };
  assert.deepEqual(takers(saved, { closed_by: "nobody" }), ["0"]);
  assert.deepEqual(takers(saved, { closed_by: "1" }), ["0", "1"]);
  assert.deepEqual(takers({}, { took_pendorcho: ["0"] }, { closed_by: "0" }, { closed_by: "nobody" }), ["0"]);
});
