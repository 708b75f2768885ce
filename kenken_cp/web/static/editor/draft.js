// A puzzle being entered. Undo keeps old states, so none is altered. A state has:
//   size, and digits: text as typed, which is empty for 1 to N
//   cages: each {cells, clue, doubted}, with the clue as typed. Cells may be in no cage
//   regions and houses: each {cells}; and givens: each {cells, digit, doubted}, with one cell
//   diagonals, as `kindsOf` gives them, and cageRepeats
//   progress: the entries and marks that came with a file or a picture, or null
//   notes: what was noticed in reading it; and failure: why that reading failed, or ""

import { ascending, cellAt, cellsOf, position } from "../puzzle/cells.js";
import { clueText } from "../puzzle/clues.js";
import { areUsual, digitsText, isRun, parseDigits } from "../puzzle/digits.js";
import { boxesOf, kindsOf } from "../puzzle/houses.js";
import { checkLayout, checkedProgress, insist } from "../puzzle/puzzle.js";
import { range } from "../ui/dom.js";
import { doubtedIn, summaryOf } from "./draft-summary.js";

const UNDO_DEPTH = 50;
// The parts of a state that are lists of things with `cells`.
const LAYERS = ["cages", "regions", "houses", "givens"];
const NO_RULES = { regions: [], houses: [], givens: [], diagonals: [], cageRepeats: true };
const NO_READING = { progress: null, notes: [], failure: "" };
const BLANK = { size: 6, digits: "", cages: [], ...NO_RULES, ...NO_READING };

export const areAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const groupsOf = (lists) => lists.map((cells) => ({ cells }));
const boxesIf = (isBoxed, size) => groupsOf(isBoxed ? boxesOf(size) : []);
const typedDigits = (digits) => (areUsual(digits) ? "" : digitsText(digits));
const undoubted = ({ doubted, ...group }) => group;
const usesRules = (state) =>
  Object.entries(NO_RULES).some(([name, none]) => `${state[name]}` !== `${none}`);

/** The state with `changed(group)` in the place of each cage and each given. */
export const withEachClue = (state, changed) => ({
  ...state,
  cages: state.cages.map(changed),
  givens: state.givens.map(changed),
});

/** The part of a state that holds this puzzle. */
export function typedPuzzle(puzzle) {
  const { regions, diagonals, others } = kindsOf(puzzle);
  return {
    size: puzzle.size,
    digits: typedDigits(puzzle.digits),
    cages: puzzle.cages.map((cage) => ({ cells: cage.cells, clue: clueText(cage) })),
    regions: groupsOf(regions),
    houses: groupsOf(others),
    givens: puzzle.givens.flatMap((digit, at) => (digit === null ? [] : { cells: [at], digit })),
    diagonals,
    cageRepeats: puzzle.cageRepeats,
  };
}

/** Besides its `state`, it has each field of that state's `summaryOf`. */
export class Draft {
  #undo = [];
  #redo = [];
  /** The one that made the present state, if any. */
  #gesture;

  constructor(state = {}) {
    this.#enter({ ...BLANK, ...state });
  }

  static revive({ state, undo, redo }) {
    const draft = new Draft(checkedState(state));
    draft.#undo = undo.map(checkedState);
    draft.#redo = redo.map(checkedState);
    return draft;
  }

  toJSON() {
    return { state: this.state, undo: this.#undo, redo: this.#redo };
  }

  get hasSudokuRules() {
    return [this.state, ...this.#undo, ...this.#redo].some(usesRules);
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

  /** The cage that has this cell, or its region, house, given or entry. */
  groupAt(cell, layer = "cages") {
    if (layer !== "entries") return this.state[layer].find(({ cells }) => cells.includes(cell));
    return this.state.progress.entries[cell] === null ? undefined : { cells: [cell] };
  }

  /** An empty draft of the same size, digits and named rules. */
  blankCopy() {
    const { size, digits, diagonals, cageRepeats } = this.state;
    return new Draft({
      size,
      digits,
      regions: boxesIf(this.isBoxed, size),
      diagonals,
      cageRepeats,
    });
  }

  /** Changes in a row that name the same `gesture`, such as one drag, are undone together. */
  change(changes, gesture = null) {
    const state = { ...this.state, ...changes };
    for (const layer of LAYERS) state[layer] = state[layer].filter(({ cells }) => cells.length);
    if (areAlike(state, this.state)) return;
    state.notes = state.notes.filter((note) => stillHolds(note, this.state, state));
    state.failure = "";
    if (gesture === null || gesture !== this.#gesture) {
      this.#undo = [...this.#undo, this.state].slice(-UNDO_DEPTH);
    }
    this.#redo = [];
    this.#enter(state, gesture);
  }

  /** Move `cell` into the cage, region or house of `anchor`, which is made if need be. */
  join(anchor, cell, layer = "cages", gesture = null) {
    const groups = this.#including(anchor, layer).map((group) => {
      const others = group.cells.filter((other) => other !== cell);
      const cells = group.cells.includes(anchor) ? ascending([...others, cell]) : others;
      return { ...group, cells };
    });
    this.change({ [layer]: groups }, gesture);
  }

  /** A clue that has been typed, even as it was, is no longer in doubt. */
  setClue(cell, clue, gesture) {
    const cages = this.#including(cell, "cages").map((cage) =>
      cage.cells.includes(cell) ? { cells: cage.cells, clue } : cage,
    );
    this.change({ cages }, gesture);
  }

  release(cells, layer) {
    if (layer === "entries") return this.setDigit(cells[0], null, layer);
    const rest = (group) => ({ ...group, cells: group.cells.filter((it) => !cells.includes(it)) });
    this.change({ [layer]: this.state[layer].map(rest) });
  }

  /** Set one of the "givens" or the "entries". */
  setDigit(cell, digit, layer, gesture) {
    const { givens, progress } = this.state;
    if (layer === "givens") {
      const others = givens.filter(({ cells }) => cells[0] !== cell);
      this.change({ givens: [...others, { cells: [cell], digit }] }, gesture);
    } else {
      const entries = progress.entries.with(cell, digit);
      this.change({ progress: { ...progress, entries } }, gesture);
    }
  }

  /** Take a doubted cage or given as it was read. */
  confirm(group) {
    this.change(withEachClue(this.state, (it) => (areAlike(it, group) ? undoubted(it) : it)));
  }

  /** Turn "boxes", "diagonals" or "no-repeats" on or off. */
  setRule(name, isOn) {
    const changes = {
      boxes: { regions: boxesIf(isOn, this.size) },
      diagonals: { diagonals: isOn ? [0, 1] : [] },
      "no-repeats": { cageRepeats: !isOn },
    };
    this.change(changes[name]);
  }

  setDigits(text) {
    const digits = parseDigits(text);
    this.change({ digits: digits?.length === this.size ? typedDigits(digits) : text.trim() });
  }

  /** Keeps what fits, but no doubts. A run of digits keeps its first, and boxes are cut anew. */
  resize(size) {
    const moved = (group) => ({
      ...undoubted(group),
      cells: group.cells
        .map((cell) => position(cell, this.size))
        .filter((pair) => Math.max(...pair) < size)
        .map((pair) => cellAt(pair, size)),
    });
    const layers = Object.fromEntries(LAYERS.map((name) => [name, this.state[name].map(moved)]));
    const typed = parseDigits(this.state.digits);
    const digits = typed && isRun(typed) ? typedDigits(range(size, typed[0])) : this.state.digits;
    this.change({ size, digits, ...layers, regions: boxesIf(this.isBoxed, size), progress: null });
  }

  /** A clue that the puzzle leaves as it was stays in doubt. */
  replace(puzzle) {
    const kept = (group) => this.doubted.find((old) => areAlike(undoubted(old), group)) ?? group;
    this.change(withEachClue(typedPuzzle(puzzle), kept));
  }

  /** Drop what this gesture has done so far, as if it had never begun. */
  takeBack(gesture) {
    if (gesture === this.#gesture) this.#enter(this.#undo.pop());
  }

  undo() {
    this.#replay(this.#undo, this.#redo);
  }

  redo() {
    this.#replay(this.#redo, this.#undo);
  }

  #including(cell, layer) {
    const fresh = layer === "cages" ? { cells: [cell], clue: "" } : { cells: [cell] };
    return [...this.state[layer], ...(this.groupAt(cell, layer) ? [] : [fresh])];
  }

  #enter(state, gesture = null) {
    Object.assign(this, { state }, summaryOf(state));
    this.#gesture = gesture;
  }

  #replay(from, to) {
    if (!from.length) return;
    to.push(this.state);
    this.#enter(from.pop());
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
  const isDiagonal = (place) => place === 0 || place === 1;
  insist(
    texts.every((text) => typeof text === "string") && state.diagonals.every(isDiagonal),
    "the draft",
  );
  if (progress !== null) checkedProgress(progress, size, Number.isInteger);
  return state;
}
