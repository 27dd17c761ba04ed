// The keypad for a team's melds. The keys for cards never move. The row above them has the answers to the question
// that melding.js asks, and any key that would leave the question unanswered is greyed out.
import { counted, figure, fill, signed } from "../../round/dom.js";
import { JOKER, meldsOf, meldsText, parse, rankOf, worth } from "../../round/keypads/cards.js";
import { rankKey, suitKey, undoKey, wordKey } from "../../round/keypads/keys.js";
import { hasQuestion, isAtPierna, mayBeginPierna, pressed, runsBetween, SHORTEST } from "./melding.js";
import { bonusOf, meldPoints, purityOf, ranksOf } from "./scoring.js";
/** @import { Group, Key, KeypadConfig, Mode, Pad, Row } from "../../round/keypads/types.js" */
/** @import { Rules, Table } from "./melding.js" */

const COUNTS = [2, 3, 4, 5, 6, 7, 8];
const SPELLED_OUT = 5; // A longer run's key shows only its ends.

/** @param {Mode} mode @param {KeypadConfig} config @returns {Pad<Table>} */
export function tablePad(mode, config, { everyCard = false } = {}) {
  const { words, deck, facts } = config;
  /** @type {Rules} */
  const rules = { ...facts.own, everyCard };

  /** Writes under an answer what the meld would then be worth, if it is legal.
   * @param {Table} table @param {Key} key @returns {Key} */
  function priced(table, key) {
    const [name, value] = key.key.split(" ");
    const after = pressed(table, name, value, rules);
    const meld = after.melds[after.at];
    return purityOf(meld, rules) ? { ...key, note: figure(meldPoints(meld, facts) ?? 0, words) } : key;
  }

  /** @param {string[]} ranks @param {number} position */
  function runKey(ranks, position) {
    const faces = ranks.map((rank) => deck.faces[rank]);
    const shown = faces.length > SPELLED_OUT ? [...faces.slice(0, 2), "…", ...faces.slice(-2)] : faces;
    const key = wordKey(`run ${ranks.join("-")}`, shown.join(" "), ["l", "m"][position]);
    return { ...key, caption: counted(words, "cards", ranks.length) };
  }

  /** @param {Table} table @returns {Row} */
  function answersRow(table) {
    const { step, suit } = table;
    const meld = table.melds[table.at];
    const answers = (/** @type {Key[]} */ ...keys) => keys.map((key) => priced(table, key));
    if (step === "between") {
      const asTapped =
        meld.length >= SHORTEST && purityOf(meld, rules) ? [wordKey("finish", words.only_these, ",")] : [];
      const wildTwo = meld.includes(rules.two) ? [wordKey("two wild", words.two_is_wild, "w")] : [];
      return { look: "answers", keys: [...answers(...runsBetween(meld, rules).map(runKey), ...asTapped), ...wildTwo] };
    }
    if (step === "two") {
      const own = wordKey("two own", fill(words.own_two, { suit: deck.names[suit] }), suit.toLowerCase());
      return { look: "answers", keys: answers(own, wordKey("two wild", words.other_two, "w")) };
    }
    if (step === "replace") return { look: "answers", keys: answers(wordKey("finish", words.extends, ",")) };
    const keys = COUNTS.map((n) => {
      const press = step === "count" ? `${n} x${n}` : `x${n}`;
      return { key: `count ${n}`, label: `×${n}`, press, disabled: !isAtPierna(table) && !mayBeginPierna(table) };
    });
    return { look: "answers", keys };
  }

  /** @param {Table} table @returns {Row} */
  function ranksRow(table) {
    const { step } = table;
    const inMeld = ranksOf(table.melds[table.at] ?? []);
    const keys = deck.ranks
      .filter((rank) => rank !== JOKER)
      .map((rank) => {
        const key = rankKey(rank, config);
        if ((step === "count" || step === "replace") && !inMeld.has(rank)) return { ...key, disabled: true };
        return step === "replace" ? priced(table, key) : key;
      });
    return { columns: 7, keys: [...keys, undoKey(config)] };
  }

  /** @param {Table} table @returns {Row} */
  function suitsRow(table) {
    const { step, at } = table;
    const suits = deck.suits.map((suit) => {
      const disabled = hasQuestion(table) && step !== "first";
      return { ...suitKey(suit, config), pressed: suit === table.suit, disabled };
    });
    const keys = [
      ...suits,
      wordKey(`wild ${JOKER}`, deck.names[JOKER], "*", step === "replace"),
      wordKey(`wild ${rules.two}*`, words.wild_two, "w", step === "replace"),
      wordKey("next", words.new_meld, ",", at < 0 || hasQuestion(table)),
    ];
    return { look: "suits", keys };
  }

  /** @param {string[]} meld @returns {Key[]} */
  function tools(meld) {
    const declare = { key: "declare", label: words.two_is_wild, pressed: meld.some((card) => parse(card).declared) };
    const drop = { key: "drop", label: words.remove_meld, look: "danger" };
    return meld.some((card) => rankOf(card) === rules.two) ? [declare, drop] : [drop];
  }

  /** @param {Table} table @param {string[]} cards @param {number} i @returns {Group} */
  function groupOf(table, cards, i) {
    const isLatest = i === table.at;
    const isSettled = !(isLatest && hasQuestion(table));
    const bonus = isSettled && bonusOf(cards, rules);
    const group = {
      cards,
      label: words.meld,
      isMeld: true,
      isSuspect: isSettled && cards.length >= SHORTEST && !purityOf(cards, rules),
      points: cards.length ? figure(worth(cards, facts.values) ?? 0, words) : "",
      bonus: bonus ? `${words[`bonus_${bonus}`]} ${signed(facts.own.bonuses[bonus], words)}` : "",
    };
    if (isLatest && table.isChosen) return { ...group, opener: null, tools: tools(cards) };
    return { ...group, opener: `open ${i}`, marks: isLatest ? [...cards.keys()] : [] };
  }

  return {
    start: (fields) => ({ melds: meldsOf(fields.melds), at: -1, step: "more", suit: "" }),
    press: (table, name, value) => pressed(table, name, value, rules),
    fields: (table) => ({ melds: meldsText(table.melds) }),
    keys: (table) => [answersRow(table), ranksRow(table), suitsRow(table)],
    cardArea: (table) => ({ groups: table.melds.map((cards, i) => groupOf(table, cards, i)) }),
    prompt(table) {
      const [rank] = ranksOf(table.melds[table.at] ?? []);
      if (!rank && !table.suit) return mode.prompt;
      return fill(words[`step_${isAtPierna(table) ? "count" : table.step}`], { rank: deck.faces[rank] });
    },
    isAsking: hasQuestion,
  };
}
