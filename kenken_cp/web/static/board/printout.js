// What the browser's own Print gives: the blank puzzle with its rules, at one size for any screen.

import { isFilled } from "../puzzle/puzzle.js";
import { rulesOf } from "../puzzle/variant.js";
import { byId, element } from "../ui/dom.js";
import { Board } from "./board.js";
import { showPuzzle } from "./puzzle-board.js";

/** `shown()` gives the {title, puzzle} on screen. Without a puzzle, the page prints as it is. */
export function connectPrinting(shown) {
  const remove = () => byId("printout")?.remove();
  function add() {
    const { title, puzzle } = shown();
    if (!puzzle || byId("printout")) return;
    const rules = element("p", rulesOf(puzzle).join(" "));
    const parts = [element("h2", title), element("div.frame"), rules, element("span.zoom")];
    const sheet = Object.assign(element("div", ...parts), { id: "printout" });
    document.body.append(sheet);
    const board = new Board(sheet, title, () => {});
    showPuzzle(board, puzzle, false);
    const { givens } = puzzle;
    board.paint(0, (cell) => ({ digit: givens[cell], flags: { given: isFilled(givens[cell]) } }));
  }
  addEventListener("beforeprint", add);
  addEventListener("afterprint", remove);
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? add() : remove()));
}
