// "Is this a meld?": the game's keypad with Python's verdict. Nothing is saved or kept.
import { meldsOf } from "../keypads/cards.js";
import { byId, draw, isCapable } from "./dom.js";
import { arrangedShapes, feltShapes } from "./draw-cards.js";
import { keypadShapes } from "./draw-keys.js";
import { aboutMelds, noteShape } from "./draw-notes.js";
import { begin, entryOf, gist, isAsking, padOf, press } from "./editing.js";
import { listenToKeys } from "./keyboard.js";
import { Previews } from "./previews.js";

/** @import { Game, Kit, Way } from "../keypads/types.js" */
/** @import { Fields } from "../match/outbox.js" */
/** @import { MeldRead, Note } from "./types.js" */
/** @typedef {{ notes: Note[], melds: MeldRead[], left: string[], is_arranged: boolean }} Verdict */

/** @param {Game} game */
export function startCheck(game) {
  if (!isCapable()) return;
  /** @type {{ kit: Kit, way: Way, fields: Fields, url: string }} */
  const { kit, way, fields, url } = JSON.parse(byId("data").textContent ?? "");
  const setting = { game, kit, ways: [way] };
  const pad = padOf(setting, way.mode);
  let editing = begin(setting, way.mode, false, fields);
  if (!pad || editing.typed) return;
  /** @type {Previews<Verdict>} */
  const verdicts = new Previews(show);

  function show() {
    if (!pad) return;
    const entry = entryOf(setting, editing);
    const asking = isAsking(setting, editing);
    const query = new URLSearchParams(/** @type {Record<string, string>} */ (entry.fields));
    const melds = meldsOf(entry.fields.melds).map((meld) => meld.join(" "));
    verdicts.want(gist(entry.fields) && !asking ? `${url}&${query}` : null, melds);
    const verdict = verdicts.current;
    draw(byId("cards"), feltShapes(pad.felt(editing.state), aboutMelds(verdicts, asking), asking, kit));
    draw(byId("arranged"), verdict?.is_arranged ? arrangedShapes(verdict, kit.words.arranged, kit) : []);
    draw(byId("notes"), verdict?.notes.map((note) => noteShape(note.severity, note.text)) ?? []);
    draw(byId("prompt"), [pad.prompt(editing.state)]);
    draw(byId("keypad"), keypadShapes(pad.keys(editing.state), editing.past.length > 0, kit.words));
    byId("prompt").className = asking ? "asking" : "";
    requestAnimationFrame(() =>
      (byId("arranged").lastElementChild ?? byId("cards").lastElementChild)?.scrollIntoView({ block: "nearest" }),
    );
  }

  listenToKeys((key) => {
    editing = key === "clear" ? begin(setting, way.mode, false, {}) : press(setting, editing, key);
    show();
  });
  // Another round has another wild, so the page comes again with the same cards.
  document.querySelector("select")?.addEventListener("change", (event) => {
    const round = /** @type {HTMLSelectElement} */ (event.target).value;
    location.replace(`?${new URLSearchParams({ round, ...entryOf(setting, editing).fields })}`);
  });
  document.addEventListener("connection", () => verdicts.ask());
  byId("fields").hidden = byId("ask").hidden = true;
  byId("felt").hidden = byId("clear").hidden = false;
  document.body.classList.add("ready");
  show();
}
