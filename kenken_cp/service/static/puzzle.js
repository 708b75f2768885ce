// A puzzle on the page is {size, cages}, and a cage is {op, target, cells}. A target is a string of
// digits, since it may pass 2^53. A cell is its position in reading order, from 0.

export const MAX_SIZE = 64;

const OPERATORS = {
  "+": { sign: "+", spoken: " plus", typed: "+" },
  "-": { sign: "−", spoken: " minus", typed: "-−–" },
  "*": { sign: "×", spoken: " times", typed: "*xX×·" },
  "/": { sign: "÷", spoken: " divide", typed: "/÷:" },
  "?": { sign: "?", spoken: ", operator hidden", typed: "?" },
  "=": { sign: "", spoken: "", typed: "" },
};

export const position = (cell, size) => [Math.floor(cell / size), cell % size];
export const cellAt = ([row, column], size) => row * size + column;
export const isWithin = (value, least, most) =>
  Number.isInteger(value) && value >= least && value <= most;

export function cellName(cell, size) {
  const [row, column] = position(cell, size);
  return `r${row + 1}c${column + 1}`;
}

export function shareLine(one, other, size) {
  return one % size === other % size || Math.floor(one / size) === Math.floor(other / size);
}

export function areNeighbours(one, other, size) {
  const distance = Math.abs(one - other);
  return distance === size || (distance === 1 && shareLine(one, other, size));
}

export const clueText = ({ op, target }) => `${target}${OPERATORS[op].sign}`;
export const spokenClue = ({ op, target }) => `${target}${OPERATORS[op].spoken}`;

/** The sign of the operator that this character stands for, if any. */
export function typedSign(character) {
  return Object.values(OPERATORS).find(({ typed }) => [...typed].includes(character))?.sign;
}

/** `12x`, `x 12` or `12` as {op, target}, else null. A bare number hides its operator. */
export function parseClue(text, cellCount) {
  const match = /^(\D?)(\d+)(\D?)$/.exec(text.replace(/\s/g, ""));
  if (!match || (match[1] && match[3])) return null;
  const sign = typedSign(match[1] || match[3] || "?");
  if (!sign) return null;
  const op = Object.keys(OPERATORS).find((key) => OPERATORS[key].sign === sign);
  return { op: cellCount === 1 ? "=" : op, target: BigInt(match[2]).toString() };
}

export const inReadingOrder = (cells) => [...cells].sort((one, other) => one - other);
export const byFirstCell = (cages) =>
  [...cages].sort((one, other) => one.cells[0] - other.cells[0]);

/** For each cell, the index of its cage, or -1. */
export function owners({ size, cages }) {
  const owner = Array(size * size).fill(-1);
  cages.forEach(({ cells }, index) => cells.forEach((cell) => (owner[cell] = index)));
  return owner;
}

export function insist(condition, what) {
  if (!condition) throw new Error(`${what} is not valid`);
}

/** Throws unless the cages lie on the grid and do not overlap. Counts their cells. */
export function checkLayout({ size, cages }) {
  insist(isWithin(size, 1, MAX_SIZE), "the size");
  const cells = cages.flatMap((cage) => cage.cells);
  insist(
    cages.every((cage) => cage.cells.length > 0),
    "a cage",
  );
  insist(
    cells.every((cell) => isWithin(cell, 0, size * size - 1)),
    "a cell",
  );
  insist(new Set(cells).size === cells.length, "the layout");
  return cells.length;
}

export function checked(puzzle) {
  insist(checkLayout(puzzle) === puzzle.size ** 2, "the layout");
  for (const { op, target, cells } of puzzle.cages) {
    insist(Object.hasOwn(OPERATORS, op) && /^\d+$/.test(target), "a clue");
    insist((op === "=") === (cells.length === 1), "a clue");
  }
  return puzzle;
}

export function checkedEntries(entries, size) {
  insist(entries.length === size * size, "the grid");
  insist(
    entries.every((digit) => isWithin(digit, 0, size)),
    "an entry",
  );
  return entries;
}

/** From the service's JSON. */
export function fromRecord({ size, cages }) {
  const cageOf = ({ op, target, cells }) => ({
    op,
    target: String(target),
    cells: inReadingOrder(cells.map((pair) => cellAt(pair, size))),
  });
  return checked({ size, cages: cages.map(cageOf) });
}

/** To the service's JSON, with a player's entries if they are given. */
export function toRecord({ size, cages }, entries) {
  const cageOf = ({ op, target, cells }) => ({
    op,
    target: BigInt(target) > 2n ** 53n ? target : Number(target),
    cells: cells.map((cell) => position(cell, size)),
  });
  const rowOf = (_, row) => entries.slice(row * size, (row + 1) * size);
  const grid = entries ? Array.from({ length: size }, rowOf) : undefined;
  return { size, cages: cages.map(cageOf), grid };
}
