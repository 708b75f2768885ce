// How large a grid's cells are, and which part of it shows when it does not fit its frame.

import { position } from "../puzzle/cells.js";
import { say } from "../ui/language.js";
import { LARGEST_CELL } from "./fitting.js";

// The ruler on one side, and the border's overhang on the other. board.css has the same.
const RULER = 15;
const OVERHANG = 3;
const SMALLEST_CELL = 12;
// Until it has pencil marks, a grid shows whole if its cells can be this large.
const ROOMY_CELL = 32;
// A frame this wide is on a desktop, read from further away, so a close look is closer there.
const WIDE_FRAME = 600;
const WIDE_ZOOM = 1.3;

export class Viewport {
  #view;
  #frame;
  #zoom;
  #onResize;
  #size = 1;
  #legibleSide = 0;
  /** How many rows and columns must be in view together, even if the cells get small for it. */
  #span = [1, 1];
  /** The player's choice of scale, once there is one. */
  #prefersWhole = null;
  #framed = [];
  /** The cells whose marks must be legible now, whatever that choice. */
  #toRead = [];
  hasMarks = false;
  side = 0;

  /** `view` holds the frame, and the button between the whole grid and a close look. */
  constructor(view, { cursor, onResize }) {
    const [frame, zoom] = [".frame", ".zoom"].map((part) => view.querySelector(part));
    this.#view = view;
    this.#frame = frame;
    this.#zoom = zoom;
    this.#onResize = onResize;
    const refit = () => {
      if (!this.#fit()) return;
      this.#scrollTo(this.#framed.length ? this.#framed : [cursor()]);
      this.#scrollTo(this.#toRead);
    };
    new ResizeObserver(() => requestAnimationFrame(refit)).observe(frame, { box: "border-box" });
    zoom.addEventListener("click", () => {
      this.#prefersWhole = this.side >= this.#legibleSide;
      [this.#span, this.#toRead] = [[1, 1], []];
      refit();
    });
  }

  /** Cells are at least `legibleSide` wide, and the grid scrolls if it must. */
  setGrid(size, legibleSide) {
    if (size !== this.#size) [this.#span, this.#framed, this.#toRead] = [[1, 1], [], []];
    this.#size = size;
    this.#legibleSide = legibleSide;
    this.#fit();
  }

  /** Scroll to a cell, at the present scale. */
  follow(cell) {
    this.#scrollTo([cell]);
  }

  /**
   * Bring all these cells into view, at the largest scale that has room for them. If there are
   * marks `toRead` among them, those come first, and the rest may need scrolling to.
   */
  frame(cells, toRead = []) {
    [this.#framed, this.#toRead] = [cells, toRead];
    this.#span =
      cells.length && !toRead.length
        ? this.#bounds(cells).map(([first, last]) => last - first + 1)
        : [1, 1];
    this.#fit();
    this.#scrollTo(cells);
    this.#scrollTo(toRead);
  }

  /** [first, last] of the cells' rows, and of their columns. */
  #bounds(cells) {
    const pairs = cells.map((cell) => position(cell, this.#size));
    return [0, 1].map((axis) => {
      const lines = pairs.map((pair) => pair[axis]);
      return [Math.min(...lines), Math.max(...lines)];
    });
  }

  /** Returns whether the frame is on screen. */
  #fit() {
    const { offsetHeight, offsetWidth } = this.#frame;
    if (!offsetWidth) return false;
    const sideFor = ([rows, columns], height, width) =>
      Math.floor(
        Math.min((height - RULER - OVERHANG) / rows, (width - RULER - OVERHANG) / columns),
      );
    const whole = Math.min(
      sideFor([this.#size, this.#size], offsetHeight, offsetWidth),
      LARGEST_CELL,
    );
    const prefersWhole = this.#prefersWhole ?? (!this.hasMarks && whole >= ROOMY_CELL);
    const isFar = offsetWidth > WIDE_FRAME && whole < this.#legibleSide;
    const close = Math.floor(this.#legibleSide * (isFar ? WIDE_ZOOM : 1));
    const wanted = prefersWhole && !this.#toRead.length ? whole : close;
    const sideWithin = (height, width) =>
      Math.max(whole, Math.min(wanted, sideFor(this.#span, height, width)), SMALLEST_CELL);
    const scrolls = sideWithin(offsetHeight, offsetWidth) > whole;
    this.#frame.classList.toggle("scrolls", scrolls);
    // Scroll bars, where there are any, take some of the room.
    const side = sideWithin(this.#frame.clientHeight, this.#frame.clientWidth);
    this.#zoom.hidden = whole >= this.#legibleSide;
    this.#zoom.textContent = side < this.#legibleSide ? say("Zoom in") : say("Whole grid");
    const extent = side * this.#size + RULER + OVERHANG;
    this.#view.style.setProperty("--board", `${extent}px`);
    this.#view.style.setProperty("--slack", `${Math.max(0, offsetHeight - extent)}px`);
    if (side !== this.side) {
      this.side = side;
      this.#frame.style.setProperty("--cell", `${side}px`);
      this.#onResize();
    }
    return true;
  }

  #scrollTo(cells) {
    if (!cells.length) return;
    const [rows, columns] = this.#bounds(cells);
    const within = (scrolled, room, [first, last]) => {
      const [start, end] = [first * this.side, (last + 1) * this.side + RULER + OVERHANG];
      const margin = Math.max(0, Math.min(this.side, (room - (end - start)) / 2));
      return Math.min(Math.max(scrolled, end + margin - room), start - margin);
    };
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#frame;
    this.#frame.scrollTo(
      within(scrollLeft, clientWidth, columns),
      within(scrollTop, clientHeight, rows),
    );
  }
}
