// What the grid, and the line under it, show of a game.

import { cellName } from "../puzzle/cells.js";
import { clueText } from "../puzzle/clues.js";
import { peersOf } from "../puzzle/houses.js";
import { isRepeated, unmetCells } from "../puzzle/rules.js";
import { cellCount } from "../ui/words.js";
import { aids } from "./aids.js";

export function captionOf(game) {
  const cage = game.cageAt(game.cursor);
  const about = cage ? [clueText(cage), cellCount(cage.cells.length)] : [];
  return [cellName(game.cursor, game.puzzle.size), ...about].join(" · ");
}

/** The board's layers. The `advised` looks of a hint, if there is one, replace the cursor's. */
export function layersOf({ puzzle, entries, marks, cursor }, advised) {
  const [unmet, near] = [unmetCells(entries, puzzle.cages), peersOf(puzzle)[cursor]];
  const progress = (cell) => ({ digit: entries[cell], marks: marks[cell] });
  const errors = (cell) => ({
    flags: { repeated: isRepeated(puzzle, entries, cell), unmet: unmet.has(cell) },
  });
  const chosen = (cell) => ({ flags: { near: near.has(cell), chosen: cell === cursor } });
  return [progress, aids().errors && errors, advised ?? chosen];
}
