// A finished puzzle on a board.

import { clueText, spokenClue } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { isKiller } from "../puzzle/variant.js";
import { cellCount } from "../ui/words.js";
import { sideForMarks } from "./fitting.js";
import { planOf } from "./lines.js";

// Dashed cages take some of each cell from its pencil marks.
const DASHED_SCALE = 1.2;

/** A killer's sums are printed without their sign. With `scrolls`, marks are kept legible. */
export function showPuzzle(board, puzzle, scrolls = true) {
  const plan = planOf(puzzle);
  const isBare = isKiller(puzzle);
  const cages = puzzle.cages.map((cage) => ({
    cells: cage.cells,
    clue: isBare ? printed(cage.target) : clueText(cage),
    spoken: `${spokenClue(cage)}, ${cellCount(cage.cells.length)}`,
  }));
  const legibleSide = Math.ceil(sideForMarks(puzzle.digits) * (plan.isDashed ? DASHED_SCALE : 1));
  board.setPlan({ ...plan, cages }, scrolls ? legibleSide : 0);
}
