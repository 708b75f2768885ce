// A puzzle on the page is {size, digits, cages}, and a cage is {op, target, cells}. A player's
// progress is {entries, marks}: for each cell a digit or null, and a list of pencilled digits.

import { range } from "../ui/dom.js";
import { ascending, cellsAt, position } from "./cells.js";
import { clueFault } from "./clues.js";
import { MAX_SIZE, areDigits, areUsual, usualDigits } from "./digits.js";
import { OPERATORS } from "./operators.js";

const LARGEST_NUMBER = 2n ** 53n;

export const isWithin = (value, least, most) =>
  Number.isInteger(value) && value >= least && value <= most;

export const isFilled = (entry) => entry !== null;

export function insist(condition, what) {
  if (!condition) throw new Error(`${what} is not valid`);
}

/** Throws unless the cages lie on the grid and do not overlap. Counts their cells. */
export function checkLayout({ size, cages }) {
  const cells = cages.flatMap((cage) => cage.cells);
  const isCell = (cell) => isWithin(cell, 0, size * size - 1);
  insist(isWithin(size, 1, MAX_SIZE), "the size");
  insist(
    cages.every((cage) => Array.isArray(cage.cells) && cage.cells.length > 0),
    "a cage",
  );
  insist(cells.every(isCell) && new Set(cells).size === cells.length, "the layout");
  return cells.length;
}

export function checked(puzzle) {
  const { size, digits, cages } = puzzle;
  insist(checkLayout(puzzle) === size ** 2, "the layout");
  insist(digits.length === size && areDigits(digits), "a digit");
  for (const cage of cages) {
    insist(Object.hasOwn(OPERATORS, cage.op) && /^-?\d+$/.test(cage.target), "a clue");
    insist((cage.op === "=") === (cage.cells.length === 1) && !clueFault(cage, digits), "a clue");
  }
  return puzzle;
}

export const noProgress = (size) => ({
  entries: Array(size * size).fill(null),
  marks: range(size * size).map(() => []),
});

export const hasProgress = ({ entries, marks }) =>
  entries.some(isFilled) || marks.some((digits) => digits.length > 0);

export function checkedProgress({ entries, marks }, size, isDigit) {
  insist(entries.length === size * size && marks.length === size * size, "the grid");
  insist(entries.filter(isFilled).every(isDigit), "an entry");
  insist(
    marks.every((digits) => digits.every(isDigit)),
    "a pencil mark",
  );
  return { entries, marks };
}

/** From the service's JSON. */
export function fromRecord({ size, digits = usualDigits(size), cages }) {
  const cageOf = ({ op, target, cells }) => ({
    op,
    target: String(target),
    cells: ascending(cellsAt(cells, size)),
  });
  return checked({ size, digits, cages: cages.map(cageOf) });
}

/** The progress in the service's JSON, whose first version has 0 for an empty cell. */
export function progressIn({ size, digits = usualDigits(size), grid, marks }) {
  const blank = noProgress(size);
  return {
    entries: grid?.flat().map((digit) => (digits.includes(digit) ? digit : null)) ?? blank.entries,
    marks: marks?.flat() ?? blank.marks,
  };
}

/** To the service's JSON, with whichever of the entries and the marks are given. */
export function toRecord({ size, digits, cages }, { entries, marks } = {}) {
  const cageOf = ({ op, target, cells }) => ({
    op,
    target: BigInt(target.replace("-", "")) > LARGEST_NUMBER ? target : Number(target),
    cells: cells.map((cell) => position(cell, size)),
  });
  const inRows = (cells) =>
    cells && range(size).map((row) => cells.slice(row * size, (row + 1) * size));
  return {
    version: 2,
    size,
    digits: areUsual(digits) ? undefined : digits,
    cages: cages.map(cageOf),
    grid: inRows(entries),
    marks: inRows(marks),
  };
}
