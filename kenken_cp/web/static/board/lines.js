// The lines of a grid, as SVG in units of a cell. They are drawn from a plan: {size, cages,
// regions, diagonals, others, isDashed}, whose houses are as `kindsOf` gives them.

import { cellAt, cellsOf, owners, position } from "../puzzle/cells.js";
import { kindsOf } from "../puzzle/houses.js";
import { svgElement } from "../ui/dom.js";

const CAGE_INSET = 0.085;
// Clockwise, as [down, right].
const SIDES = [[-1, 0], [0, 1], [1, 0], [0, -1]]; // prettier-ignore

/** Heavy walls cannot show cages where they show regions, or where some cells have no cage. */
export function planOf(puzzle) {
  const kinds = kindsOf(puzzle);
  const hasGaps = cellsOf(puzzle.cages).flat().length < puzzle.size ** 2;
  return { ...puzzle, ...kinds, isDashed: kinds.regions.length > 0 || hasGaps };
}

export function linesOf({ size, cages, regions, diagonals, isDashed }) {
  const dashed = isDashed ? cellsOf(cages) : [];
  const strokes = [`M0 0L${size} ${size}`, `M${size} 0L0 ${size}`];
  const paths = {
    diagonals: diagonals.map((place) => strokes[place]).join(""),
    dashes: dashed.map((cells) => insetPath(cells, size)).join(""),
    walls: wallPath(isDashed ? regions : cellsOf(cages), size),
  };
  return Object.entries(paths).map(([name, d]) => svgElement("path", { class: name, d }));
}

/** A small picture of a grid, by which to know it again: its cages, and which cells are filled. */
export function thumbnail(plan, filledCells = []) {
  const { size } = plan;
  const attributes = { class: "thumbnail", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true };
  const filled = svgElement("path", { class: "filled", d: squaresPath(filledCells, size) });
  return svgElement("svg", attributes, filled, ...linesOf(plan));
}

export const squaresPath = (cells, size) =>
  cells.map((cell) => `M${position(cell, size).reverse().join(" ")}h1v1h-1z`).join("");

/** The border, and the walls between these lists of cells. */
function wallPath(lists, size) {
  const owner = owners(lists, size);
  const walls = owner.map((list, cell) => {
    const [row, column] = position(cell, size);
    const left = column && list !== owner[cell - 1] ? `M${column} ${row}v1` : "";
    return row && list !== owner[cell - size] ? `${left}M${column} ${row}h1` : left;
  });
  return `M0 0H${size}V${size}H0Z${walls.join("")}`;
}

/** The outline of some cells, set a little inside them. */
function insetPath(cells, size) {
  const holds = (pair) => pair[1] >= 0 && pair[1] < size && cells.includes(cellAt(pair, size));
  const moved = (pair, [down, right], by = 1) => [pair[0] + down * by, pair[1] + right * by];
  const ends = new Map();
  for (const pair of cells.map((cell) => position(cell, size))) {
    SIDES.forEach((out, place) => {
      if (holds(moved(pair, out))) return;
      // An edge stops short at an outer corner, and runs on at an inner one.
      const endTowards = (along) => {
        const next = moved(pair, along);
        const extra = !holds(next) ? -CAGE_INSET : holds(moved(next, out)) ? CAGE_INSET : 0;
        const [y, x] = moved(moved(pair, out, 0.5 - CAGE_INSET), along, 0.5 + extra);
        return `${(x + 0.5).toFixed(3)} ${(y + 0.5).toFixed(3)}`;
      };
      ends.set(endTowards(SIDES.at(place - 1)), endTowards(SIDES.at(place - 3)));
    });
  }
  // Joined into loops, so that the dashes run evenly round them.
  let path = "";
  for (const [start] of ends) {
    const loop = [start];
    while (ends.get(loop.at(-1)) !== start) loop.push(ends.get(loop.at(-1)));
    loop.forEach((point) => ends.delete(point));
    path += `M${loop.join("L")}Z`;
  }
  return path;
}
