// A puzzle on the page is {size, digits, cages, houses, cageRepeats, givens}. A cage is {op, target,
// cells}, and `givens` has a digit or null for each cell. A player's progress is {entries, marks}:
// for each cell a digit or null, and a list of pencilled digits. The givens are among the entries.

import { range } from "../ui/dom.js";
import { ascending, cellsAt, cellsOf, position } from "./cells.js";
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

export const hasSudokuRules = ({ houses, cageRepeats, givens }) =>
  houses.length > 0 || !cageRepeats || givens.some(isFilled);

/** Throws unless these lists of cells lie on the grid and do not overlap. Counts their cells. */
export function checkLayout(lists, size) {
  const cells = lists.flat();
  const isCell = (cell) => isWithin(cell, 0, size * size - 1);
  insist(isWithin(size, 1, MAX_SIZE), "the size");
  for (const list of lists) insist(Array.isArray(list) && list.length > 0, "a cage");
  insist(cells.every(isCell) && new Set(cells).size === cells.length, "the layout");
  return cells.length;
}

export function checked({ size, digits, cages, houses = [], cageRepeats = true, givens }) {
  const caged = checkLayout(cellsOf(cages), size);
  givens ??= Array(size * size).fill(null);
  const puzzle = { size, digits, cages, houses, cageRepeats, givens };
  const isGiven = (given) => given === null || digits.includes(given);
  insist(caged === size ** 2 || hasSudokuRules(puzzle), "the layout");
  insist(digits.length === size && areDigits(digits), "a digit");
  insist(givens.length === size ** 2 && givens.every(isGiven), "a given");
  for (const house of houses) insist(checkLayout([house], size) <= size, "a house");
  for (const cage of cages) {
    insist(Object.hasOwn(OPERATORS, cage.op) && /^-?\d+$/.test(cage.target), "a clue");
    insist((cage.op === "=") === (cage.cells.length === 1) && !clueFault(cage, digits), "a clue");
  }
  return puzzle;
}

export const noProgress = ({ givens }) => ({ entries: [...givens], marks: givens.map(() => []) });

export const hasProgress = ({ entries, marks }, { givens }) =>
  entries.some((entry, cell) => isFilled(entry) && !isFilled(givens[cell])) ||
  marks.some((digits) => digits.length > 0);

export function checkedProgress({ entries, marks }, size, isDigit) {
  insist(entries.length === size * size && marks.length === size * size, "the grid");
  insist(entries.filter(isFilled).every(isDigit), "an entry");
  for (const digits of marks) insist(digits.every(isDigit), "a pencil mark");
  return { entries, marks };
}

/** From the service's JSON, unchecked: a failed reading's best draft comes this way too. */
export function partsOf({ size, digits = usualDigits(size), cages, houses = [], ...record }) {
  const listOf = (pairs) => ascending(cellsAt(pairs, size));
  const cageOf = ({ op, target, cells }) => ({ op, target: String(target), cells: listOf(cells) });
  return {
    size,
    digits,
    cages: cages.map(cageOf),
    houses: houses.map(listOf),
    cageRepeats: record.cage_repeats ?? true,
    givens: entriesIn(record.givens, digits),
  };
}

export const fromRecord = (record) => checked(partsOf(record));

/** The first version of the JSON has 0 for an empty cell. */
const entriesIn = (grid, digits) =>
  grid?.flat().map((digit) => (digits.includes(digit) ? digit : null)) ??
  Array(digits.length ** 2).fill(null);

export function progressIn({ size, digits = usualDigits(size), grid, marks }) {
  const entries = entriesIn(grid, digits);
  return { entries, marks: marks?.flat() ?? entries.map(() => []) };
}

/** To the service's JSON, with whichever of the entries and the marks are given. */
export function toRecord(puzzle, { entries, marks } = {}) {
  const { size, digits, cages, houses, cageRepeats, givens } = puzzle;
  const pairsOf = (cells) => cells.map((cell) => position(cell, size));
  const numberOf = (text) => (BigInt(text.replace("-", "")) > LARGEST_NUMBER ? text : Number(text));
  // A cage that is left for the generator to clue has only its cells.
  const cageOf = ({ op, target, cells }) => ({
    op,
    target: target && numberOf(target),
    cells: pairsOf(cells),
  });
  const inRows = (cells) =>
    cells && range(size).map((row) => cells.slice(row * size, (row + 1) * size));
  return {
    version: hasSudokuRules(puzzle) ? 3 : 2,
    size,
    digits: areUsual(digits) ? undefined : digits,
    cages: cages.map(cageOf),
    houses: houses.length ? houses.map(pairsOf) : undefined,
    cage_repeats: cageRepeats ? undefined : false,
    givens: givens.some(isFilled) ? inRows(givens) : undefined,
    grid: inRows(entries),
    marks: inRows(marks),
  };
}
