// A game: a puzzle, the player's entries and pencil marks, and the moves that made them.
// A move is a list of changes, each [cell, digit, marks]: what to put back in that cell.

import { range } from "./dom.js";
import { checkedEntries, fromRecord, insist, isWithin, shareLine, toRecord } from "./puzzle.js";
import { solves } from "./rules.js";

export const LEVELS = ["easy", "medium", "hard", "expert", "extreme"];

export class Game {
  #undo = [];
  #redo = [];
  hints = 0;
  pencil = false;
  cursor = 0;

  constructor(puzzle, { level = null, generated = false } = {}) {
    this.puzzle = puzzle;
    this.level = level;
    this.generated = generated;
    this.entries = Array(puzzle.size ** 2).fill(0);
    this.marks = this.entries.map(() => []);
  }

  static revive(record) {
    const puzzle = fromRecord(record.puzzle);
    const { size } = puzzle;
    const { level, marks, undo, redo, hints, cursor } = record;
    const isCell = (cell) => isWithin(cell, 0, size * size - 1);
    const areMarks = (digits) => digits.every((digit) => isWithin(digit, 1, size));
    const isChange = ([cell, digit, left]) =>
      isCell(cell) && isWithin(digit, 0, size) && areMarks(left);
    insist(marks.length === size * size && marks.every(areMarks), "a pencil mark");
    insist(
      undo.concat(redo).every((move) => move.length && move.every(isChange)),
      "a move",
    );
    insist(isCell(cursor) && isWithin(hints, 0, Infinity), "the game");
    insist(level === null || LEVELS.includes(level), "the level");
    const entries = checkedEntries(record.puzzle.grid.flat(), size);
    const game = new Game(puzzle, { level, generated: record.generated === true });
    game.#undo = [...undo];
    game.#redo = [...redo];
    return Object.assign(game, { entries, marks, hints, cursor, pencil: record.pencil === true });
  }

  toJSON() {
    const { level, generated, marks, hints, pencil, cursor } = this;
    const puzzle = toRecord(this.puzzle, this.entries);
    const history = { undo: this.#undo, redo: this.#redo };
    return { puzzle, level, generated, marks, ...history, hints, pencil, cursor };
  }

  get title() {
    const { size } = this.puzzle;
    return `${size}×${size} ${this.level ?? "puzzle"}`;
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  get isBegun() {
    return this.canUndo || this.canRedo || this.entries.some(Boolean);
  }

  get isSolved() {
    return solves(this.entries, this.puzzle);
  }

  // Each of these is one move, and returns whether anything changed.

  /** Also rubs out the marks for that digit in the cell's row and column. */
  enter(cell, digit) {
    if (digit === this.entries[cell]) return false;
    const rubbed = this.#cells()
      .filter((other) => other !== cell && shareLine(cell, other, this.puzzle.size))
      .map((other) => [other, this.entries[other], without(this.marks[other], digit)]);
    return this.#move([[cell, digit, this.marks[cell]], ...rubbed]);
  }

  toggleMark(cell, digit) {
    // Marks are hidden under an entry, so there the digit is one to show, not one to toggle.
    const others = without(this.marks[cell], digit);
    const isShown = !this.entries[cell] && this.marks[cell].includes(digit);
    return this.#move([[cell, 0, isShown ? others : [...others, digit].sort((a, b) => a - b)]]);
  }

  /** An entry goes first and uncovers the marks beneath it. */
  erase(cells) {
    return this.#move(cells.map((cell) => [cell, 0, this.entries[cell] ? this.marks[cell] : []]));
  }

  fill(entries) {
    const changes = entries.map((digit, cell) => [cell, digit, this.marks[cell]]);
    return this.#move(changes.filter(([, digit]) => digit));
  }

  restart() {
    return this.#move(this.#cells().map((cell) => [cell, 0, []]));
  }

  undo() {
    this.#replay(this.#undo, this.#redo);
  }

  redo() {
    this.#replay(this.#redo, this.#undo);
  }

  #cells() {
    return range(this.entries.length);
  }

  #move(changes) {
    const real = changes.filter(
      ([cell, digit, marks]) =>
        digit !== this.entries[cell] || `${marks}` !== `${this.marks[cell]}`,
    );
    if (!real.length) return false;
    this.#undo.push(this.#apply(real));
    this.#redo = [];
    return true;
  }

  #replay(from, to) {
    const move = from.pop();
    if (!move) return;
    to.push(this.#apply(move));
    this.cursor = move[0][0];
  }

  /** Returns the move that takes this one back. */
  #apply(changes) {
    return changes.map(([cell, digit, marks]) => {
      const before = [cell, this.entries[cell], this.marks[cell]];
      this.entries[cell] = digit;
      this.marks[cell] = marks;
      return before;
    });
  }
}

const without = (digits, digit) => digits.filter((other) => other !== digit);
