// The grid on screen. It knows nothing of games or drafts, only cages and each cell's look.

import { element, range } from "./dom.js";
import { fitCells, fitClue, fitMarks } from "./fitting.js";
import { owners, position } from "./puzzle.js";

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A flag gives a cell a look in board.css, and these words in the cell's label.
const SPOKEN_FLAGS = {
  repeated: "repeated in its row or column",
  unmet: "cage misses its clue",
  wrong: "wrong",
  reason: "highlighted",
  revealed: "revealed",
  supposed: "supposed",
  differs: "differs between solutions",
  suspect: "suspect",
};

export class Board {
  #frame;
  #grid = element("div.grid");
  #walls = document.createElementNS(SVG, "svg");
  #cells = [];
  #cages = [];
  #owner = [];
  #painted = [];
  size = 0;
  cursor = 0;

  /** `onCursor(cell)` is called when the player moves the cursor. */
  constructor(frame, label, onCursor) {
    this.#frame = frame;
    this.#grid.setAttribute("role", "grid");
    this.#grid.setAttribute("aria-label", label);
    this.#walls.setAttribute("aria-hidden", "true");
    this.#walls.append(document.createElementNS(SVG, "path"));
    // A click, a tap and a screen reader all arrive as focus.
    this.#grid.addEventListener("focusin", ({ target }) => {
      const cell = this.#cells.indexOf(target);
      if (cell >= 0 && cell !== this.cursor) onCursor(cell);
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(frame);
    addEventListener("resize", () => this.#fit());
  }

  get grid() {
    return this.#grid;
  }

  /** Each cage is {cells, clue, spoken}. */
  setCages(size, cages) {
    if (size !== this.size) this.#build(size);
    this.#cages = cages;
    this.#owner = owners({ size, cages });
    this.#painted = [];
    this.#walls.firstChild.setAttribute("d", this.#wallPath());
    this.#fit();
  }

  /** `lookOf(cell)` gives {digit, marks, struck, flags}, where `struck` is among the marks. */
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
    // No scrolling here, or a large grid would slide away under a drag.
    if (hadFocus && moved) this.#cells[cursor].focus({ preventScroll: true });
  }

  focus() {
    this.#cells[this.cursor]?.focus({ preventScroll: true });
    this.bringIntoView(this.cursor);
  }

  /** Scrolls a large grid within its frame, and leaves the page where it is. */
  bringIntoView(cell) {
    if (!this.#cells[cell]) return;
    const box = this.#cells[cell].getBoundingClientRect();
    const frame = this.#frame.getBoundingClientRect();
    const past = (low, high) =>
      Math.min(box[low] - frame[low] - box.width, 0) +
      Math.max(box[high] - frame[high] + box.width / 2, 0);
    this.#frame.scrollBy(past("left", "right"), past("top", "bottom"));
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
    this.#cells = range(size * size).map(() => {
      const cell = element("div.cell", element("span.clue"), element("span.content"));
      cell.setAttribute("role", "gridcell");
      return cell;
    });
    const rows = range(size).map((number) => {
      const row = element("div.row", ...this.#cells.slice(number * size, (number + 1) * size));
      row.setAttribute("role", "row");
      return row;
    });
    this.#grid.replaceChildren(...rows);
    this.#walls.setAttribute("viewBox", `0 0 ${size} ${size}`);
    const rulers = ["columns", "rows"].map((side) => {
      const ruler = element(`div.ruler.${side}`, ...range(size, 1).map((n) => element("span", n)));
      ruler.setAttribute("aria-hidden", "true");
      return ruler;
    });
    const sheet = element("div.sheet", this.#grid, this.#walls);
    this.#frame.replaceChildren(element("div.board", ...rulers, sheet));
  }

  #wallPath() {
    const { size } = this;
    const walls = this.#owner.map((cage, cell) => {
      const [row, column] = position(cell, size);
      const left = column && cage !== this.#owner[cell - 1] ? `M${column} ${row}v1` : "";
      return row && cage !== this.#owner[cell - size] ? `${left}M${column} ${row}h1` : left;
    });
    return `M0 0H${size}V${size}H0Z${walls.join("")}`;
  }

  #fit() {
    if (!this.size || !this.#frame.clientWidth) return;
    const { fontFamily, maxHeight } = getComputedStyle(this.#frame);
    const margin = 4 + this.#frame.querySelector(".ruler.rows").offsetWidth;
    const [width, height] = [this.#frame.offsetWidth - margin, parseFloat(maxHeight) - margin];
    const side = fitCells(this.size, width, height);
    this.#frame.style.setProperty("--cell", `${side}px`);
    this.#frame.classList.toggle("scrolls", side * this.size > Math.min(width, height));
    let crowdedUntil = 0;
    this.#cells.forEach(({ firstChild: clue }, cell) => {
      const cage = this.#cages[this.#owner[cell]];
      const text = cage?.cells[0] === cell ? cage.clue : "";
      const fitted = text ? fitClue(text, this.#span(cell), side, fontFamily) : { text, font: 0 };
      clue.textContent = fitted.text;
      clue.style.fontSize = `${fitted.font}px`;
      if (fitted.text.includes("\n")) crowdedUntil = cell + this.#span(cell);
      clue.parentNode.classList.toggle("crowded", cell < crowdedUntil);
    });
  }

  /** How many cells of its cage run to the right from this one. */
  #span(cell) {
    let end = cell + 1;
    while (end % this.size && this.#owner[end] === this.#owner[cell]) end++;
    return end - cell;
  }

  #paintCell(cell, { digit, marks = [], struck = [], flags, isCursor }) {
    const node = this.#cells[cell];
    const content = node.lastChild;
    const raised = Object.keys(flags).filter((flag) => flags[flag]);
    const showsMarks = !digit && marks.length > 0;
    node.dataset.flags = raised.join(" ");
    node.tabIndex = isCursor ? 0 : -1;
    node.setAttribute("aria-selected", String(isCursor));
    content.className = showsMarks ? "content marks" : "content digit";
    if (showsMarks) {
      const { across, share } = fitMarks(marks);
      content.style.setProperty("--across", across);
      content.style.setProperty("--share", share);
      content.replaceChildren(...marks.map((d) => element(struck.includes(d) ? "s" : "span", d)));
    } else {
      content.textContent = digit || "";
    }
    const [row, column] = position(cell, this.size);
    const cage = this.#cages[this.#owner[cell]];
    const left = marks.filter((mark) => !struck.includes(mark));
    const label = [
      `Row ${row + 1} column ${column + 1}`,
      digit || (showsMarks ? `marks ${left.join(" ")}` : "empty"),
      cage ? `cage ${cage.spoken}` : "no cage",
      ...raised.flatMap((flag) => SPOKEN_FLAGS[flag] ?? []),
    ];
    node.setAttribute("aria-label", label.join(", "));
  }
}
