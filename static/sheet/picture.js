// Draws the standings as a picture for a chat: always on light paper, whatever the phone's theme.

/**
 * @typedef {object} Row
 * @property {string} place
 * @property {string} initials
 * @property {number} colour
 * @property {string} name
 * @property {string} margin
 * @property {string} total
 * @property {boolean} leads
 * @typedef {{file: string, title: string, date: string, headline: string, caveat: string, rows: Row[]}} Picture
 * @typedef {CanvasRenderingContext2D} Pen
 */

const [WIDTH, MARGIN, BAR, TOP, ROW, FOOT] = [1080, 48, 150, 310, 132, 110];
const [PAPER, PANEL, INK, SOFT, GREEN, GOLD] = ["#f6f0e1", "#fffdf7", "#26211a", "#655c4d", "#17593f", "#faedc2"];
const PEOPLE = [GREEN, "#a8321f", "#1c4fa1", "#7c5700", "#763b92", "#0b6672", "#4a443a"];
const [SERIF, SANS] = ["Palatino, 'Noto Serif', Georgia, serif", "system-ui, Roboto, sans-serif"];

/**
 * Writes one line, smaller if that is what it takes to fit.
 * @param {Pen} pen
 * @param {string} text
 * @param {{x: number, y: number, size: number, room?: number, colour?: string, align?: CanvasTextAlign,
 *   family?: string, weight?: number}} style
 */
function write(pen, text, { x, y, size, room = WIDTH - 2 * MARGIN, colour = INK, align = "left", ...font }) {
  const sized = (/** @type {number} */ pixels) => `${font.weight ?? 700} ${pixels}px ${font.family ?? SANS}`;
  pen.font = sized(size);
  pen.font = sized(size * Math.max(0.5, Math.min(1, room / pen.measureText(text).width)));
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y, room);
}

/** @param {Pen} pen @param {Row} row @param {number} top */
function drawRow(pen, row, top) {
  const y = top + ROW / 2 - 5;
  pen.fillStyle = row.leads ? GOLD : PANEL;
  pen.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, ROW - 10);
  pen.fillStyle = PEOPLE[row.colour] ?? INK;
  pen.beginPath();
  pen.arc(200, y, 42, 0, 2 * Math.PI);
  pen.fill();
  write(pen, row.place, { x: 100, y, size: 46, colour: SOFT, align: "center" });
  write(pen, row.initials, { x: 200, y: y + 2, size: 36, room: 70, colour: PANEL, align: "center" });
  write(pen, row.name, { x: 270, y: row.margin ? y - 18 : y, size: 48, room: 500 });
  write(pen, row.margin, { x: 270, y: y + 30, size: 30, room: 500, colour: SOFT, weight: 400 });
  write(pen, row.total, { x: WIDTH - MARGIN - 28, y, size: 64, room: 220, align: "right" });
}

/** @param {Picture} picture @returns {File} */
export function pictureFile(picture) {
  const height = TOP + picture.rows.length * ROW + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, WIDTH, height);
  pen.fillStyle = GREEN;
  pen.fillRect(0, 0, WIDTH, BAR);
  write(pen, picture.title, { x: MARGIN, y: BAR / 2, size: 68, room: 480, colour: PANEL, family: SERIF });
  write(pen, picture.date, { x: WIDTH - MARGIN, y: BAR / 2, size: 34, room: 480, colour: PANEL, align: "right", weight: 400 });
  write(pen, picture.headline, { x: WIDTH / 2, y: (BAR + TOP) / 2, size: 66, align: "center", family: SERIF });
  picture.rows.forEach((row, position) => drawRow(pen, row, TOP + position * ROW));
  const foot = [picture.caveat, "Scorekeeper"].filter(Boolean).join("  ·  ");
  write(pen, foot, { x: WIDTH / 2, y: height - FOOT / 2, size: 30, colour: SOFT, align: "center", weight: 400 });

  const bytes = atob(canvas.toDataURL("image/png").split(",")[1] ?? "");
  return new File([Uint8Array.from(bytes, (letter) => letter.charCodeAt(0))], picture.file, { type: "image/png" });
}
