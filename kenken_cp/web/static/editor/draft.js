// A puzzle being entered. Undo keeps old states, so none is altered. A state has:
//   size, and digits: text as typed, which is empty for 1 to N
//   cages: each {cells, clue, doubted}, with the clue as typed. Cells may be in no cage
//   progress: the entries and marks that came with a file or a picture, or null
//   notes: what was noticed in reading it

import { ascending, cellAt, owners, position } from "../puzzle/cells.js";
import { clueFault, clueText, parseClue } from "../puzzle/clues.js";
import { areUsual, digitsText, isRun, parseDigits, usualDigits } from "../puzzle/digits.js";
import { checkLayout, checkedProgress, insist } from "../puzzle/puzzle.js";
import { range } from "../ui/dom.js";
import { counted } from "../ui/words.js";

const UNDO_DEPTH = 50;
const BLANK = { size: 6, digits: "", cages: [], progress: null, notes: [] };

export const typedDigits = (digits) => (areUsual(digits) ? "" : digitsText(digits));

/** The part of a state that holds this puzzle. */
export const typedPuzzle = ({ size, digits, cages }) => ({
  size,
  digits: typedDigits(digits),
  cages: cages.map((cage) => ({ cells: cage.cells, clue: clueText(cage) })),
});

export class Draft {
  #state;
  #undo = [];
  #redo = [];
  #gesture = null;

  constructor(state = {}) {
    this.#state = { ...BLANK, ...state };
  }

  static revive({ state, undo, redo }) {
    const draft = new Draft(checkedState(state));
    draft.#undo = undo.map(checkedState);
    draft.#redo = redo.map(checkedState);
    return draft;
  }

  toJSON() {
    return { state: this.#state, undo: this.#undo, redo: this.#redo };
  }

  get state() {
    return this.#state;
  }

  get size() {
    return this.#state.size;
  }

  get cages() {
    return this.#state.cages;
  }

  get title() {
    return `${this.size}×${this.size} draft`;
  }

  /** The digits; 1 to N while what was typed for them has a fault. */
  get digits() {
    const typed = parseDigits(this.#state.digits);
    return typed?.length === this.size ? typed : usualDigits(this.size);
  }

  get digitsFault() {
    const { size, digits: text } = this.#state;
    const count = parseDigits(text)?.length;
    if (!text || count === size) return null;
    return count
      ? `A ${size}×${size} takes ${counted(size, "digit")}, but ${text} has ${count}.`
      : `“${text}” is not a set of digits. Type such as 0..5, -2..2 or 2,3,5,7.`;
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  /** Whether it was drawn or changed by hand. */
  get isEdited() {
    return this.canUndo || this.canRedo;
  }

  get doubted() {
    return this.cages.filter(({ doubted }) => doubted);
  }

  /** The cells that lack a cage, or a clue that the cage can have. */
  get unfinished() {
    const { digits } = this;
    const isClued = this.#parsedCages().map((cage) => cage && !clueFault(cage, digits));
    return owners(this).flatMap((index, cell) => (isClued[index] ? [] : [cell]));
  }

  /** The puzzle, once it is whole, with its cages in the same order. */
  get puzzle() {
    if (this.digitsFault || this.unfinished.length) return null;
    return { size: this.size, digits: this.digits, cages: this.#parsedCages() };
  }

  cageAt(cell) {
    return this.cages.find(({ cells }) => cells.includes(cell));
  }

  /** The cage as a puzzle has it, or null if its clue cannot be read. */
  parsed({ clue, cells }, digits = this.digits) {
    const parsed = parseClue(clue, cells.length, digits);
    return parsed && { ...parsed, cells };
  }

  // Changes in a row that name the same `gesture`, such as one drag, are undone together.

  /** Move `cell` into the cage of `anchor`, which is made if need be. */
  join(anchor, cell, gesture) {
    const cages = this.#caging(anchor).map((cage) => {
      const others = cage.cells.filter((other) => other !== cell);
      return {
        ...cage,
        cells: cage.cells.includes(anchor) ? ascending([...others, cell]) : others,
      };
    });
    this.#change({ cages }, gesture);
  }

  /** A clue that has been typed is no longer in doubt. */
  setClue(cell, clue, gesture) {
    const cages = this.#caging(cell).map((cage) =>
      cage.cells.includes(cell) ? { cells: cage.cells, clue } : cage,
    );
    this.#change({ cages }, gesture);
  }

  release(cells, gesture) {
    const stays = (cell) => !cells.includes(cell);
    const cages = this.cages.map((cage) => ({ ...cage, cells: cage.cells.filter(stays) }));
    this.#change({ cages }, gesture);
  }

  setDigits(text) {
    const digits = parseDigits(text);
    this.#change({ digits: digits?.length === this.size ? typedDigits(digits) : text.trim() });
  }

  /** Keeps what fits. A run of digits keeps its first. */
  resize(size) {
    const moved = (cells) =>
      cells
        .map((cell) => position(cell, this.size))
        .filter((pair) => Math.max(...pair) < size)
        .map((pair) => cellAt(pair, size));
    const cages = this.cages.map((cage) => ({ ...cage, cells: moved(cage.cells) }));
    const typed = parseDigits(this.#state.digits);
    const digits = typed && isRun(typed) ? typedDigits(range(size, typed[0])) : this.#state.digits;
    this.#change({ size, digits, cages, progress: null });
  }

  clear() {
    this.#change({ cages: [], progress: null });
  }

  replace(puzzle) {
    this.#change(typedPuzzle(puzzle));
  }

  /** Drop what this gesture has done so far, as if it had never begun. */
  takeBack(gesture) {
    if (gesture !== this.#gesture) return;
    this.#state = this.#undo.pop();
    this.#gesture = null;
  }

  undo() {
    this.#replay(this.#undo, this.#redo);
  }

  redo() {
    this.#replay(this.#redo, this.#undo);
  }

  #parsedCages() {
    const { digits } = this;
    return this.cages.map((cage) => this.parsed(cage, digits));
  }

  #caging(cell) {
    return this.cageAt(cell) ? this.cages : [...this.cages, { cells: [cell], clue: "" }];
  }

  #change(changes, gesture = null) {
    const state = { ...this.#state, ...changes };
    state.cages = state.cages.filter(({ cells }) => cells.length);
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    if (!state.cages.some(({ doubted }) => doubted)) state.notes = [];
    if (gesture === null || gesture !== this.#gesture) {
      this.#undo = [...this.#undo, this.#state].slice(-UNDO_DEPTH);
    }
    this.#gesture = gesture;
    this.#redo = [];
    this.#state = state;
  }

  #replay(from, to) {
    if (!from.length) return;
    to.push(this.#state);
    this.#state = from.pop();
    this.#gesture = null;
  }
}

function checkedState({ size, digits, cages, progress, notes }) {
  const texts = [digits, ...notes, ...cages.map(({ clue }) => clue)];
  checkLayout({ size, cages });
  insist(
    texts.every((text) => typeof text === "string"),
    "a text",
  );
  if (progress !== null) checkedProgress(progress, size, Number.isInteger);
  return { size, digits, cages, progress, notes };
}
