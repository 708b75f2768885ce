// A puzzle being entered. Undo keeps old states, so none is altered. A state has:
//   size, and digits: text as typed, which is empty for 1 to N
//   cages: each {cells, clue, doubted}, with the clue as typed. Cells may be in no cage
//   regions and houses: each {cells}; and givens: each {cells, digit, doubted}, with one cell
//   diagonals, as `kindsOf` gives them, and cageRepeats
//   progress: the entries and marks that came with a file or a picture, or null
//   notes: what was noticed in reading it; and failure: why that reading failed, or ""

import { ascending, cellAt, cellName, cellsOf, owners, position } from "../puzzle/cells.js";
import { clueFault, clueText, parseClue } from "../puzzle/clues.js";
import { areUsual, digitsText, isRun, parseDigits, usualDigits } from "../puzzle/digits.js";
import { boxesOf, diagonalsOf, hasAll, kindsOf, without } from "../puzzle/houses.js";
import { checkLayout, checkedProgress, hasSudokuRules, insist } from "../puzzle/puzzle.js";
import { range } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";

const UNDO_DEPTH = 50;
// The parts of a state that are lists of things with `cells`.
const LAYERS = ["cages", "regions", "houses", "givens"];
const NO_RULES = { regions: [], houses: [], givens: [], diagonals: [], cageRepeats: true };
const BLANK = {
  size: 6,
  digits: "",
  cages: [],
  ...NO_RULES,
  progress: null,
  notes: [],
  failure: "",
};

export const areAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const groupsOf = (lists) => lists.map((cells) => ({ cells }));
const typedDigits = (digits) => (areUsual(digits) ? "" : digitsText(digits));
const doubtedIn = ({ cages, givens }) => [...cages, ...givens].filter(({ doubted }) => doubted);
const usesRules = (state) =>
  Object.entries(NO_RULES).some(([name, none]) => `${state[name]}` !== `${none}`);

/** The part of a state that holds this puzzle. */
export function typedPuzzle(puzzle) {
  const { regions, diagonals, others } = kindsOf(puzzle);
  return {
    size: puzzle.size,
    digits: typedDigits(puzzle.digits),
    cages: puzzle.cages.map((cage) => ({ cells: cage.cells, clue: clueText(cage) })),
    regions: groupsOf(regions),
    houses: groupsOf(others),
    givens: puzzle.givens.flatMap((digit, cell) =>
      digit === null ? [] : { cells: [cell], digit },
    ),
    diagonals,
    cageRepeats: puzzle.cageRepeats,
  };
}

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

  get hasSudokuRules() {
    return [this.#state, ...this.#undo, ...this.#redo].some(usesRules);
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
    return say("{size}×{size} draft", { size: this.size });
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
      ? say("A {size}×{size} takes {size} digits, but {text} has {count}.", { size, text, count })
      : say("“{text}” is not a set of digits. Type such as 0..5, -2..2 or 2,3,5,7.", { text });
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  /** The cells that are in no cage. */
  get uncaged() {
    return owners(cellsOf(this.cages), this.size).flatMap((cage, cell) => (cage < 0 ? cell : []));
  }

  /** Whether it was drawn or changed by hand. */
  get isEdited() {
    return this.canUndo || this.canRedo;
  }

  get doubted() {
    return doubtedIn(this.#state);
  }

  /** Whether nothing is drawn or written in it. Boxes do not count, since a tick makes them. */
  get isBlank() {
    const drawn = LAYERS.filter((layer) => layer !== "regions" || !this.isBoxed);
    return drawn.every((layer) => !this.#state[layer].length);
  }

  get isBoxed() {
    return hasAll(cellsOf(this.#state.regions), boxesOf(this.size));
  }

  /** How it is drawn, as in board/lines.js. */
  get plan() {
    const { size, cages, regions, diagonals, houses } = this.#state;
    const isDashed = regions.length > 0;
    return { size, cages, regions: cellsOf(regions), diagonals, others: cellsOf(houses), isDashed };
  }

  /** The cells that lack a clue that their cage can have, or lack a cage and need one. */
  get unfinished() {
    const { parts } = this;
    const unclued = parts.cages.filter((cage) => !cage.op || clueFault(cage, parts.digits));
    // A blank grid with boxes is no sudoku yet.
    const mayBeUncaged = hasSudokuRules(parts) && !this.isBlank;
    return ascending([...cellsOf(unclued).flat(), ...(mayBeUncaged ? [] : this.uncaged)]);
  }

  /** What is wrong with the regions, houses or givens, if anything: {text, cells}. */
  get rulesFault() {
    const { size, regions, houses, givens } = this.#state;
    const fault = (group, textFor) =>
      group && { cells: group.cells, text: textFor(cellName(group.cells[0], size), group.cells) };
    const loose = owners(cellsOf(regions), size).indexOf(-1);
    return (
      fault(
        regions.find(({ cells }) => cells.length !== size),
        (cell, { length }) =>
          sayPlural(
            "The region at {cell} has {count} cell, but needs {size}.",
            "The region at {cell} has {count} cells, but needs {size}.",
            length,
            { cell, size },
          ),
      ) ??
      fault(regions.length && loose >= 0 ? { cells: [loose] } : null, (cell) =>
        say("{cell} is in no region yet.", { cell }),
      ) ??
      fault(
        houses.find(({ cells }) => cells.length > size),
        (cell) => say("The house at {cell} has more cells than there are digits.", { cell }),
      ) ??
      fault(
        givens.find(({ digit }) => !this.digits.includes(digit)),
        (cell) => say("The given at {cell} is not one of the grid's digits.", { cell }),
      )
    );
  }

  /** As a puzzle has them, however unfinished. A cage with no readable clue has only its cells. */
  get parts() {
    const { size, regions, houses, diagonals, cageRepeats } = this.#state;
    const { digits } = this;
    const lines = diagonals.map((place) => diagonalsOf(size)[place]);
    const named = [...cellsOf(regions), ...lines];
    const givens = Array(size * size).fill(null);
    for (const { cells, digit } of this.#state.givens) givens[cells[0]] = digit;
    return {
      size,
      digits,
      cages: this.cages.map((cage) => this.parsed(cage, digits) ?? { cells: cage.cells }),
      houses: [...named, ...without(cellsOf(houses), named)],
      cageRepeats,
      givens,
    };
  }

  /** The puzzle, once it is whole, with its cages in the same order. */
  get puzzle() {
    return this.digitsFault || this.rulesFault || this.unfinished.length ? null : this.parts;
  }

  /** The cage that has this cell, or its region, house or given. */
  groupAt(cell, layer = "cages") {
    return this.#state[layer].find(({ cells }) => cells.includes(cell));
  }

  /** The cage as a puzzle has it, or null. A bare number is a killer's sum, or hides an operator. */
  parsed({ clue, cells }, digits = this.digits) {
    const { cageRepeats, regions } = this.#state;
    const parsed = parseClue(
      clue,
      cells.length,
      digits,
      cageRepeats || !regions.length ? "?" : "+",
    );
    return parsed && { ...parsed, cells };
  }

  /** An empty draft of the same size, digits and named rules. */
  blankCopy() {
    const { size, digits, regions, diagonals, cageRepeats } = this.#state;
    return new Draft({
      size,
      digits,
      regions: this.isBoxed ? regions : [],
      diagonals,
      cageRepeats,
    });
  }

  // Changes in a row that name the same `gesture`, such as one drag, are undone together.

  /** Move `cell` into the cage, region or house of `anchor`, which is made if need be. */
  join(anchor, cell, gesture, layer = "cages") {
    const groups = this.#including(anchor, layer).map((group) => {
      const others = group.cells.filter((other) => other !== cell);
      const cells = group.cells.includes(anchor) ? ascending([...others, cell]) : others;
      return { ...group, cells };
    });
    this.#change({ [layer]: groups }, gesture);
  }

  /** A clue that has been typed, even as it was, is no longer in doubt. */
  setClue(cell, clue, gesture) {
    const cages = this.#including(cell, "cages").map((cage) =>
      cage.cells.includes(cell) ? { cells: cage.cells, clue } : cage,
    );
    this.#change({ cages }, gesture);
  }

  release(cells, gesture, layer = "cages") {
    const rest = (group) => ({ ...group, cells: group.cells.filter((it) => !cells.includes(it)) });
    this.#change({ [layer]: this.#state[layer].map(rest) }, gesture);
  }

  /** Set one of the "givens" or the "entries". Null removes it. */
  setDigit(cell, digit, gesture, layer) {
    const { givens, progress } = this.#state;
    if (layer === "givens") {
      const others = givens.filter(({ cells }) => cells[0] !== cell);
      const own = digit === null ? [] : [{ cells: [cell], digit }];
      this.#change({ givens: [...others, ...own] }, gesture);
    } else {
      const entries = progress.entries.with(cell, digit);
      this.#change({ progress: { ...progress, entries } }, gesture);
    }
  }

  /** Take a doubted cage or given as it was read. */
  confirm(group) {
    const sure = ({ doubted, ...rest }) => rest;
    const settled = (groups) => groups.map((it) => (areAlike(it, group) ? sure(it) : it));
    this.#change({ cages: settled(this.cages), givens: settled(this.#state.givens) });
  }

  dropProgress() {
    this.#change({ progress: null });
  }

  /** Turn "boxes", "diagonals" or "no-repeats" on or off. */
  setRule(name, isOn) {
    const changes = {
      boxes: { regions: groupsOf(isOn ? boxesOf(this.size) : []) },
      diagonals: { diagonals: isOn ? [0, 1] : [] },
      "no-repeats": { cageRepeats: !isOn },
    };
    this.#change(changes[name]);
  }

  setDigits(text) {
    const digits = parseDigits(text);
    this.#change({ digits: digits?.length === this.size ? typedDigits(digits) : text.trim() });
  }

  /** Keeps what fits, but no doubts. A run of digits keeps its first, and boxes are cut anew. */
  resize(size) {
    const moved = ({ doubted, ...group }) => ({
      ...group,
      cells: group.cells
        .map((cell) => position(cell, this.size))
        .filter((pair) => Math.max(...pair) < size)
        .map((pair) => cellAt(pair, size)),
    });
    const layers = Object.fromEntries(LAYERS.map((name) => [name, this.#state[name].map(moved)]));
    const regions = groupsOf(this.isBoxed ? boxesOf(size) : []);
    const typed = parseDigits(this.#state.digits);
    const digits = typed && isRun(typed) ? typedDigits(range(size, typed[0])) : this.#state.digits;
    this.#change({ size, digits, ...layers, regions, progress: null });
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

  #including(cell, layer) {
    const fresh = layer === "cages" ? { cells: [cell], clue: "" } : { cells: [cell] };
    return [...this.#state[layer], ...(this.groupAt(cell, layer) ? [] : [fresh])];
  }

  #change(changes, gesture = null) {
    const state = { ...this.#state, ...changes };
    for (const layer of LAYERS) state[layer] = state[layer].filter(({ cells }) => cells.length);
    if (areAlike(state, this.#state)) return;
    state.notes = state.notes.filter((note) => stillHolds(note, this.#state, state));
    state.failure = "";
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

/** A note lasts while a cage is in doubt, and until a cell that it names is changed or confirmed. */
function stillHolds(note, before, after) {
  const cells = [...note.matchAll(/\br(\d+)c(\d+)/g)].map(([, row, column]) =>
    cellAt([row - 1, column - 1], before.size),
  );
  const factsOf = ({ cages, givens, progress }, cell) => [
    [...cages, ...givens].filter((group) => group.cells.includes(cell)),
    progress?.entries[cell],
  ];
  const isUntouched = (cell) => areAlike(factsOf(before, cell), factsOf(after, cell));
  return doubtedIn(after).length > 0 && cells.length > 0 && cells.every(isUntouched);
}

function checkedState(record) {
  const state = { ...BLANK, ...record };
  insist(Array.isArray(record.cages), "the cages");
  const { size, digits, cages, regions, houses, givens, progress, notes, failure } = state;
  const texts = [digits, failure, ...notes, ...cages.map(({ clue }) => clue)];
  for (const groups of [cages, regions, givens, ...houses.map((house) => [house])]) {
    checkLayout(cellsOf(groups), size);
  }
  insist(
    texts.every((text) => typeof text === "string") &&
      state.diagonals.every((place) => place === 0 || place === 1),
    "the draft",
  );
  if (progress !== null) checkedProgress(progress, size, Number.isInteger);
  return state;
}
