// A puzzle being entered. Its state is {size, cages, entries}, where a cage is {cells, clue} and
// the clue is text as typed. Cells may be in no cage. Undo keeps old states, so none is altered.

import {
  cellAt,
  checkLayout,
  checkedEntries,
  clueText,
  inReadingOrder,
  insist,
  owners,
  parseClue,
  position,
} from "./puzzle.js";

const UNDO_DEPTH = 50;

export class Draft {
  #state = { size: 6, cages: [], entries: null };
  #undo = [];
  #redo = [];
  #gesture = null;

  static revive({ state, undo, redo }) {
    const draft = new Draft();
    draft.#state = checkedState(state);
    draft.#undo = undo.map(checkedState);
    draft.#redo = redo.map(checkedState);
    return draft;
  }

  toJSON() {
    return { state: this.#state, undo: this.#undo, redo: this.#redo };
  }

  get size() {
    return this.#state.size;
  }

  get cages() {
    return this.#state.cages;
  }

  /** A player's entries that came with an opened file, or null. */
  get entries() {
    return this.#state.entries;
  }

  get canUndo() {
    return this.#undo.length > 0;
  }

  get canRedo() {
    return this.#redo.length > 0;
  }

  /** The cells that lack a cage or a readable clue. */
  get unfinished() {
    const isClued = this.cages.map(({ clue, cells }) => parseClue(clue, cells.length) !== null);
    return owners(this).flatMap((index, cell) => (isClued[index] ? [] : [cell]));
  }

  /** The puzzle, once it is whole, with its cages in the same order. */
  get puzzle() {
    if (this.unfinished.length) return null;
    const cages = this.cages.map(({ clue, cells }) => ({
      ...parseClue(clue, cells.length),
      cells,
    }));
    return { size: this.size, cages };
  }

  cageAt(cell) {
    return this.cages.find(({ cells }) => cells.includes(cell));
  }

  // Changes in a row that name the same `gesture`, such as one drag, are undone together.

  /** Move `cell` into the cage of `anchor`, which is made if need be. */
  join(anchor, cell, gesture) {
    const cages = this.#caging(anchor).map((cage) => {
      const others = cage.cells.filter((other) => other !== cell);
      return {
        ...cage,
        cells: cage.cells.includes(anchor) ? inReadingOrder([...others, cell]) : others,
      };
    });
    this.#change({ cages }, gesture);
  }

  setClue(cell, clue, gesture) {
    const cages = this.#caging(cell).map((cage) =>
      cage.cells.includes(cell) ? { ...cage, clue } : cage,
    );
    this.#change({ cages }, gesture);
  }

  release(cells, gesture) {
    const stays = (cell) => !cells.includes(cell);
    this.#change(
      { cages: this.cages.map((c) => ({ ...c, cells: c.cells.filter(stays) })) },
      gesture,
    );
  }

  /** Keeps what fits. */
  resize(size) {
    const moved = (cells) =>
      cells
        .map((cell) => position(cell, this.size))
        .filter((pair) => Math.max(...pair) < size)
        .map((pair) => cellAt(pair, size));
    const cages = this.cages.map((cage) => ({ ...cage, cells: moved(cage.cells) }));
    this.#change({ size, cages, entries: null });
  }

  load({ size, cages }, entries = null) {
    const typed = cages.map((cage) => ({ cells: cage.cells, clue: clueText(cage) }));
    this.#change({ size, cages: typed, entries });
  }

  undo() {
    this.#replay(this.#undo, this.#redo);
  }

  redo() {
    this.#replay(this.#redo, this.#undo);
  }

  #caging(cell) {
    return this.cageAt(cell) ? this.cages : [...this.cages, { cells: [cell], clue: "" }];
  }

  #change(changes, gesture = null) {
    const cages = changes.cages.filter(({ cells }) => cells.length);
    const state = { ...this.#state, ...changes, cages };
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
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

function checkedState({ size, cages, entries }) {
  checkLayout({ size, cages });
  insist(
    cages.every(({ clue, cells }) => typeof clue === "string" && Array.isArray(cells)),
    "a cage",
  );
  return { size, cages, entries: entries === null ? null : checkedEntries(entries, size) };
}
