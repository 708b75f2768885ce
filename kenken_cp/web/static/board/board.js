// The grid on screen. It knows nothing of games or drafts, only cages and each cell's look.

import { cellAt, cellsOf, owners, position } from "../puzzle/cells.js";
import { printedCage } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { diagonalsOf } from "../puzzle/houses.js";
import { isKiller } from "../puzzle/variant.js";
import { element, range, setVariables, svgElement } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { clueFont, figuresIn, fitClue, fitMarks, sideForMarks } from "./fitting.js";
import { linesOf, planOf } from "./lines.js";
import { Viewport } from "./viewport.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const DIAGONAL_NAMES = [say("falling diagonal"), say("rising diagonal")];
const UNSPOKEN = { ariaHidden: "true" };

// A flag gives a cell a class in board.css, and these words in the cell's label.
const SPOKEN_FLAGS = {
  repeated: say("repeated"),
  given: say("given"),
  unmet: say("cage misses its clue"),
  wrong: say("wrong"),
  reason: say("highlighted"),
  revealed: say("revealed"),
  supposed: say("supposed"),
  differs: say("differs between solutions"),
  suspect: say("suspect"),
  doubted: say("clue in doubt"),
};

/** For each cell, the `letters` of its shaded houses, and all its houses as they are `spoken`. */
function housesByCell({ size, regions, diagonals, others }) {
  const houses = range(size * size).map(() => ({ letters: "", spoken: [] }));
  const note = (cells, words) => cells.forEach((cell) => houses[cell].spoken.push(words));
  regions.forEach((cells, index) => note(cells, say("region {number}", { number: index + 1 })));
  for (const place of diagonals) note(diagonalsOf(size)[place], DIAGONAL_NAMES[place]);
  others.forEach((cells, index) => {
    const letter = String.fromCharCode(65 + (index % 26)) + "′".repeat(index / 26);
    note(cells, say("house {letter}", { letter }));
    for (const cell of cells) houses[cell].letters += letter;
  });
  return houses;
}

/** A screen reader is given a cell's last part, which says in words what the others show. */
function newCell() {
  const seen = ["clue", "digit", "letters"].map((name) => element(`span.${name}`, UNSPOKEN));
  return element("div.cell", { role: "gridcell" }, ...seen, element("span.unseen"));
}

const overlaid = (under, over) => ({ ...under, ...over, flags: { ...under.flags, ...over.flags } });

export class Board {
  #frame;
  #walls = svgElement("svg", { "aria-hidden": true });
  #plan = { cages: [], digits: [] };
  #cells = [];
  #houses;
  #owner;
  #painted;
  size = 0;
  cursor = 0;

  /** `onCursor(cell)` is called when the player moves the cursor. */
  constructor(view, label, onCursor = () => {}) {
    this.#frame = view.querySelector(".frame");
    this.viewport = new Viewport(view, this);
    this.grid = element("div.grid", { role: "grid", ariaLabel: label });
    // A click, a tap and a screen reader all arrive as focus.
    this.grid.addEventListener("focusin", ({ target }) => {
      const cell = this.#cells.indexOf(target);
      if (cell >= 0 && cell !== this.cursor) onCursor(cell);
    });
  }

  get cursorLabel() {
    return this.#cells[this.cursor].lastChild.textContent;
  }

  /** With `scrolls`, the cells stay large enough for their marks to be read. */
  showPuzzle(puzzle, scrolls = true) {
    const isBare = isKiller(puzzle);
    const plan = { ...planOf(puzzle), cages: puzzle.cages.map((it) => printedCage(it, isBare)) };
    this.setPlan(plan, scrolls ? sideForMarks(plan) : 0);
  }

  /**
   * `plan` is as in lines.js, with `digits`, perhaps `givens`, and each cage as `printedCage` gives
   * it. Under `legibleSide` pixels a cell, the grid scrolls.
   */
  setPlan(plan, legibleSide) {
    const { size, cages } = plan;
    if (size !== this.size) this.#build(size);
    this.#plan = plan;
    this.#owner = owners(cellsOf(cages), size);
    this.#houses = housesByCell(plan);
    this.#painted = [];
    this.#walls.replaceChildren(...linesOf(plan));
    this.#frame.classList.toggle("dashed", plan.isDashed && cages.length > 0);
    this.viewport.setGrid(size, legibleSide);
    this.fitPrint();
  }

  /**
   * The layers lie over the givens, and each over the one before. `layer(cell)` gives any of
   * {digit, marks, struck, tag, flags}. `digit` is a number, text or null; `struck` is among the
   * marks; and `tag` is the number by which a message cites the cell's cage.
   */
  paint(cursor, ...layers) {
    const movesFocus = cursor !== this.cursor && this.grid.contains(document.activeElement);
    this.cursor = cursor;
    for (const cell of this.#cells.keys()) {
      const digit = this.#plan.givens?.[cell] ?? null;
      const base = { digit, flags: { given: digit !== null }, isCursor: cell === cursor };
      const look = layers.map((layer) => layer(cell)).reduce(overlaid, base);
      const key = JSON.stringify(look);
      if (key !== this.#painted[cell]) this.#paintCell(cell, look);
      this.#painted[cell] = key;
    }
    if (movesFocus) this.takeFocus();
  }

  /** It does not scroll, or a large grid would slide away under a drag. */
  takeFocus() {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
  }

  focus() {
    this.takeFocus();
    this.viewport.scrollTo([this.cursor]);
  }

  /** Where this key takes the cursor, if it is a key that moves it. */
  cellAfter(key) {
    const [row, column] = position(this.cursor, this.size);
    const [down, right] = ARROWS[key] ?? { Home: [0, -this.size], End: [0, this.size] }[key] ?? [];
    if (down === undefined) return null;
    const within = (line) => Math.max(0, Math.min(this.size - 1, line));
    return cellAt([row + down, column + right].map(within), this.size);
  }

  cellUnder(x, y) {
    const { left, top, width } = this.grid.getBoundingClientRect();
    const pair = [y - top, x - left].map((offset) => Math.floor((offset / width) * this.size));
    return pair.every((line) => line >= 0 && line < this.size) ? cellAt(pair, this.size) : null;
  }

  /** Size the clues and the marks for the viewport's present scale. */
  fitPrint() {
    const { digits, cages } = this.#plan;
    // A hidden board has no scale yet, but its clues must be there when it shows.
    const side = this.viewport.side || 48;
    const { fontFamily } = getComputedStyle(this.#frame);
    const { across, down, font, isLegible } = fitMarks(digits, side);
    setVariables(this.#frame, { cell: `${side}px`, "clue-height": `${clueFont(side) + 2}px` });
    setVariables(this.#frame, { across, down, mark: `${font}px`, figures: figuresIn(digits) });
    this.#frame.classList.toggle("dotted", !isLegible);
    this.#cells.forEach(({ firstChild: clue }, cell) => {
      const cage = cages[this.#owner[cell]];
      if (cage?.cells[0] !== cell) return clue.replaceChildren();
      const fitted = fitClue(cage.clue, this.#span(cell), side, fontFamily);
      clue.textContent = fitted.text;
      clue.style.fontSize = `${fitted.font}px`;
      clue.style.scale = `${fitted.squeeze} 1`;
    });
  }

  #build(size) {
    this.size = size;
    const rows = range(size).map(() => range(size).map(newCell));
    this.#cells = rows.flat();
    this.grid.replaceChildren(...rows.map((row) => element("div.row", { role: "row" }, ...row)));
    this.#walls.setAttribute("viewBox", `0 0 ${size} ${size}`);
    const numbers = () => range(size, 1).map((number) => element("span", number));
    const ruler = (side) => element(`div.ruler.${side}`, UNSPOKEN, ...numbers());
    const sheet = element("div.sheet", this.grid, this.#walls);
    this.#frame.replaceChildren(element("div.board", ruler("columns"), ruler("rows"), sheet));
  }

  /** How many cells of its cage run to the right from this one. */
  #span(cell) {
    let end = cell + 1;
    while (end % this.size && this.#owner[end] === this.#owner[cell]) end++;
    return end - cell;
  }

  #paintCell(cell, { digit, marks = [], struck = [], tag, flags, isCursor }) {
    const node = this.#cells[cell];
    const [, content, letters, words] = node.children;
    const raised = Object.keys(flags).filter((flag) => flags[flag]);
    const text = printed(digit ?? "");
    const showsMarks = !text && marks.length > 0;
    node.dataset.tag = tag ? say("cage {name}", { name: tag }) : "";
    letters.textContent = this.#houses[cell].letters;
    node.className = ["cell", ...raised, letters.textContent && "shaded"].join(" ");
    node.tabIndex = isCursor ? 0 : -1;
    node.ariaSelected = String(isCursor);
    content.className = showsMarks ? "marks" : "digit";
    const markOf = (mark) =>
      element(struck.includes(mark) ? "s" : "span", marks.includes(mark) ? printed(mark) : "");
    content.replaceChildren(...(showsMarks ? this.#plan.digits.map(markOf) : [text]));

    const [row, column] = position(cell, this.size);
    const cage = this.#plan.cages[this.#owner[cell]];
    const spoken = (digits) => digits.map(printed).join(" ");
    const left = marks.filter((mark) => !struck.includes(mark));
    const label = [
      say("Row {row} column {column}", { row: row + 1, column: column + 1 }),
      text || (showsMarks ? say("marks {digits}", { digits: spoken(left) }) : say("empty")),
      showsMarks && struck.length > 0 && say("struck out {digits}", { digits: spoken(struck) }),
      cage ? say("cage {name}", { name: cage.spoken }) : say("no cage"),
      ...this.#houses[cell].spoken,
      ...raised.map((flag) => SPOKEN_FLAGS[flag]),
    ];
    words.textContent = label.filter(Boolean).join(", ");
  }
}
