// Records of version 1, brought up to date. Their digits are 1 to N, and 0 is an empty cell.

const entryOf = (digit) => (digit === 0 ? null : digit);

export function upgradedGame(record) {
  const moveOf = (move) => move.map(([cell, digit, marks]) => [cell, entryOf(digit), marks]);
  return {
    ...record,
    entries: record.puzzle.grid.flat().map(entryOf),
    undo: record.undo.map(moveOf),
    redo: record.redo.map(moveOf),
    seconds: 0,
    day: null,
  };
}

export function upgradedDraft({ state, undo, redo }) {
  const stateOf = ({ size, cages, entries }) => ({
    size,
    digits: "",
    cages,
    progress: entries && { entries: entries.map(entryOf), marks: entries.map(() => []) },
    notes: [],
  });
  return { state: stateOf(state), undo: undo.map(stateOf), redo: redo.map(stateOf) };
}

export const upgradedPreferences = ({ size, level }) => ({
  newPuzzle: { size, difficulty: level },
});
