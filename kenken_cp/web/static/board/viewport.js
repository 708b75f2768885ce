// How large a grid's cells are, and which part of it shows when it does not fit its frame.

import { position } from "../puzzle/cells.js";
import { setVariables } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { LARGEST_CELL } from "./fitting.js";

// The ruler on one side, and the border's overhang on the other. board.css has the same.
const MARGINS = 15 + 3;
const SMALLEST_CELL = 12;
// Until it has pencil marks, a grid shows whole if its cells can be this large.
const ROOMY_CELL = 32;
// A frame this wide is on a desktop, read from further away, so a close look is closer there.
const WIDE_FRAME = 600;
const WIDE_ZOOM = 1.3;

/** The largest cell at which so many rows and columns fit this room. */
const sideFor = (rows, columns, height, width) =>
  Math.floor(Math.min((height - MARGINS) / rows, (width - MARGINS) / columns));

export class Viewport {
  #view;
  #board;
  #frame;
  #zoom;
  #size = 1;
  #legibleSide = 0;
  /** The player's choice of scale, once there is one. */
  #prefersWhole = null;
  /** The cells that a message is about. */
  #framed = [];
  /** The cells that must be in view together, even if they get small for it. */
  #together = [];
  /** The cells whose marks must be legible now, whatever the player chose. */
  #toRead = [];
  side = 0;

  /** `view` holds the board's frame, and the button between the whole grid and a close look. */
  constructor(view, board) {
    this.#view = view;
    this.#board = board;
    this.#frame = view.querySelector(".frame");
    this.#zoom = view.querySelector(".zoom");
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#refit()));
    observer.observe(this.#frame, { box: "border-box" });
    this.#zoom.addEventListener("click", () => {
      this.#prefersWhole = this.side >= this.#legibleSide;
      this.#together = this.#toRead = [];
      this.#refit();
    });
  }

  /** Cells are at least `legibleSide` wide, and the grid scrolls if it must. */
  setGrid(size, legibleSide) {
    if (size !== this.#size) this.#framed = this.#together = this.#toRead = [];
    this.#size = size;
    this.#legibleSide = legibleSide;
    this.#fit();
  }

  /**
   * Bring all these cells into view, at the largest scale that has room for them. If there are
   * marks `toRead` among them, those come first, and the rest may need scrolling to.
   */
  frame(cells, toRead = []) {
    this.#framed = cells;
    this.#together = toRead.length ? [] : cells;
    this.#toRead = toRead;
    this.#refit(cells);
  }

  /** It keeps the present scale. */
  scrollTo(cells) {
    if (!cells.length) return;
    const [rows, columns] = this.#bounds(cells);
    const within = (scrolled, room, { first, count }) => {
      const [start, extent] = [first * this.side, count * this.side + MARGINS];
      const margin = Math.max(0, Math.min(this.side, (room - extent) / 2));
      return Math.min(Math.max(scrolled, start + extent + margin - room), start - margin);
    };
    const frame = this.#frame;
    frame.scrollLeft = within(frame.scrollLeft, frame.clientWidth, columns);
    frame.scrollTop = within(frame.scrollTop, frame.clientHeight, rows);
  }

  /** The `first` and the `count` of the rows that the cells span, and of their columns. */
  #bounds(cells) {
    return [0, 1].map((axis) => {
      const lines = cells.map((cell) => position(cell, this.#size)[axis]);
      return { first: Math.min(...lines), count: Math.max(...lines) - Math.min(...lines) + 1 };
    });
  }

  #refit(inView = this.#framed.length ? this.#framed : [this.#board.cursor]) {
    this.#fit();
    this.scrollTo(inView);
    this.scrollTo(this.#toRead);
  }

  #fit() {
    const { offsetHeight: height, offsetWidth: width } = this.#frame;
    if (!width) return; // It is not on screen.
    const whole = Math.min(sideFor(this.#size, this.#size, height, width), LARGEST_CELL);
    const hasMarks = this.#frame.querySelector(".marks");
    const prefersWhole = this.#prefersWhole ?? (!hasMarks && whole >= ROOMY_CELL);
    const isFar = width > WIDE_FRAME && whole < this.#legibleSide;
    const close = Math.floor(this.#legibleSide * (isFar ? WIDE_ZOOM : 1));
    const wanted = prefersWhole && !this.#toRead.length ? whole : close;
    const [rows, columns] = this.#bounds(this.#together.length ? this.#together : [0]);
    const sideWithin = (...room) =>
      Math.max(whole, Math.min(wanted, sideFor(rows.count, columns.count, ...room)), SMALLEST_CELL);
    this.#frame.classList.toggle("scrolls", sideWithin(height, width) > whole);
    // Scroll bars, where there are any, take some of the room.
    const side = sideWithin(this.#frame.clientHeight, this.#frame.clientWidth);
    this.#zoom.hidden = whole >= this.#legibleSide;
    this.#zoom.textContent = side < this.#legibleSide ? say("Zoom in") : say("Whole grid");
    const extent = side * this.#size + MARGINS;
    setVariables(this.#view, { board: `${extent}px`, slack: `${Math.max(0, height - extent)}px` });
    if (side === this.side) return;
    this.side = side;
    this.#board.fitPrint();
  }
}
