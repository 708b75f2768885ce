// A finished puzzle on a board.

import { clueText, spokenClue } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { isKiller } from "../puzzle/variant.js";
import { cellCount } from "../ui/words.js";
import { sideForMarks } from "./fitting.js";
import { planOf } from "./lines.js";

/** A killer's sums are printed without their sign. */
export function showPuzzle(board, puzzle, legibleSide = sideForMarks(puzzle.digits)) {
  const isBare = isKiller(puzzle);
  const cages = puzzle.cages.map((cage) => ({
    cells: cage.cells,
    clue: isBare ? printed(cage.target) : clueText(cage),
    spoken: `${spokenClue(cage)}, ${cellCount(cage.cells.length)}`,
  }));
  board.setPlan({ ...planOf(puzzle), cages }, legibleSide);
}
