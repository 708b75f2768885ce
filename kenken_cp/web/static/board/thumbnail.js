// A small picture of a grid, by which to know it again: its cages, and which cells are filled.

import { position, wallPath } from "../puzzle/cells.js";
import { svgElement } from "../ui/dom.js";

export function thumbnail({ size, cages }, filledCells = []) {
  const square = (cell) => `M${position(cell, size).reverse().join(" ")}h1v1h-1z`;
  return svgElement(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
    svgElement("path", { class: "filled", d: filledCells.map(square).join("") }),
    svgElement("path", { class: "walls", d: wallPath({ size, cages }) }),
  );
}
