// Makes a group's wall fill the screen, and turns its pages. Without this, the wall is a page to scroll.
//
// An element of the class "area" holds one or more of the class "page", and a page holds cards. The area's data-width
// and data-height say how many ems one card needs with short names.
import "../core/live.js";

const SECONDS_A_PAGE = 10;
const bigScreen = matchMedia("(min-width: 900px) and (min-height: 480px)");
const SMALLEST_TEXT = 6; // px

const turn = () => Math.floor(Date.now() / 1000 / SECONDS_A_PAGE);
let shownTurn = 0;

/**
 * Finds the number of columns that gives an area's cards the largest text, and passes them to the stylesheet.
 * No name is ever cut, so the text then shrinks until all of them fit.
 * @param {HTMLElement} area @param {number} cards
 */
function fit(area, cards) {
  let best = { across: 1, size: 0 };
  for (let across = 1; across <= cards; across++) {
    const width = area.clientWidth / across / Number(area.dataset.width);
    const height = area.clientHeight / Math.ceil(cards / across) / Number(area.dataset.height);
    if (Math.min(width, height) > best.size) best = { across, size: Math.min(width, height) };
  }
  area.style.setProperty("--across", String(best.across));
  area.style.setProperty("--down", String(Math.ceil(cards / best.across)));
  do area.style.setProperty("--size", `${best.size}px`);
  while (overflows(area) && (best.size *= 0.94) > SMALLEST_TEXT);
}

/** Says whether anything in an area is too big for its box. @param {HTMLElement} area */
const overflows = (area) =>
  [...area.querySelectorAll(".page:not([hidden]) :is(.panel, .table-card, bdi)")].some(
    (box) =>
      box.scrollWidth > box.clientWidth + 1 || (box.tagName !== "BDI" && box.scrollHeight > box.clientHeight + 1),
  );

/** Shows the page whose turn it is in each area. The turn follows the clock, so a new score does not restart it. */
function arrange() {
  document.body.classList.toggle("fitted", bigScreen.matches);
  shownTurn = turn();
  for (const area of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".area"))) {
    const pages = [.../** @type {NodeListOf<HTMLElement>} */ (area.querySelectorAll(".page"))];
    pages.forEach((page, index) => (page.hidden = bigScreen.matches && index !== shownTurn % pages.length));
    area.dataset.page = pages.length > 1 ? `${(shownTurn % pages.length) + 1}/${pages.length}` : "";
    if (bigScreen.matches) fit(area, pages[shownTurn % pages.length]?.children.length ?? 0);
  }
}

arrange();
addEventListener("resize", arrange);
document.addEventListener("live", arrange);
setInterval(() => turn() !== shownTurn && arrange(), 1000);
