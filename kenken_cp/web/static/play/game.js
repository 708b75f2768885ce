// A game: a puzzle, the player's entries and pencil marks, and the moves that made them.
// A move is a list of changes, each [cell, entry, marks]: what to put back in that cell.

import { ascending, shareLine } from "../puzzle/cells.js";
import {
  checkedProgress,
  fromRecord,
  hasProgress,
  insist,
  isFilled,
  isWithin,
  noProgress,
  toRecord,
} from "../puzzle/puzzle.js";
import { candidates, solves } from "../puzzle/rules.js";
import { LEVELS } from "../remote/levels.js";
import { range } from "../ui/dom.js";

export class Game {
  #undo = [];
  #redo = [];
  hints = 0;
  seconds = 0;
  pencil = false;
  cursor = 0;
  /** Whether it was printed or sent on, and so may be looked for again. */
  shared = false;

  /** `day` is the date, such as 2026-03-01, of a puzzle of the day. */
  constructor(puzzle, { level = null, generated = false, day = null } = {}) {
    Object.assign(this, { puzzle, level, generated, day }, noProgress(puzzle.size));
  }

  static revive(record) {
    const { level, day, undo, redo, hints, seconds, cursor } = record;
    const puzzle = fromRecord(record.puzzle);
    const isCell = (cell) => isWithin(cell, 0, puzzle.size ** 2 - 1);
    const isDigit = (digit) => puzzle.digits.includes(digit);
    const isChange = ([cell, entry, marks]) =>
      isCell(cell) && (entry === null || isDigit(entry)) && marks.every(isDigit);
    insist(
      [...undo, ...redo].every((move) => move.length && move.every(isChange)),
      "a move",
    );
    insist(isCell(cursor) && isWithin(hints, 0, Infinity), "the game");
    insist(Number.isFinite(seconds) && seconds >= 0, "the time");
    insist(level === null || LEVELS.includes(level), "the level");
    insist(day === null || Number.isFinite(Date.parse(`${day}T12:00`)), "the day");
    const game = new Game(puzzle, { level, day, generated: record.generated === true });
    game.#undo = [...undo];
    game.#redo = [...redo];
    const switches = { pencil: record.pencil === true, shared: record.shared === true };
    const progress = checkedProgress(record, puzzle.size, isDigit);
    return Object.assign(game, { hints, seconds, cursor }, switches, progress);
  }

  toJSON() {
    return { ...this, puzzle: toRecord(this.puzzle), undo: this.#undo, redo: this.#redo };
  }

  get title() {
    const { size } = this.puzzle;
    return `${size}×${size} ${this.level ?? "puzzle"}`;
  }

  /** What a puzzle of the day is called. */
  get dayTitle() {
    const date = this.day && new Date(`${this.day}T12:00`);
    return (
      date && `Puzzle of ${date.toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`
    );
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  get isBegun() {
    return this.canUndo || this.canRedo || hasProgress(this);
  }

  /** Whether nobody could miss it. */
  get isDisposable() {
    return this.generated && !this.shared && !this.isBegun && !this.hints;
  }

  get isSolved() {
    return solves(this.entries, this.puzzle);
  }

  get emptyCells() {
    return this.#cells().filter((cell) => !isFilled(this.entries[cell]));
  }

  /** The entries, and the marks that are not hidden under one. */
  get progress() {
    const marks = this.marks.map((digits, cell) => (isFilled(this.entries[cell]) ? [] : digits));
    return { entries: [...this.entries], marks };
  }

  candidates(cell) {
    return candidates(this.puzzle, this, cell);
  }

  // Each of these is one move, and returns whether anything changed.

  enter(cell, digit) {
    return digit !== this.entries[cell] && this.applyStep([[cell, digit]], new Map());
  }

  /**
   * Write in each [cell, digit] that is `placed`, which rubs out that digit's marks in its row and
   * column, and take the digits that are `struck` out of their cell's candidates.
   */
  applyStep(placed, struck) {
    const written = new Map(placed);
    const changeOf = (cell) => {
      const isRubbedOut = (mark) =>
        struck.get(cell)?.includes(mark) ||
        placed.some(([at, digit]) => digit === mark && shareLine(at, cell, this.puzzle.size));
      if (written.has(cell)) return [cell, written.get(cell), this.marks[cell]];
      const marks = struck.has(cell) ? this.candidates(cell) : this.marks[cell];
      return [cell, this.entries[cell], marks.filter((mark) => !isRubbedOut(mark))];
    };
    return this.#move([...new Set([...written.keys(), ...this.#cells()])].map(changeOf));
  }

  toggleMark(cell, digit) {
    // Marks are hidden under an entry, so there the digit is one to show, not one to toggle.
    const others = this.marks[cell].filter((other) => other !== digit);
    const isShown = !isFilled(this.entries[cell]) && this.marks[cell].includes(digit);
    return this.#move([[cell, null, isShown ? others : ascending([...others, digit])]]);
  }

  /** Marks that the player has already narrowed stay narrowed. */
  fillMarks() {
    return this.#move(this.emptyCells.map((cell) => [cell, null, this.candidates(cell)]));
  }

  /** An entry goes first and uncovers the marks beneath it. */
  erase(cells) {
    const marksLeft = (cell) => (isFilled(this.entries[cell]) ? this.marks[cell] : []);
    return this.#move(cells.map((cell) => [cell, null, marksLeft(cell)]));
  }

  setProgress({ entries, marks }) {
    return this.#move(this.#cells().map((cell) => [cell, entries[cell], marks[cell]]));
  }

  restart() {
    return this.setProgress(noProgress(this.puzzle.size));
  }

  undo() {
    return this.#replay(this.#undo, this.#redo);
  }

  redo() {
    return this.#replay(this.#redo, this.#undo);
  }

  #cells() {
    return range(this.entries.length);
  }

  #move(changes) {
    const real = changes.filter(
      ([cell, entry, marks]) =>
        entry !== this.entries[cell] || `${marks}` !== `${this.marks[cell]}`,
    );
    if (!real.length) return false;
    this.#undo.push(this.#apply(real));
    this.#redo = [];
    return true;
  }

  #replay(from, to) {
    const move = from.pop();
    if (!move) return false;
    to.push(this.#apply(move));
    this.cursor = move[0][0];
    return true;
  }

  /** Returns the move that takes this one back. */
  #apply(changes) {
    return changes.map(([cell, entry, marks]) => {
      const before = [cell, this.entries[cell], this.marks[cell]];
      this.entries[cell] = entry;
      this.marks[cell] = marks;
      return before;
    });
  }
}
