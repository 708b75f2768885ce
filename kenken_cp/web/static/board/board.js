// The grid on screen. It knows nothing of games or drafts, only cages and each cell's look.

import { cellsOf, owners, position } from "../puzzle/cells.js";
import { printed } from "../puzzle/digits.js";
import { diagonalsOf } from "../puzzle/houses.js";
import { element, range, svgElement } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { clueFont, figuresIn, fitClue, fitMarks } from "./fitting.js";
import { linesOf } from "./lines.js";
import { Viewport } from "./viewport.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const DIAGONAL_NAMES = [say("falling diagonal"), say("rising diagonal")];

// A flag gives a cell a look in board.css, and these words in the cell's label.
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

export class Board {
  #frame;
  #grid = element("div.grid");
  #walls = svgElement("svg", { "aria-hidden": true });
  #cells = [];
  #cages = [];
  #digits = [];
  #houses = [];
  #owner = [];
  #painted = [];
  size = 0;
  cursor = 0;

  /** `onCursor(cell)` is called when the player moves the cursor. */
  constructor(view, label, onCursor) {
    this.#frame = view.querySelector(".frame");
    this.viewport = new Viewport(view, {
      cursor: () => this.cursor,
      onResize: () => this.#fitPrint(),
    });
    this.#grid.role = "grid";
    this.#grid.ariaLabel = label;
    // A click, a tap and a screen reader all arrive as focus.
    this.#grid.addEventListener("focusin", ({ target }) => {
      const cell = this.#cells.indexOf(target);
      if (cell >= 0 && cell !== this.cursor) onCursor(cell);
    });
  }

  get grid() {
    return this.#grid;
  }

  get cursorLabel() {
    return this.#cells[this.cursor].lastChild.textContent;
  }

  /**
   * `plan` is as in lines.js, with `digits`, and each cage as {cells, clue, spoken}. Under
   * `legibleSide` pixels a cell, the grid scrolls.
   */
  setPlan(plan, legibleSide) {
    const { size, digits, cages } = plan;
    if (size !== this.size) this.#build(size);
    this.#cages = cages;
    this.#digits = digits;
    this.#owner = owners(cellsOf(cages), size);
    this.#houses = housesByCell(plan);
    this.#painted = [];
    this.#walls.replaceChildren(...linesOf(plan));
    this.#frame.classList.toggle("dashed", plan.isDashed && cages.length > 0);
    this.viewport.setGrid(size, legibleSide);
    this.#fitPrint();
  }

  /**
   * `lookOf(cell)` gives {digit, marks, struck, tag, flags}. `digit` is a number, text or null;
   * `struck` is among the marks; and `tag` is the number by which a message cites the cell's cage.
   */
  paint(cursor, lookOf) {
    const hadFocus = this.#grid.contains(document.activeElement);
    const moved = cursor !== this.cursor;
    this.cursor = cursor;
    this.#cells.forEach((_, cell) => {
      const look = { ...lookOf(cell), isCursor: cell === cursor };
      const key = JSON.stringify(look);
      if (key !== this.#painted[cell]) this.#paintCell(cell, look);
      this.#painted[cell] = key;
    });
    this.viewport.hasMarks = Boolean(this.#grid.querySelector(".marks"));
    if (hadFocus && moved) this.takeFocus();
  }

  /** It does not scroll, or a large grid would slide away under a drag. */
  takeFocus() {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
  }

  focus() {
    this.takeFocus();
    this.viewport.follow(this.cursor);
  }

  /** Where this key takes the cursor, if it is a key that moves it. */
  cellAfter(key) {
    const [row, column] = position(this.cursor, this.size);
    const [down, right] = ARROWS[key] ?? { Home: [0, -this.size], End: [0, this.size] }[key] ?? [];
    if (down === undefined) return null;
    const within = (line) => Math.max(0, Math.min(this.size - 1, line));
    return within(row + down) * this.size + within(column + right);
  }

  cellUnder(x, y) {
    const { left, top, width } = this.#grid.getBoundingClientRect();
    const pair = [y - top, x - left].map((offset) => Math.floor((offset / width) * this.size));
    return pair.every((line) => line >= 0 && line < this.size)
      ? pair[0] * this.size + pair[1]
      : null;
  }

  #build(size) {
    this.size = size;
    // A screen reader is given each cell's last part, which says in words what the others show.
    const seen = (selector) => Object.assign(element(selector), { ariaHidden: "true" });
    const parts = () => [
      ...["span.clue", "span.content", "span.letters"].map(seen),
      element("span.unseen"),
    ];
    this.#cells = range(size * size).map(() =>
      Object.assign(element("div.cell", ...parts()), { role: "gridcell" }),
    );
    const rows = range(size).map((row) =>
      Object.assign(element("div.row", ...this.#cells.slice(row * size, (row + 1) * size)), {
        role: "row",
      }),
    );
    this.#grid.replaceChildren(...rows);
    this.#walls.setAttribute("viewBox", `0 0 ${size} ${size}`);
    const rulers = ["columns", "rows"].map((side) => {
      const numbers = range(size, 1).map((number) => element("span", number));
      return Object.assign(element(`div.ruler.${side}`, ...numbers), { ariaHidden: "true" });
    });
    const sheet = element("div.sheet", this.#grid, this.#walls);
    this.#frame.replaceChildren(element("div.board", ...rulers, sheet));
  }

  #fitPrint() {
    // A hidden board has no scale yet, but its clues must be there when it shows.
    const side = this.viewport.side || 48;
    const { fontFamily } = getComputedStyle(this.#frame);
    const { across, down, font, isLegible } = fitMarks(this.#digits, side);
    const sizes = {
      across,
      down,
      figures: figuresIn(this.#digits),
      mark: `${font}px`,
      "clue-height": `${clueFont(side) + 2}px`,
    };
    for (const [name, size] of Object.entries(sizes))
      this.#frame.style.setProperty(`--${name}`, size);
    this.#frame.classList.toggle("dotted", !isLegible);
    this.#cells.forEach(({ firstChild: clue }, cell) => {
      const cage = this.#cages[this.#owner[cell]];
      if (cage?.cells[0] !== cell) return clue.replaceChildren();
      const fitted = fitClue(cage.clue, this.#span(cell), side, fontFamily);
      clue.textContent = fitted.text;
      clue.style.fontSize = `${fitted.font}px`;
      clue.style.scale = `${fitted.squeeze} 1`;
    });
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
    node.dataset.flags = raised.join(" ");
    node.dataset.tag = tag ? say("cage {name}", { name: tag }) : "";
    letters.textContent = this.#houses[cell].letters;
    node.classList.toggle("shaded", Boolean(letters.textContent));
    node.tabIndex = isCursor ? 0 : -1;
    node.ariaSelected = String(isCursor);
    content.className = showsMarks ? "content marks" : "content digit";
    const markOf = (mark) =>
      element(struck.includes(mark) ? "s" : "span", marks.includes(mark) ? printed(mark) : "");
    content.replaceChildren(...(showsMarks ? this.#digits.map(markOf) : [text]));

    const [row, column] = position(cell, this.size);
    const cage = this.#cages[this.#owner[cell]];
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
