// Cells and their cages. A cell is its position in reading order, from 0.

export const position = (cell, size) => [Math.floor(cell / size), cell % size];
export const cellAt = ([row, column], size) => row * size + column;
export const cellsAt = (pairs, size) => pairs.map((pair) => cellAt(pair, size));

export function cellName(cell, size) {
  const [row, column] = position(cell, size);
  return `r${row + 1}c${column + 1}`;
}

export function areNeighbours(one, other, size) {
  const [[row, column], [otherRow, otherColumn]] = [position(one, size), position(other, size)];
  return Math.abs(row - otherRow) + Math.abs(column - otherColumn) === 1;
}

export const ascending = (numbers) => [...numbers].sort((one, other) => one - other);

/** For each cell, the index of the list that holds it, or -1. */
export function owners(lists, size) {
  const owner = Array(size * size).fill(-1);
  lists.forEach((cells, index) => cells.forEach((cell) => (owner[cell] = index)));
  return owner;
}

/** The lists of cells of cages, or of anything else that has `cells`. */
export const cellsOf = (groups) => groups.map(({ cells }) => cells);
