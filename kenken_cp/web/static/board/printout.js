// What the browser's own Print gives: the blank puzzle with its rules, at one size for any screen.

import { rulesOf } from "../puzzle/variant.js";
import { byId, element } from "../ui/dom.js";
import { Board } from "./board.js";

/** `shown()` gives the {title, puzzle} on screen. Without a puzzle, the page prints as it is. */
export function connectPrinting(shown) {
  const remove = () => byId("printout")?.remove();
  function add() {
    const { title, puzzle } = shown();
    if (!puzzle || byId("printout")) return;
    const rules = element("p", rulesOf(puzzle).join(" "));
    const parts = [element("h2", title), element("div.frame"), rules, element("span.zoom")];
    const sheet = document.body.appendChild(element("div", { id: "printout" }, ...parts));
    const board = new Board(sheet, title);
    board.showPuzzle(puzzle, false);
    board.paint(0);
  }
  addEventListener("beforeprint", add);
  addEventListener("afterprint", remove);
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? add() : remove()));
}
