// The rules that a player's entries break, found at once and without the service.

import { position, shareLine } from "./cells.js";
import { holds } from "./operators.js";
import { isFilled } from "./puzzle.js";

/** The cells whose digit occurs again in their row or column. */
export function repeatedCells(entries, size) {
  const repeated = new Set();
  const seenAt = new Map();
  entries.forEach((digit, cell) => {
    if (!isFilled(digit)) return;
    const [row, column] = position(cell, size);
    for (const place of [`${digit} in row ${row}`, `${digit} in column ${column}`]) {
      if (seenAt.has(place)) repeated.add(cell).add(seenAt.get(place));
      seenAt.set(place, cell);
    }
  });
  return repeated;
}

/** The cells of the cages that are full and miss their clue. */
export function unmetCells(entries, cages) {
  const isUnmet = ({ op, target, cells }) => {
    const digits = cells.map((cell) => entries[cell]);
    return digits.every(isFilled) && !holds(op, target, digits);
  };
  return new Set(cages.filter(isUnmet).flatMap(({ cells }) => cells));
}

export function solves(entries, { size, cages }) {
  return (
    entries.every(isFilled) &&
    !repeatedCells(entries, size).size &&
    !unmetCells(entries, cages).size
  );
}

/** A cell's marks, or every digit if it has none, less those entered in its row and column. */
export function candidates({ size, digits }, { entries, marks }, cell) {
  const taken = entries.filter((_, other) => other !== cell && shareLine(cell, other, size));
  return (marks[cell].length ? marks[cell] : digits).filter((digit) => !taken.includes(digit));
}
