// The rules that a player's entries break, found at once and without the service.

import { peersOf } from "./houses.js";
import { holds } from "./operators.js";
import { isFilled } from "./puzzle.js";

/** The digits that are entered where this cell cannot repeat them. */
export const takenFrom = (puzzle, entries, cell) =>
  [...peersOf(puzzle)[cell]].map((peer) => entries[peer]).filter(isFilled);

/** Whether the cell's digit occurs again where it must not. */
export const isRepeated = (puzzle, entries, cell) =>
  takenFrom(puzzle, entries, cell).includes(entries[cell]);

/** The cells of the cages that are full and miss their clue. */
export function unmetCells(entries, cages) {
  const isUnmet = ({ op, target, cells }) => {
    const digits = cells.map((cell) => entries[cell]);
    return digits.every(isFilled) && !holds(op, target, digits);
  };
  return new Set(cages.filter(isUnmet).flatMap(({ cells }) => cells));
}

export const solves = (entries, puzzle) =>
  entries.every((entry, cell) => isFilled(entry) && !isRepeated(puzzle, entries, cell)) &&
  !unmetCells(entries, puzzle.cages).size;

/** A cell's marks, or every digit if it has none, less those that the entries rule out. */
export function candidates(puzzle, { entries, marks }, cell) {
  const taken = takenFrom(puzzle, entries, cell);
  const noted = marks[cell].length ? marks[cell] : puzzle.digits;
  return noted.filter((digit) => !taken.includes(digit));
}
