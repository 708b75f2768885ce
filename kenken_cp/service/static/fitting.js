// Sizes in pixels: of the cells in their frame, and of the small print in a cell.

const SMALLEST_CELL = 34;
const SMALLEST_SCROLLING_CELL = 40;
const LARGEST_CELL = 116;
const SMALLEST_CLUE = 8;
const CLUE_INSET = 7;

const ruler = document.createElement("canvas").getContext("2d");

/** A grid too large for the room keeps cells that can be read and touched, and scrolls. */
export function fitCells(size, width, height) {
  const across = Math.floor(width / size);
  const fitting = Math.min(across, Math.floor(height / size), LARGEST_CELL);
  if (fitting >= SMALLEST_CELL) return fitting;
  return across >= SMALLEST_CELL - 4 && size <= 9
    ? Math.min(across, SMALLEST_CELL)
    : SMALLEST_SCROLLING_CELL;
}

/**
 * A clue runs on over `span` cells of its cage, then shrinks, then takes two lines. Past that its
 * middle is left out; the caption under the grid always has it whole.
 */
export function fitClue(text, span, cell, fontFamily) {
  const usual = Math.max(10.5, Math.min(cell * 0.24, 19));
  const room = span * cell - CLUE_INSET;
  ruler.font = `600 100px ${fontFamily}`;
  const fontFor = (line) => Math.min(usual, (room * 100) / ruler.measureText(line).width);
  if (fontFor(text) >= SMALLEST_CLUE) return { text, font: fontFor(text) };

  const perLine = Math.floor((room * 100) / (SMALLEST_CLUE * ruler.measureText("0").width));
  const kept = text.length <= 2 * perLine ? text : `${text.slice(0, 2 * perLine - 3)}…${text.at(-1)}`;
  const half = Math.ceil(kept.length / 2);
  const lines = [kept.slice(0, half), kept.slice(half)];
  return { text: lines.join("\n"), font: Math.min(...lines.map(fontFor), SMALLEST_CLUE + 2) };
}

/** The font size, as a share of the cell, at which these pencil marks fit below the clue. */
export function fitMarks(digits) {
  const ems = digits.reduce((total, digit) => total + String(digit).length * 0.62 + 0.3, 0);
  const longest = String(Math.max(...digits)).length * 0.62 + 0.3;
  const withLines = (lines) => Math.min(0.6 / lines, 0.88 / ((ems + (lines - 1) * longest) / lines));
  return Math.min(0.27, Math.max(...[1, 2, 3, 4, 5, 6, 8].map(withLines)));
}
