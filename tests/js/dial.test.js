// Tests the keys of the dial pad.
import assert from "node:assert/strict";
import { test } from "node:test";

import { dialled } from "../../static/core/dial.js";

// Each case has the box's text before, the keys pressed, and its text after.
const CASES = [
  ["", "1 8 4 0", "1840"],
  ["", "minus 5 0", "-50"],
  ["", "5 0 minus", "-50"],
  ["", "5 minus minus", "5"],
  ["", "0", "0"],
  ["12", "7", "7"],
  ["12", "minus", "-12"],
  ["12", "minus 7", "-7"],
  ["-12", "minus 7", "-7"],
  ["12", "back", ""],
  ["", "1 2 back 3", "13"],
  ["", "9 plus plus 1 3", "9+13"],
  ["", "plus 9", "9"],
  ["40", "plus 5", "40+5"],
];

for (const [before, keys, after] of CASES) {
  test(`“${keys}” in a box with “${before}” gives “${after}”`, () => {
    const typed = keys.split(" ").reduce(dialled, { text: before, stage: "arrived" });
    assert.equal(typed.text, after);
  });
}
