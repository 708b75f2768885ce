// A small picture of a grid, by which to know it again: its cages, and which cells are filled.

import { svgElement } from "../ui/dom.js";
import { linesOf, squaresPath } from "./lines.js";

export function thumbnail(plan, filledCells = []) {
  const { size } = plan;
  return svgElement(
    "svg",
    { class: "thumbnail", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true },
    svgElement("path", { class: "filled", d: squaresPath(filledCells, size) }),
    ...linesOf(plan),
  );
}
