// The round page: joins the session to the screen, the server and the player's taps.
import { meldsOf } from "../keypads/cards.js";
import { converted, openOutbox } from "../match/post.js";
import { AS_JSON, ask, isOffline, jsonOf, keepPolling, stayIfOffline } from "../match/requests.js";
import { actOnEntry, previewUrl, save, takePreview } from "./actions.js";
import { byId, isCapable } from "./dom.js";
import { entryOf, gist, press, type } from "./editing.js";
import { isChanged, readForm } from "./form.js";
import { listenToKeys } from "./keyboard.js";
import { Previews } from "./previews.js";
import { drawOpen, drawTable, settleScreen } from "./screen.js";
import { Session } from "./session.js";

/** @import { Game } from "../keypads/types.js" */
/** @import { Page, Preview } from "./types.js" */

const STALLED = 2000; // ms without an answer to a save
const TYPING = 300;

/** @param {string} id of a link @param {string} query */
function setQuery(id, query) {
  const link = document.getElementById(id);
  if (link instanceof HTMLAnchorElement) link.search = query;
}

/** On a slow link, the player may have begun on the plain form before this script came. @param {Page} page */
function keepWhatWasTyped(page) {
  if (!isChanged(byId("fields"))) return;
  page.start.fields = readForm(byId("fields"));
  page.start.mode = document.querySelector("[name=mode]")?.getAttribute("value") ?? null;
}

/** @param {Game} game */
export async function startRound(game) {
  if (!isCapable()) return;
  await converted();
  /** @type {Page} */
  const page = JSON.parse(byId("data").textContent ?? "");
  const sheet = document.documentElement.dataset.match ?? "";
  const dialog = /** @type {HTMLDialogElement} */ (byId("clash"));
  const ways = /** @type {HTMLDetailsElement} */ (byId("ways"));
  const outbox = openOutbox(
    (parcel, answer) =>
      byItself(() => {
        trouble = answer.outcome === "later" ? (answer.message ?? "") : "";
        session.answered(parcel, answer);
      }),
    { withMatch: true },
  );
  const session = new Session(page, game, outbox);
  /** @type {Previews<Preview>} */
  const previews = new Previews(() => byItself(() => takePreview(session, previews.current)));
  let trouble = "";
  let wasStalled = false;
  /** @type {Session["open"] | undefined} */
  let shown;

  const isStalled = () =>
    isOffline() || outbox.parcels.all().some(({ at, held }) => !held && Date.now() - at > STALLED);

  function showClash() {
    const conflict = session.open && session.turn(session.open.slot).parcel?.held?.conflict;
    if (!conflict) return dialog.close();
    dialog.innerHTML = conflict; // Rendered and escaped by the server.
    if (!dialog.open) dialog.showModal();
  }

  /** Each entry has an address, so that a reload comes back to it. Back still leads to the sheet. */
  function onMoved() {
    const { open, round } = session;
    ways.open = false;
    showClash();
    if (!open) return;
    const address = `${round.url}/${open.slot}${open.wasEmpty ? "?new=1" : ""}`;
    if (address !== location.pathname + location.search) history.replaceState(null, "", address);
    setQuery("rules", `back=${encodeURIComponent(address)}`);
    setQuery("check", `round=${round.number}`);
    if (session.turn(open.slot).parcel?.held) previews.patience = "none";
  }

  /** Has Python look at the open entry, unless it is blank or the page came with the answer. */
  function preview() {
    const { open } = session;
    if (!open) return previews.want(null);
    const { fields } = entryOf(session.setting(open.slot), open.editing);
    const about = { url: previewUrl(session, open), melds: meldsOf(fields.melds).map((meld) => meld.join(" ")) };
    const isAsSaved = shown === undefined && open.slot === page.start.slot && !session.isTouched;
    const known = isAsSaved && !session.turn(open.slot).parcel && page.start.preview;
    const delay = open.editing.typed && open === shown ? TYPING : 0;
    previews.want(about.url, about.melds, known || !gist(fields) ? null : delay);
    if (known && gist(fields)) previews.keep(about, known);
  }

  /** @param {boolean} [isEntryOnly] nothing else can have changed, as after a key */
  function show(isEntryOnly = false) {
    const { open } = session;
    if (isOffline()) session.exit = null; // There is nowhere to go until the server is back.
    if (session.exit !== null) return location.replace(session.exit || sheet);
    if (open !== shown) previews.melds.clear();
    preview();
    const hasMoved = open !== shown;
    shown = open;
    if (hasMoved) onMoved();
    wasStalled = isStalled();
    if (!isEntryOnly) drawTable(session, wasStalled);
    drawOpen(session, previews, trouble);
    requestAnimationFrame(() => settleScreen(hasMoved));
  }

  /** For what happens without a tap: whatever it puts under the finger is shielded. @param {() => void} change */
  function byItself(change) {
    if (session.exit !== null) return;
    const buttons = () => [...document.querySelectorAll("#notes [data-act], #onward [data-act]")];
    const [before, had] = [shown, buttons().map((button) => button.outerHTML)];
    change();
    show();
    const fresh = shown === before ? buttons().filter((button) => !had.includes(button.outerHTML)) : [byId("entry")];
    for (const each of dialog.open && shown !== before ? [dialog] : fresh) each.dispatchEvent(new Event("appeared"));
  }

  async function poll() {
    const { match, round } = session;
    const url = `${round.url}/${page.start.slot}?live=1`;
    const reply = await ask(url, { headers: { ...AS_JSON, "If-None-Match": match.tag } });
    const fresh = jsonOf(reply);
    if (reply?.status === 200 && fresh?.rounds) {
      byItself(() => {
        trouble = "";
        session.update(fresh);
      });
      if (previews.current || session.isTouched) previews.ask();
    } else if (reply?.status === 410 || reply?.status === 404) byItself(() => (trouble = page.words.deleted));
    else if (wasStalled !== isStalled()) byItself(() => {});
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("[data-act]");
    if (!target.closest("summary")) ways.open = false;
    if (!control) {
      const link = target.closest("a");
      // With the server away there is no sheet to go back to, so the totals stand in for it.
      if (link?.pathname === sheet && isOffline() && session.open) {
        session.rest(false);
        show();
      }
      return link && stayIfOffline(event);
    }
    const [name, value, slot] = control.getAttribute("data-act")?.split(" ") ?? [];
    const round = session.roundWith(Number(value));
    if (name === "open" && !(round && session.match.turns[slot])) return stayIfOffline(event);
    event.preventDefault();
    if (name === "open" && round) session.openTurn(round, slot);
    else if (name === "compare") showClash();
    else actOnEntry(session, previews, name, value);
    show();
    outbox.deliver();
  }

  keepWhatWasTyped(page);
  session.start();
  document.body.classList.add("ready");
  show();

  listenToKeys((key) => {
    if (session.open) session.change(press(session.setting(session.open.slot), session.open.editing, key));
    show(true);
  });
  byId("fields").addEventListener("input", () => {
    if (session.open)
      session.change(type(session.setting(session.open.slot), session.open.editing, readForm(byId("fields"))));
    show();
  });
  byId("entry").addEventListener("submit", (event) => {
    event.preventDefault();
    save(session, previews);
    show();
    outbox.deliver();
  });
  addEventListener("click", onClick);
  addEventListener("keydown", (event) => event.key === "Escape" && (ways.open = false));
  addEventListener("pageshow", (event) => event.persisted && !isOffline() && location.reload());
  document.addEventListener("connection", () => {
    // After the request that found out has had its turn.
    setTimeout(() => {
      byItself(() => session.open || session.review());
      if (isOffline()) return;
      outbox.deliver();
      if (!previews.current) previews.ask();
    });
  });
  keepPolling(poll);
}
