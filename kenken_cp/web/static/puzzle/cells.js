// Cells and their cages. A cell is its position in reading order, from 0.

export const position = (cell, size) => [Math.floor(cell / size), cell % size];
export const cellAt = ([row, column], size) => row * size + column;
export const cellsAt = (pairs, size) => pairs.map((pair) => cellAt(pair, size));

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

export const ascending = (numbers) => [...numbers].sort((one, other) => one - other);

/** For each cell, the index of its cage, or -1. */
export function owners({ size, cages }) {
  const owner = Array(size * size).fill(-1);
  cages.forEach(({ cells }, index) => cells.forEach((cell) => (owner[cell] = index)));
  return owner;
}

/** An SVG path of the border and of the walls between cages, in units of a cell. */
export function wallPath({ size, cages }) {
  const owner = owners({ size, cages });
  const walls = owner.map((cage, cell) => {
    const [row, column] = position(cell, size);
    const left = column && cage !== owner[cell - 1] ? `M${column} ${row}v1` : "";
    return row && cage !== owner[cell - size] ? `${left}M${column} ${row}h1` : left;
  });
  return `M0 0H${size}V${size}H0Z${walls.join("")}`;
}
