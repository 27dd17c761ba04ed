// What each key does. A pad turns taps into card notation; only the server knows what it is worth.
//
//   start(saved)            the state to begin from
//   press(state, key, ...)  changes the state
//   allows(state, key, ...) false to grey a key out, null to hide it
//   fields(state)           the form's fields
//   step(state)             which prompt to show
//
// `state.at` is the meld that takes the next card; LEFT means the leftovers.

export const LEFT = -1;
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

export function parse(card) {
  const [, rank, suit = "", wild] = card.match(/^(JK|10|.)([SHDCE])?(\*)?$/);
  return { rank, suit, wild: rank === "JK" || !!wild };
}

const lines = (melds) => melds.map((meld) => meld.join(" ")).filter(Boolean).join("\n");

// Pentarex hands, and the cards left in a Pendorcho hand.
export function hand({ mode, wild, suits }) {
  const group = (state) => (state.at === LEFT ? state.left : state.melds[state.at]);
  const isWild = (card) => wild.includes(parse(card).rank);
  const bare = (state) => group(state).flatMap((card, i) => (isWild(card) || parse(card).suit ? [] : [i]));
  function moveTo(state, meld) {
    state.melds = state.melds.filter((each) => each.length || each === meld);
    if (meld && !state.melds.includes(meld)) state.melds.push(meld);
    state.at = meld ? state.melds.indexOf(meld) : LEFT;
  }
  return {
    start: ({ melds, left }) =>
      mode === "melds" && !melds.length && !left.length ? { melds: [[]], left, at: 0 } : { melds, left, at: LEFT },
    press(state, key, value) {
      const cards = group(state);
      if (key === "rank") cards.push(value);
      if (key === "remove") cards.splice(value, 1);
      if (key === "drop") cards.length = 0;
      if (key === "next") moveTo(state, []);
      if (key === "leftovers") moveTo(state, null);
      if (key === "open") moveTo(state, state.melds[value]);
      if (key === "suit") {
        // A suit goes to the cards that still lack one, or else corrects the last card's.
        const targets = bare(state).length ? bare(state) : [cards.findLastIndex((card) => !isWild(card))];
        for (const i of targets) cards[i] = parse(cards[i]).rank + value;
      }
    },
    allows(state, key) {
      if (key === "suit") return !group(state).every(isWild);
      if (key === "next") return state.at === LEFT || group(state).length > 0;
      return key !== "leftovers" || state.at !== LEFT;
    },
    fields: (state) =>
      mode === "cards" ? { cards: state.left.join(" ") } : { left: state.left.join(" "), melds: lines(state.melds) },
    step(state) {
      if (suits && mode === "cards" && bare(state).length) return "suit";
      return mode === "cards" ? "cards" : state.at === LEFT ? "left" : "meld";
    },
  };
}

// A Pendorcho table: a pierna is rank and count; an escalera is suit, first and last.
export function table() {
  const naturals = (meld) => meld.filter((card) => !parse(card).wild);
  const ranksOf = (meld) => new Set(naturals(meld).map((card) => parse(card).rank));
  const isAsking = (state) => state.step === "replace" || state.step === "ace";
  const isOpen = (state) => state.step !== "more" && !isAsking(state);
  const isUnbroken = (meld) => RANKS.some((_, start) => {
    const ranks = RANKS.slice(start, start + meld.length);
    return meld.length > 2 && ranks.length === meld.length && ranks.every((rank) => ranksOf(meld).has(rank));
  });
  const canCount = (state) => isOpen(state) && !state.suit && ranksOf(state.melds[state.at]).size === 1;

  function range(first, last, suit) {
    const ends = [RANKS.indexOf(first), RANKS.lastIndexOf(last)].sort((a, b) => a - b);
    return RANKS.slice(ends[0], ends[1] + 1).map((rank) => rank + suit);
  }
  function close(state) {
    const current = state.melds[state.at];
    state.melds = state.melds.filter((meld) => meld.length);
    Object.assign(state, { at: current?.length ? state.melds.indexOf(current) : state.melds.length - 1, step: "more", suit: "" });
  }
  function begin(state, cards, step, suit = "") {
    close(state);
    Object.assign(state, { at: state.melds.push(cards) - 1, step, suit });
  }
  function fillRun(state, meld, first, last) {
    meld.splice(0, meld.length, ...range(first, last, state.suit));
    if (meld.length > 2) close(state);
    else state.step = "open";
  }
  function tapRank(state, rank, meld) {
    if (state.step === "more") return begin(state, [rank], "count");
    if (state.step === "replace") {
      meld.splice(meld.findIndex((card) => !parse(card).wild && parse(card).rank === rank), 1);
      return close(state);
    }
    if (state.step === "last") {
      const first = parse(meld[0]).rank;
      // An ace and then a queen may be A-Q upwards, or Q-K-A read from the top.
      if (first === "A" && RANKS.indexOf(rank) > RANKS.indexOf("7")) {
        meld.push(rank + state.suit);
        return (state.step = "ace");
      }
      return fillRun(state, meld, first, rank);
    }
    meld.push(rank + state.suit);
    state.step = state.step === "first" ? "last" : "open";
  }
  return {
    start: ({ melds }) => ({ melds, left: [], at: melds.length - 1, step: "more", suit: "" }),
    press(state, key, value) {
      const meld = state.melds[state.at];
      if (key === "rank") tapRank(state, value, meld);
      if (key === "suit") begin(state, [], "first", value);
      if (key === "ace" && value === "low") fillRun(state, meld, "A", parse(meld[1]).rank);
      if (key === "ace" && value === "high") fillRun(state, meld, parse(meld[1]).rank, "A");
      if (key === "next" || key === "extends") close(state);
      if (key === "count") {
        const kept = naturals(meld).slice(0, value);
        const added = Array(value - kept.length).fill(parse(kept[0]).rank);
        meld.splice(0, meld.length, ...kept, ...added, ...meld.filter((card) => parse(card).wild));
        close(state);
      }
      if (key === "wild" && !meld) begin(state, [value], "open");
      else if (key === "wild") {
        const finished = state.step === "more" || state.step === "chosen";
        state.step = finished && isUnbroken(meld) ? "replace" : isOpen(state) ? "open" : "more";
        meld.push(value);
      }
      if (key === "open") {
        const chosen = state.melds[value];
        close(state);
        const suited = chosen.map(parse).find((card) => card.suit && card.rank !== "2");
        const suit = ranksOf(chosen).size > 1 && suited ? suited.suit : "";
        Object.assign(state, { at: state.melds.indexOf(chosen), step: "chosen", suit });
      }
      if (key === "remove") {
        meld.splice(value, 1);
        state.step = "open";
      }
      if (key === "drop") meld.length = 0;
      if ((key === "drop" || key === "remove") && !meld.length) close(state);
      if (key === "declare") {
        const declared = meld.findIndex((card) => card.endsWith("*"));
        if (declared >= 0) meld[declared] = meld[declared].slice(0, -1);
        else meld[meld.findIndex((card) => parse(card).rank === "2")] += "*";
        state.step = "open";
      }
    },
    allows(state, key, value) {
      const meld = state.melds[state.at];
      if (key === "count") return canCount(state) || null;
      if (key === "suit") return canCount(state) ? null : !isAsking(state);
      if (key === "ace") return state.step === "ace" || null;
      if (state.step === "ace") return key === "rank" ? false : null;
      if (key === "extends") return state.step === "replace" || null;
      if (key === "next") return state.step === "replace" ? null : isOpen(state);
      if (key === "rank" && state.step === "replace") return ranksOf(meld).has(value);
      if (key === "rank" && state.step === "last") return value === "A" || value !== parse(meld[0]).rank;
      return key !== "wild" || state.step !== "replace";
    },
    fields: (state) => ({ melds: lines(state.melds) }),
    step: (state) => (state.melds.length ? state.step : "start"),
    isAsking,
    openMeld: (state) => (isOpen(state) ? state.at : null),
  };
}

// A total, typed as a sum. The first digit replaces a saved total; + adds to it.
export function total() {
  return {
    start: ({ points, pure, impure }) => ({ sum: points || "", pure: +pure || 0, impure: +impure || 0, saved: true }),
    press(state, key, value) {
      if (key === "more") state[value]++;
      else if (key === "fewer") state[value]--;
      else {
        if (key === "digit") state.sum = (state.saved && value !== "+" ? "" : state.sum) + value;
        if (key === "remove") state.sum = state.sum.split("+").filter((_, i) => i !== +value).join("+");
        state.saved = false;
      }
    },
    allows: (state, key, value) => (key === "fewer" ? state[value] > 0 : value !== "+" || /\d$/.test(state.sum)),
    fields: (state) => ({ points: state.sum, pure: state.pure || "", impure: state.impure || "" }),
    step: () => "total",
  };
}
