// What the grid, and the line under it, show of a game.

import { cellName } from "../puzzle/cells.js";
import { clueText } from "../puzzle/clues.js";
import { peersOf } from "../puzzle/houses.js";
import { isFilled } from "../puzzle/puzzle.js";
import { repeatedCells, unmetCells } from "../puzzle/rules.js";
import { cellCount } from "../ui/words.js";

export function captionOf(game) {
  const cage = game.cageAt(game.cursor);
  const about = cage ? [clueText(cage), cellCount(cage.cells.length)] : [];
  return [cellName(game.cursor, game.puzzle.size), ...about].join(" · ");
}

/** Each cell's look. The `advised` looks of a hint, if there is one, go over the game's own. */
export function looksOf({ puzzle, entries, marks, cursor }, advised, marksErrors) {
  const repeated = repeatedCells(entries, puzzle);
  const unmet = unmetCells(entries, puzzle.cages);
  return (cell) => {
    const { flags, ...look } = advised?.(cell) ?? {};
    return {
      digit: entries[cell],
      marks: marks[cell],
      ...look,
      flags: {
        given: isFilled(puzzle.givens[cell]),
        near: !advised && peersOf(puzzle)[cursor].has(cell),
        chosen: !advised && cell === cursor,
        repeated: marksErrors && repeated.has(cell),
        unmet: marksErrors && unmet.has(cell),
        ...flags,
      },
    };
  };
}
