// What the grid, and the line under it, show of a game.

import { cellName, shareLine } from "../puzzle/cells.js";
import { clueText } from "../puzzle/clues.js";
import { repeatedCells, unmetCells } from "../puzzle/rules.js";
import { counted } from "../ui/words.js";

export function captionOf({ puzzle, cursor }) {
  const cage = puzzle.cages.find(({ cells }) => cells.includes(cursor));
  const parts = [cellName(cursor, puzzle.size), clueText(cage), counted(cage.cells.length, "cell")];
  return parts.join(" · ");
}

/** Each cell's look. The `advised` looks of a hint, if there is one, go over the game's own. */
export function looksOf({ puzzle, entries, marks, cursor }, advised) {
  const repeated = repeatedCells(entries, puzzle.size);
  const unmet = unmetCells(entries, puzzle.cages);
  return (cell) => {
    const { flags, ...look } = advised?.(cell) ?? {};
    return {
      digit: entries[cell],
      marks: marks[cell],
      ...look,
      flags: {
        near: !advised && shareLine(cell, cursor, puzzle.size),
        chosen: !advised && cell === cursor,
        repeated: repeated.has(cell),
        unmet: unmet.has(cell),
        ...flags,
      },
    };
  };
}
