// Which cells must differ. A house is an ascending list of cells in which no digit repeats. Regions
// are full houses that tile the grid, such as boxes. This mirrors core/geometry.py.

import { range } from "../ui/dom.js";
import { areNeighbours } from "./cells.js";

/** As near to square as can be, and wider than high. A prime size has none. */
export function boxesOf(size) {
  const height = range(Math.floor(Math.sqrt(size)), 1).findLast((side) => size % side === 0);
  const width = size / height;
  const cellOf = (box, place) =>
    (Math.floor(box / height) * height + Math.floor(place / width)) * size +
    ((box % height) * width + (place % width));
  return height > 1 ? range(size).map((box) => range(size).map((place) => cellOf(box, place))) : [];
}

/** The falling one, and then the rising one. */
export const diagonalsOf = (size) => [
  range(size).map((row) => row * size + row),
  range(size).map((row) => row * size + size - 1 - row),
];

export const without = (houses, gone) => {
  const texts = new Set(gone.map(String));
  return houses.filter((house) => !texts.has(String(house)));
};

export const hasAll = (houses, wanted) => wanted.length > 0 && !without(wanted, houses).length;

export function inOrder(one, other) {
  const place = one.findIndex((cell, index) => cell !== other[index]);
  return place < 0 ? one.length - other.length : one[place] - (other[place] ?? -1);
}

/** The houses by kind. `diagonals` has places in `diagonalsOf`, and `others` are the rest. */
export function kindsOf({ size, houses }) {
  const isBoxed = hasAll(houses, boxesOf(size));
  const regions = isBoxed ? boxesOf(size) : tiling(houses, size);
  const diagonals = [0, 1].filter((place) => hasAll(houses, [diagonalsOf(size)[place]]));
  const others = without(houses, [...regions, ...diagonalsOf(size)]).sort(inOrder);
  return { regions, isBoxed, diagonals, others };
}

function tiling(houses, size) {
  const tiles = [];
  for (const house of houses) {
    const isFree = !tiles.some((tile) => tile.some((cell) => house.includes(cell)));
    if (house.length === size && isFree && isConnected(house, size)) tiles.push(house);
  }
  return tiles.length === size ? tiles : [];
}

function isConnected(cells, size) {
  const reached = new Set(cells.slice(0, 1));
  for (const cell of reached) {
    for (const other of cells) if (areNeighbours(cell, other, size)) reached.add(other);
  }
  return reached.size === cells.length;
}

const knownPeers = new WeakMap();

/** For each cell, the set of cells whose digits it must differ from. */
export function peersOf(puzzle) {
  if (knownPeers.has(puzzle)) return knownPeers.get(puzzle);
  const { size, houses, cages, cageRepeats } = puzzle;
  const rows = range(size).map((row) => range(size, row * size));
  const columns = range(size).map((column) => rows.map((row) => row[column]));
  const strictCages = cageRepeats ? [] : cages.map(({ cells }) => cells);
  const peers = range(size * size).map(() => new Set());
  for (const house of [...rows, ...columns, ...houses, ...strictCages]) {
    for (const cell of house) house.forEach((other) => other !== cell && peers[cell].add(other));
  }
  knownPeers.set(puzzle, peers);
  return peers;
}
