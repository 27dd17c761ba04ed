// Holds the colours, the fonts and the way of writing text that all parts of the result's picture share.

/** @typedef {CanvasRenderingContext2D} Pen */

export const [WIDTH, MARGIN] = [1080, 48];
export const [PAPER, PANEL, INK, SOFT] = ["#f6f0e1", "#fffdf7", "#26211a", "#655c4d"];
export const [GREEN, GOLD] = ["#17593f", "#faedc2"];
export const PLAYER_COLOURS = [GREEN, "#a8321f", "#1c4fa1", "#7c5700", "#763b92", "#0b6672", "#4a443a"];
export const SERIF = "Palatino, 'Noto Serif', Georgia, serif";
const SANS = "system-ui, Roboto, sans-serif";

/**
 * Writes one line of text. If it is wider than `maxWidth` it shrinks, and then breaks into two lines.
 * @param {Pen} pen
 * @param {string} text
 * @param {{x: number, y: number, size: number, maxWidth?: number, colour?: string, align?: CanvasTextAlign,
 *   family?: string, weight?: number}} style
 */
export function write(pen, text, { x, y, size, maxWidth = WIDTH - 2 * MARGIN, colour = INK, align = "left", ...font }) {
  const sized = (/** @type {number} */ pixels) => `${font.weight ?? 700} ${pixels}px ${font.family ?? SANS}`;
  pen.font = sized(size);
  pen.font = sized(size * Math.max(0.5, Math.min(1, maxWidth / pen.measureText(text).width)));
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  const middle = pen.measureText(text).width > maxWidth + 1 ? text.indexOf(" ", text.length / 2 - 4) : -1;
  if (middle < 0) return pen.fillText(text, x, y, maxWidth);
  pen.fillText(text.slice(0, middle), x, y - 0.28 * size, maxWidth);
  pen.fillText(text.slice(middle + 1), x, y + 0.28 * size, maxWidth);
}
