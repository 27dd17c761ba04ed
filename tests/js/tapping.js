// For test_tapping.py. Reads a round page's data and some tables on standard input. A player taps each table in, going by
// the prompts and answering truthfully, and stops at a question that has no true answer. Prints what each one became.
import { readFileSync } from "node:fs";

import { pendorcho } from "../../static/games/pendorcho/game.js";
import { begin, entryOf, isAsking, padOf, pointsOf, press } from "../../static/round/editing.js";

const { page, tables } = JSON.parse(readFileSync(0, "utf8"));
const { deck, words, kinds } = page;
const { facts } = page.match.rounds[0];
const setting = { game: pendorcho, modes: kinds.table.modes, config: { deck, words, facts } };
const pad = padOf(setting, "melds");

class Stuck extends Error {}

class Player {
  editing = begin(setting, "melds", false, {});
  taps = [];

  get keys() {
    return pad.keys(this.editing.state).flatMap((row) => row.keys.flatMap((key) => (key.disabled ? [] : key.key)));
  }

  isAsked(step) {
    return pad.prompt(this.editing.state) === words[`step_${step}`];
  }

  tap(key) {
    if (!this.keys.includes(key)) throw new Stuck();
    this.taps.push(key);
    this.editing = press(setting, this.editing, key);
  }

  tapWild({ key }) {
    this.tap(key === "rank 2" ? "wild 2*" : key);
  }

  byCount(cards) {
    const naturals = cards.filter((card) => !card.wild);
    this.tap(naturals[0].key);
    this.tap(`count ${naturals.length}`);
    for (const card of cards) if (card.wild) this.tapWild(card);
  }

  /** A player may take a wild 2 at the end of an escalera for its last card. */
  byEnds(cards) {
    const naturals = cards.filter((card) => !card.wild);
    const [first, last] = [naturals[0], naturals.at(-1)];
    let rest = cards.filter((card) => card !== first && card !== last);
    this.tap(first.key);
    if (cards.at(-1).wild && cards.at(-1).key === "rank 2") {
      this.tap("rank 2");
      rest = rest.slice(0, -1);
      if (!this.isAsked("between")) return [...rest, last].forEach((card) => this.tap(card.key));
      this.tap("two wild");
    }
    this.tap(last.key);
    const spanned = cards.slice(cards.indexOf(first), cards.indexOf(last) + 1);
    if (this.isAsked("open")) return rest.forEach((card) => this.tap(card.key));
    if (this.isAsked("between")) {
      const ranks = spanned.map((card) => card.rank);
      const run = [ranks, [...ranks].reverse()]
        .map((each) => `run ${each.join("-")}`)
        .find((key) => this.keys.includes(key));
      if (!run) return rest.forEach((card) => this.tap(card.key));
      this.tap(run);
    }
    if (this.isAsked("replace")) this.tap("finish");
    for (const card of rest.filter((each) => each.wild)) {
      this.tapWild(card);
      if (this.isAsked("replace")) this.tap(spanned.includes(card) ? `rank ${card.rank}` : "finish");
    }
  }

  enter({ suit, cards, way, is_hurried: isHurried }) {
    // A hurried player goes from one meld to the rank and count of the next without New meld.
    const isOpen = !this.isAsked("more") && !(isHurried && this.isAsked("open"));
    if (this.keys.includes("next") && (isOpen || (way === "cards" && cards[0].wild))) this.tap("next");
    if (suit) this.tap(`suit ${suit}`);
    if (way === "count") this.byCount(cards);
    else if (way === "ends") this.byEnds(cards);
    else {
      for (const [i, card] of cards.entries()) {
        // The 2 among the ranks would begin a pierna of 2s, or be taken for an end, as the prompts say.
        if (card.wild && i < 2) this.tapWild(card);
        else this.tap(card.key);
      }
    }
    if (this.isAsked("between")) this.tap("finish");
    if (this.isAsked("two")) this.tap(cards.some((card) => card.rank === "2" && !card.wild) ? "two own" : "two wild");
    if (isAsking(setting, this.editing)) throw new Stuck();
  }
}

const results = tables.map((melds) => {
  const player = new Player();
  try {
    for (const meld of melds) player.enter(meld);
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
  }
  const entry = entryOf(setting, player.editing);
  const [asks, points] = [isAsking(setting, player.editing), pointsOf(pendorcho, entry, facts)];
  return { melds: entry.fields.melds.split("\n"), asks, points, taps: player.taps.join(", ") };
});
console.log(JSON.stringify(results));
