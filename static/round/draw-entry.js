// The open entry: its cards or plain form, its keypad, its ways and its buttons.
import { cardsOf } from "../keypads/cards.js";
import { byId, draw, figure, h } from "./dom.js";
import { arrangedShapes, cardName, feltShapes } from "./draw-cards.js";
import { keypadShapes } from "./draw-keys.js";
import { aboutMelds } from "./draw-notes.js";
import { entryOf, gist, isAsking, padOf, pointsOf, wayOf } from "./editing.js";
import { blankForm, fillForm } from "./form.js";

/** @import { Way } from "../keypads/types.js" */
/** @import { Editing, Setting } from "./editing.js" */
/** @import { Previews } from "./previews.js" */
/** @import { Open, Session } from "./session.js" */
/** @import { Kind, Preview } from "./types.js" */

/** @param {Setting} setting @param {Editing} editing @param {string} place changes when another entry is opened */
function drawForm(setting, editing, place) {
  const fields = byId("fields");
  const showing = `${place} ${editing.mode}`;
  const isShown = editing.typed && !editing.said;
  if (isShown && fields.dataset.showing !== showing) {
    const wasTyping = fields.contains(document.activeElement);
    fields.replaceChildren(blankForm(wayOf(setting, editing.mode)));
    fields.dataset.showing = showing;
    if (wasTyping) /** @type {HTMLElement | null} */ (fields.querySelector("[type=text], textarea"))?.focus();
  }
  fields.hidden = !isShown;
  if (isShown) fillForm(fields, editing.fields);
}

/** @param {Setting} setting @param {Editing} editing @param {string} base the entry's address */
function drawWays(setting, editing, base) {
  const { words } = setting.kit;
  const shown = wayOf(setting, editing.said ?? editing.mode);
  const ways = setting.ways
    .filter((way) => !way.has_key)
    .map((way) => {
      const attributes = {
        href: `${base}?mode=${way.mode}`,
        "data-act": `way ${way.mode}`,
        "aria-current": way === shown && "true",
      };
      return h("a", attributes, way.label);
    });
  const hasPad = !!padOf(setting, editing.mode);
  const typing =
    hasPad && h("button", { id: "switch", "data-act": "typing" }, editing.typed ? words.use_keypad : words.type_it);
  draw(byId("way"), [shown.has_key ? wayOf(setting, editing.mode).label : shown.label]);
  draw(byId("way-list"), [...ways, typing]);
  byId("ways").hidden = (ways.length < 2 && !hasPad) || isAsking(setting, editing);
}

/** @param {Setting} setting @param {Editing} editing @param {Kind} kind */
function drawActions(setting, editing, kind) {
  const isBlank = !gist(entryOf(setting, editing).fields);
  const said = setting.ways
    .filter((way) => way.has_key && !setting.kit.facts.barred.includes(way.mode))
    .map((way) => {
      return h(
        "button",
        { class: "key word", "data-act": `way ${way.mode}`, "aria-pressed": `${editing.said === way.mode}` },
        way.label,
      );
    });
  // One tap must not zero cards, not even those that another way is keeping.
  const holdsSomething = !isBlank || hidesCards(setting, editing);
  const zero = {
    class: "key word",
    name: "nothing",
    "data-act": "nothing",
    "data-press": "o",
    disabled: holdsSomething,
  };
  const save = { id: "save", type: "submit", class: "key primary", "data-press": "enter" };
  draw(byId("actions"), [
    h(
      "button",
      { ...save, disabled: (isBlank && !editing.typed) || isAsking(setting, editing) },
      setting.kit.words.save,
    ),
    ...said,
    kind.nothing && h("button", zero, kind.nothing),
  ]);
}

/** Whether another way holds cards that this one does not show. @param {Setting} setting @param {Editing} editing */
function hidesCards(setting, { mode, fields }) {
  const cardsIn = (/** @type {Way} */ way) =>
    way.fields.flatMap(({ name, kind }) => (kind === "cards" || kind === "melds" ? cardsOf(fields[name]) : []));
  const shown = cardsIn(wayOf(setting, mode)).length;
  return setting.ways.some((way) => cardsIn(way).length > shown);
}

/** @param {Session} session @param {Open} open @param {Previews<Preview>} previews */
export function drawEntry(session, { slot, editing }, previews) {
  const setting = session.setting(slot);
  const { game, kit } = setting;
  const { words } = kit;
  const entry = entryOf(setting, editing);
  const kind = session.page.kinds[entry.kind];
  const preview = previews.current;
  const pad = editing.typed ? null : padOf(setting, editing.mode);
  const asking = isAsking(setting, editing);
  const felt = pad && !editing.said ? pad.felt(editing.state) : {};

  const feat = preview ? preview.feat : game.isFeat?.(entry, kit.facts) && words.feat;
  const points = gist(entry.fields) && !asking ? (preview?.value ?? pointsOf(game, entry, kit.facts)) : null;
  const subtotal = points === null ? "–" : figure(points, words);
  draw(byId("subtotal"), [subtotal]);
  byId("subtotal").setAttribute("aria-label", `${words.points}: ${subtotal}`);
  byId("subtotal").hidden = !kind.has_points;

  drawForm(setting, editing, `${session.round.id} ${slot}`);
  byId("felt").hidden = editing.typed && !editing.said;
  draw(byId("cards"), feltShapes(felt, aboutMelds(previews, asking), asking, kit));
  const isArranged = preview && (editing.said || (preview.melds.length > 0 && !entry.fields.melds));
  draw(byId("arranged"), isArranged ? arrangedShapes(preview, editing.said ? "" : words.arranged, kit) : []);
  const statement = feat || (editing.said && wayOf(setting, editing.said).prompt);
  draw(byId("statement"), [
    statement && h("p", { class: feat && "feat" }, statement),
    pad && hidesCards(setting, editing) && h("small", {}, words.cards_kept),
  ]);

  const prompt = editing.said ? words.tap_save : pad?.prompt(editing.state);
  draw(byId("prompt"), [prompt]);
  byId("prompt").className = asking ? "asking" : "";
  draw(
    byId("keypad"),
    pad ? keypadShapes(pad.keys(editing.state), editing.past.length > 0 || !!editing.said, words) : [],
  );
  drawWays(setting, editing, `${session.round.url}/${slot}`);
  drawActions(setting, editing, kind);

  const latest = felt.groups?.find((group) => !group.opener) ?? felt.groups?.find((group) => group.marks?.length);
  const said =
    felt.terms?.join("") ??
    cardsOf(latest?.cards.join(" "))
      .map((card) => cardName(card, kit))
      .join(", ");
  return [said, statement, kind.has_points && `${words.points}: ${subtotal}`];
}

/** Brings a problem into view, or else the cards being entered. */
export function showLatest() {
  const felt = byId("felt");
  if (felt.scrollHeight <= felt.clientHeight) return;
  const wanted = ["#arranged > :last-child", ".open", ".bad", ".latest"].map((selector) =>
    felt.querySelector(selector),
  );
  wanted.find(Boolean)?.scrollIntoView({ block: "nearest" });
}
