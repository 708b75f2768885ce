// The rules that a player's entries break, found at once and without the service.

import { position } from "./puzzle.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0n);
const product = (numbers) => numbers.reduce((total, number) => total * number, 1n);

/** Whether these digits meet the clue. It mirrors `holds` in rules.py, and a test compares them. */
export function holds(op, target, digits) {
  const goal = BigInt(target);
  const all = [...digits].sort((one, other) => other - one).map(BigInt);
  const [largest, ...others] = all;
  const meets = {
    "+": sum(all) === goal,
    "-": largest - sum(others) === goal,
    "*": product(all) === goal,
    "/": largest === goal * product(others),
  };
  if (op === "?") return Object.values(meets).includes(true);
  return meets[op === "=" ? "+" : op];
}

/** The cells whose digit occurs again in their row or column. */
export function repeatedCells(entries, size) {
  const repeated = new Set();
  const seenAt = new Map();
  entries.forEach((digit, cell) => {
    if (!digit) return;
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
    return digits.every(Boolean) && !holds(op, target, digits);
  };
  return new Set(cages.filter(isUnmet).flatMap(({ cells }) => cells));
}

export function solves(entries, { size, cages }) {
  return (
    entries.every(Boolean) && !repeatedCells(entries, size).size && !unmetCells(entries, cages).size
  );
}
