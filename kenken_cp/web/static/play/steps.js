// One step of reasoning, as the service sends it, in the page's terms.

import { cellAt, cellsAt } from "../puzzle/cells.js";
import { candidates } from "../puzzle/rules.js";

/** A trial's text begins with those of its chain, which are told on their own. */
function ownText({ text, chain = [] }) {
  const told = chain.map((inner) => inner.text).join(" ");
  return text.startsWith(told) ? text.slice(told.length).trim() : text;
}

/**
 * `placed` lists [cell, digit], `struck` maps a cell to the digits that it loses, and `cells` are
 * all that the step rests on or has `changed`. A trial has the `chain` of steps that fails, and a
 * long hint has `parts`, each short enough for the card.
 */
export function stepOf(record, size) {
  const located = (triples) => triples.map((triple) => [cellAt(triple, size), triple[2]]);
  const placed = located(record.placed);
  const struck = new Map();
  for (const [cell, digit] of located(record.eliminated)) {
    struck.set(cell, [...(struck.get(cell) ?? []), digit]);
  }
  const changed = [...placed.map(([cell]) => cell), ...struck.keys()];
  return {
    technique: record.technique,
    level: record.level,
    text: ownText(record),
    cells: [...new Set([...cellsAt(record.cells, size), ...changed])],
    changed,
    placed,
    struck,
    chain: record.chain?.map((inner) => stepOf(inner, size)),
    parts: record.parts?.map((part) => stepOf(part, size)),
  };
}

/** The cells whose marks must be legible while a step is told. */
export const toRead = ({ changed, cells }) => (changed.length ? changed : cells);

/** Each cell's look while a step is told: the step's own cells are marked, and show candidates. */
export function stepLooks(step, puzzle, progress) {
  const placed = new Map(step.placed);
  return (cell) => {
    const reason = step.cells.includes(cell);
    const marks = progress.marks[cell];
    return {
      digit: placed.get(cell) ?? progress.entries[cell],
      marks: reason && !marks.length ? candidates(puzzle, progress, cell) : marks,
      struck: step.struck.get(cell),
      flags: { reason, revealed: placed.has(cell) },
    };
  };
}
