// Sizes in pixels: of the cells in their frame, and of the small print in a cell.

const SMALLEST_CELL = 29;
const SCROLLING_CELL = 40;
const LARGEST_CELL = 132;
const SMALLEST_CLUE = 8;
const CLUE_INSET = 7;

const ruler = document.createElement("canvas").getContext("2d");

/** A grid too large for the room keeps cells that can be read and touched, and scrolls. */
export function fitCells(size, width, height) {
  const fitting = Math.min(Math.floor(Math.min(width, height) / size), LARGEST_CELL);
  return fitting >= SMALLEST_CELL ? fitting : SCROLLING_CELL;
}

/**
 * A clue runs on over `span` cells of its cage, then shrinks, then takes two lines. Past that its
 * middle is left out; the caption under the grid always has it whole.
 */
export function fitClue(text, span, cell, fontFamily) {
  const usual = Math.min(Math.max(10.5, cell * 0.24), cell * 0.3, 19);
  const room = span * cell - CLUE_INSET;
  ruler.font = `600 100px ${fontFamily}`;
  const fontFor = (line) => Math.min(usual, (room * 100) / ruler.measureText(line).width);
  if (fontFor(text) >= SMALLEST_CLUE) return { text, font: fontFor(text) };

  const perLine = Math.floor((room * 100) / (SMALLEST_CLUE * ruler.measureText("0").width));
  const kept =
    text.length <= 2 * perLine ? text : `${text.slice(0, 2 * perLine - 3)}…${text.at(-1)}`;
  const half = Math.ceil(kept.length / 2);
  const lines = [kept.slice(0, half), kept.slice(half)];
  return { text: lines.join("\n"), font: Math.min(...lines.map(fontFor), SMALLEST_CLUE + 2) };
}

/** How many pencil marks go `across` a cell, below its clue, and their size as a `share` of it. */
export function fitMarks(digits) {
  const ems = String(Math.max(...digits)).length * 0.58 + 0.25;
  const layouts = digits.map((_, index) => {
    const across = digits.length - index;
    const lines = Math.ceil(digits.length / across);
    return { across, share: Math.min(0.26, 0.6 / lines, 0.84 / (across * ems)) };
  });
  // Of layouts that are equally large, the one with fewest lines, evenly filled.
  const { across, share } = layouts.reduce((best, next) => (next.share > best.share ? next : best));
  return { across: Math.ceil(digits.length / Math.ceil(digits.length / across)), share };
}
