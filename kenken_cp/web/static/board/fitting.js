// Sizes in pixels: of the cells in their frame, and of the small print in a cell.

import { printed } from "../puzzle/digits.js";
import { range } from "../ui/dom.js";

export const LARGEST_CELL = 150;
const SMALLEST_PRINT = 8;
const COMFORTABLE_MARK = 8.5;
const LARGEST_MARK = 21;
const CLUE_INSET = 6;
const TIGHTEST_SQUEEZE = 0.72;
const FIGURE_EMS = 0.56;
// Left between pencil marks where there is room.
const MARK_GAP_EMS = 0.4;
// Marks of two figures can be told apart only with this much between them.
const WIDE_MARK_GAP_EMS = 0.65;
// Dashed cages take some of each cell from its pencil marks.
const DASHED_SCALE = 1.2;

const ruler = document.createElement("canvas").getContext("2d");

export const clueFont = (side) => Math.max(SMALLEST_PRINT, Math.min(10 + (side - 38) * 0.17, 19));

/**
 * A clue stays on one line. It runs on over `span` cells of its cage, then shrinks, then is
 * squeezed. Past that its middle is left out; the caption under the grid always has it whole.
 */
export function fitClue(text, span, side, fontFamily) {
  const room = span * side - CLUE_INSET;
  ruler.font = `600 100px ${fontFamily}`;
  const fontFor = (line) => (room * 100) / ruler.measureText(line).width;
  let shown = text;
  for (let kept = Math.min(text.length - 3, room); kept > 0; kept--) {
    if (fontFor(shown) >= SMALLEST_PRINT * TIGHTEST_SQUEEZE) break;
    shown = `${text.slice(0, kept)}…${text.at(-1)}`;
  }
  const font = Math.max(SMALLEST_PRINT, Math.min(clueFont(side), fontFor(shown)));
  return { text: shown, font, squeeze: Math.min(1, fontFor(shown) / font) };
}

/** How many characters the longest of these digits has. */
export const figuresIn = (digits) => Math.max(...digits.map((digit) => printed(digit).length));

/**
 * Each digit has its own place in a cell, below the clue, in rows of `across`. They lie as on a
 * keypad where that can be read, and otherwise however makes them largest.
 */
export function fitMarks(digits, side) {
  const [width, height] = [side - 3, side - 3 - clueFont(side)];
  const ems = figuresIn(digits) * FIGURE_EMS + (figuresIn(digits) > 1 ? WIDE_MARK_GAP_EMS : 0.1);
  const layoutOf = (across) => {
    const down = Math.ceil(digits.length / across);
    const font = Math.min(
      width / (across * ems),
      Math.max(COMFORTABLE_MARK, width / (across * (ems + MARK_GAP_EMS))),
      height / (down * 0.9),
      side * 0.27,
      LARGEST_MARK,
    );
    return { across, down, font, isLegible: font >= SMALLEST_PRINT };
  };
  const keypad = layoutOf(Math.ceil(Math.sqrt(digits.length)));
  if (keypad.font >= COMFORTABLE_MARK) return keypad;
  const layouts = range(digits.length, 1).map(layoutOf);
  const largest = layouts.reduce((best, next) => (next.font > best.font ? next : best), keypad);
  return largest.isLegible ? largest : keypad;
}

/** The smallest cell in which marks for all the plan's digits can be read. */
export function sideForMarks({ digits, isDashed }) {
  const side = range(LARGEST_CELL, 1).find((each) => fitMarks(digits, each).isLegible);
  return Math.ceil((side ?? LARGEST_CELL) * (isDashed ? DASHED_SCALE : 1));
}
