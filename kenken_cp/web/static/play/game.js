// A game: a puzzle, the player's entries and pencil marks, and the moves that made them.
// A move is a list of changes, each [cell, entry, marks, rubbed]: what to put back in that cell.
// A cell's `rubbed` digits are the marks that entries took from it, and that return if those go.

import { ascending } from "../puzzle/cells.js";
import { combinationsOf } from "../puzzle/combinations.js";
import { peersOf } from "../puzzle/houses.js";
import {
  checkedProgress,
  fromRecord,
  hasProgress,
  hasSudokuRules,
  insist,
  isFilled,
  isWithin,
  noProgress,
  toRecord,
} from "../puzzle/puzzle.js";
import { candidates, solves, takenFrom } from "../puzzle/rules.js";
import { LEVELS } from "../remote/levels.js";
import { locale, say } from "../ui/language.js";
import { levelName, techniqueName } from "../ui/words.js";

export class Game {
  #undo = [];
  #redo = [];
  hints = 0;
  /** What each hint so far would change, so that one that is opened again counts once. */
  hinted = [];
  sawSolution = false;
  /** The last restart, while it can be undone: its place among the `moves`, and the `seconds`. */
  restarted = null;
  seconds = 0;
  pencil = false;
  cursor = 0;
  /** Whether it was printed or sent on, and so may be looked for again. */
  shared = false;
  /** Its place in a site's list, from 1. */
  number = null;

  /** A day's puzzle has a `day`, such as 2026-03-01, and an `address`. `drill` is a technique. */
  constructor(puzzle, about = {}) {
    const { level = null, generated = false, day = null, address = null, drill = null } = about;
    Object.assign(this, { puzzle, level, generated, day, address, drill }, noProgress(puzzle));
    this.rubbed = this.marks.map(() => []);
  }

  static revive(record) {
    const { level, day, address, undo, redo, hints, seconds, cursor } = record;
    const { hinted = [], restarted = null, drill = null, number = null } = record;
    const puzzle = fromRecord(record.puzzle);
    const isCell = (cell) => isWithin(cell, 0, puzzle.size ** 2 - 1);
    const isDigit = (digit) => puzzle.digits.includes(digit);
    const isChange = ([cell, entry, marks, rubbed = []]) =>
      isCell(cell) && (entry === null || isDigit(entry)) && [...marks, ...rubbed].every(isDigit);
    for (const move of [...undo, ...redo]) insist(move.length && move.every(isChange), "a move");
    insist(isCell(cursor) && isWithin(hints, 0, Infinity) && Array.isArray(hinted), "the game");
    insist(Number.isFinite(seconds) && seconds >= 0, "the time");
    insist(restarted === null || Number.isFinite(restarted.seconds), "the time");
    insist(number === null || isWithin(number, 1, Infinity), "the number");
    insist(level === null || LEVELS.includes(level), "the level");
    insist(day === null || Number.isFinite(Date.parse(`${day}T12:00`)), "the day");
    const generated = record.generated === true;
    const game = new Game(puzzle, { level, day, address, drill, generated });
    game.#undo = [...undo];
    game.#redo = [...redo];
    for (const name of ["pencil", "shared", "sawSolution"]) game[name] = record[name] === true;
    const progress = checkedProgress(record, puzzle.size, isDigit);
    const { rubbed = game.rubbed } = record;
    checkedProgress({ ...progress, marks: rubbed }, puzzle.size, isDigit);
    const state = { hints, hinted, seconds, restarted, cursor, rubbed, number };
    return Object.assign(game, state, progress);
  }

  toJSON() {
    return { ...this, puzzle: toRecord(this.puzzle), undo: this.#undo, redo: this.#redo };
  }

  get hasSudokuRules() {
    return hasSudokuRules(this.puzzle);
  }

  get title() {
    const { size } = this.puzzle;
    const graded = this.level && `${size}×${size} ${levelName(this.level)}`;
    const kind = graded ?? say("{size}×{size} puzzle", { size });
    return this.number ? `#${this.number} · ${kind}` : kind;
  }

  /** What a puzzle of the day is called. */
  get dayTitle() {
    const format = { day: "numeric", month: "long" };
    const date = this.day && new Date(`${this.day}T12:00`).toLocaleDateString(locale, format);
    return date && say("Puzzle of {date}", { date });
  }

  get drillTitle() {
    return this.drill && say("Drill: {technique}", { technique: techniqueName(this.drill) });
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  get isBegun() {
    return this.canUndo || this.canRedo || hasProgress(this, this.puzzle);
  }

  /** Whether nobody could miss it. */
  get isDisposable() {
    const isTouched = this.drill ? this.canUndo || this.canRedo : this.isBegun;
    return this.generated && !this.shared && !isTouched && !this.hints;
  }

  get isSolved() {
    return solves(this.entries, this.puzzle);
  }

  get emptyCells() {
    return this.entries.flatMap((entry, cell) => (isFilled(entry) ? [] : cell));
  }

  /** The entries, and the marks that are not hidden under one. */
  get progress() {
    const marks = this.marks.map((digits, cell) => (isFilled(this.entries[cell]) ? [] : digits));
    return { entries: [...this.entries], marks };
  }

  cageAt(cell) {
    return this.puzzle.cages.find(({ cells }) => cells.includes(cell));
  }

  /** The sets of digits that the entries and marks leave for a cage; undefined if too many. */
  combinations(cage) {
    const open = (cell) =>
      isFilled(this.entries[cell]) ? [this.entries[cell]] : candidates(this.puzzle, this, cell);
    return combinationsOf(this.puzzle, cage, cage.cells.map(open))?.combinations;
  }

  noteSolutionShown() {
    this.sawSolution ||= !this.isSolved;
  }

  countHint({ placed, struck }) {
    const changes = JSON.stringify([placed, [...struck]]);
    if (this.hinted.includes(changes)) return;
    this.hinted.push(changes);
    this.hints++;
  }

  // Each of these is one move, and returns whether anything changed. None changes a given.

  enter(cell, digit) {
    return digit !== this.entries[cell] && this.applyStep([[cell, digit]], new Map());
  }

  /**
   * Write in each [cell, digit] that is `placed`, and take the digits that are `struck` out of
   * their cell's candidates. A digit rubs out its marks wherever it cannot repeat, and the entry
   * that it replaces gives back those that it had rubbed out. Null is an erasure.
   */
  applyStep(placed, struck) {
    return this.#move(this.#changesFor(placed, struck));
  }

  /** Marks are hidden under an entry, so there the pencil does nothing. */
  toggleMark(cell, digit) {
    if (isFilled(this.entries[cell])) return false;
    const others = (digits) => digits.filter((other) => other !== digit);
    const marks = this.marks[cell];
    const toggled = marks.includes(digit) ? others(marks) : ascending([...marks, digit]);
    return this.#move([[cell, null, toggled, others(this.rubbed[cell])]]);
  }

  /** Marks that are already narrowed stay narrowed. `byCage` leaves out what a cage cannot use. */
  fillMarks(byCage) {
    const { puzzle, entries } = this;
    const [possible, present] = [puzzle.givens, entries].map((grid) =>
      byCage ? allowedByCages(puzzle, grid) : [],
    );
    const changeOf = (cell) => {
      const noted = this.marks[cell].length ? this.#noted(cell) : puzzle.digits;
      const open = noted.filter((digit) => possible[cell]?.includes(digit) ?? true);
      const left = candidates(puzzle, this, cell);
      const stays = (digit) => left.includes(digit) && (present[cell]?.includes(digit) ?? true);
      return [cell, null, open.filter(stays), open.filter((digit) => !stays(digit))];
    };
    return this.#move(this.emptyCells.map(changeOf));
  }

  /** An entry goes first and uncovers the marks beneath it. */
  erase(cells) {
    const erasures = cells.map((cell) => [cell, null]);
    const losesMarks = (cell) => cells.includes(cell) && !isFilled(this.entries[cell]);
    const changes = this.#changesFor(erasures, new Map());
    return this.#move(changes.map((it) => (losesMarks(it[0]) ? [it[0], null, [], []] : it)));
  }

  setProgress({ entries, marks }) {
    return this.#move(entries.map((entry, cell) => [cell, entry, marks[cell], []]));
  }

  restart() {
    const hasChanged = this.setProgress(noProgress(this.puzzle));
    if (hasChanged) this.restarted = { moves: this.#undo.length, seconds: this.seconds };
    this.seconds = 0;
    return hasChanged;
  }

  undo() {
    if (this.restarted?.moves === this.#undo.length) {
      this.seconds += this.restarted.seconds;
      this.restarted = null;
    }
    return this.#replay(this.#undo, this.#redo);
  }

  redo() {
    return this.#replay(this.#redo, this.#undo);
  }

  #noted(cell) {
    return ascending([...this.marks[cell], ...this.rubbed[cell]]);
  }

  #changesFor(placed, struck) {
    const { puzzle } = this;
    const peers = peersOf(puzzle);
    const written = placed.filter(([cell]) => !isFilled(puzzle.givens[cell]));
    const entries = Object.assign([...this.entries], Object.fromEntries(written));
    const replaced = written.map(([cell]) => cell).filter((cell) => isFilled(this.entries[cell]));
    const changeOf = (cell) => {
      const wasRubbedBy = (at, digit) =>
        (peers[cell].has(at) && this.entries[at] === digit) ||
        this.cageAt(at)?.cells.includes(cell);
      const returns = (digit) =>
        replaced.some((at) => wasRubbedBy(at, digit)) &&
        !takenFrom(puzzle, entries, cell).includes(digit);
      const marks = struck.has(cell) ? candidates(puzzle, this, cell) : this.marks[cell];
      const shows = (digit) =>
        (marks.includes(digit) || returns(digit)) &&
        !written.some(([at, entry]) => entry === digit && peers[cell].has(at));
      const noted = ascending(new Set([...marks, ...this.#noted(cell)]));
      const kept = noted.filter((digit) => !struck.get(cell)?.includes(digit));
      return [cell, entries[cell], kept.filter(shows), kept.filter((digit) => !shows(digit))];
    };
    return [...new Set([...written.map(([cell]) => cell), ...entries.keys()])].map(changeOf);
  }

  #move(changes) {
    const isNew = (change) => JSON.stringify(change) !== JSON.stringify(this.#stateOf(change[0]));
    const real = changes.filter(([cell]) => !isFilled(this.puzzle.givens[cell])).filter(isNew);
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

  #stateOf(cell) {
    return [cell, this.entries[cell], this.marks[cell], this.rubbed[cell]];
  }

  /** Returns the move that takes this one back. */
  #apply(changes) {
    return changes.map(([cell, entry, marks, rubbed = []]) => {
      const before = this.#stateOf(cell);
      [this.entries[cell], this.marks[cell], this.rubbed[cell]] = [entry, marks, rubbed];
      return before;
    });
  }
}

/** By cell, the digits that its cage allows, given the digits that `grid` has in that cage. */
function allowedByCages(puzzle, grid) {
  const allowed = [];
  for (const cage of puzzle.cages) {
    const options = cage.cells.map((cell) => (isFilled(grid[cell]) ? [grid[cell]] : puzzle.digits));
    const found = combinationsOf(puzzle, cage, options);
    cage.cells.forEach((cell, place) => (allowed[cell] = found?.allowed[place]));
  }
  return allowed;
}
