// The service's diagnosis of a faulty puzzle, in the page's words. It has the `body` of a card, an
// `overlay` as in verdict.js, and `mends`: each [label, edit], where `edit(draft)` makes the change.

import { cellAt, cellName, cellsAt, cellsOf } from "../puzzle/cells.js";
import { clueAt, clueText } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { fromRecord, isFilled } from "../puzzle/puzzle.js";
import { say } from "../ui/language.js";
import { listed, sentence } from "../ui/words.js";
import { Draft, areAlike } from "./draft.js";

const MENDS_OFFERED = 3;
const CHANGES_NAMED = 4;

const givenAsCage = (cell, { givens }) => ({ op: "=", target: givens[cell], cells: [cell] });

export function whyNoSolution(result, puzzle, draft) {
  const suspects = [...(result.suspect_givens ?? []), ...result.suspects];
  if (result.suspect_givens) suspects.sort((one, other) => other.unique - one.unique);
  const slips = suspects.map((suspect) => mistyped(suspect, puzzle));
  if (result.misplaced) slips.unshift(misplaced(result.misplaced, puzzle, draft));
  if (!slips.length) return conflictIn(result, puzzle);
  const offered = slips.slice(0, MENDS_OFFERED);
  const others = listed([...new Set(offered.map(({ name }) => name))].slice(1));
  const alsoCheck = others && !result.misplaced ? say("Check {names} too.", { names: others }) : "";
  return {
    body: [`${offered[0].text} ${alsoCheck}`.trim()],
    mends: offered.map(({ mend }) => mend),
    overlay: { flag: "suspect", cells: cellsOf(offered).flat() },
  };
}

/** A slip has a `name`, its `cells`, the `text` that tells of it as the likeliest, and its `mend`. */
function mistyped(suspect, puzzle) {
  const { size, cages } = puzzle;
  const isGiven = "digit" in suspect;
  const cage = isGiven ? givenAsCage(cellAt(suspect.cell, size), puzzle) : cages[suspect.cage];
  const [name, right] = [clueAt(cage, size), isGiven ? printed(suspect.digit) : clueText(suspect)];
  const words = { name, right };
  const text = suspect.unique
    ? say("The likeliest slip is {name}: with {right} there is exactly one solution.", words)
    : say("The likeliest slip is {name}: with {right} there is a solution.", words);
  const [cell] = cage.cells;
  const edit = (draft) =>
    isGiven ? draft.setDigit(cell, suspect.digit, "givens") : draft.setClue(cell, right);
  return { name, cells: cage.cells, text, mend: [say("Change {name} to {right}", words), edit] };
}

function misplaced({ cell: pair, cage: index }, { size, cages }, draft) {
  const [cell, cage] = [cellAt(pair, size), cages[index]];
  const edit = (it) => it.join(cage.cells[0], cell);
  const moved = new Draft(draft.state);
  edit(moved);
  const grown = moved.parts.cages.find(({ cells }) => cells.includes(cell));
  const words = { cell: cellName(cell, size), cage: clueAt(cage, size), clue: clueText(grown) };
  // A pair that lost a cell reads as a given, and has no operator unless one was typed.
  const caution =
    cage.op === "=" && grown.op === "?"
      ? say("The other cage has no operator, so it will show {clue} until you type one.", words)
      : "";
  const text = [say("{cell} is probably in the wrong cage.", words), caution].join(" ");
  const mend = [say("Move {cell} into the cage {cage}", words), edit];
  return { name: words.cell, cells: [cell], text, mend };
}

function conflictIn({ conflict = [], conflict_givens: givens = [], message }, puzzle) {
  const clashing = [
    ...conflict.map((index) => puzzle.cages[index]),
    ...cellsAt(givens, puzzle.size).map((cell) => givenAsCage(cell, puzzle)),
  ];
  const names = listed(clashing.map((cage) => clueAt(cage, puzzle.size)));
  const texts = [sentence(message), say("No digits can meet {names}.", { names })];
  const body = [texts[clashing.length] ?? say("These clues cannot all hold: {names}.", { names })];
  return { body, mends: [], overlay: { flag: "reason", cells: cellsOf(clashing).flat() } };
}

export function whySeveralSolutions(result, puzzle) {
  const cells = cellsAt(result.differing_cells, puzzle.size);
  const solutions = result.solutions.map((grid) => grid.flat());
  const digitOf = (cell) => solutions.map((digits) => printed(digits[cell])).join("/");
  const differ = say("Two of them differ in the {count} marked cells.", { count: cells.length });
  const unique = result.made_unique && fromRecord(result.made_unique);
  return {
    body: [differ, ...(unique ? changesInto(unique, puzzle) : [sentence(result.message)])],
    mends: unique ? [[say("Make it unique"), (draft) => draft.replace(unique)]] : [],
    overlay: { flag: "differs", cells, digitOf },
  };
}

function changesInto(unique, puzzle) {
  const givensOf = (it) =>
    it.givens.flatMap((digit, cell) => (isFilled(digit) ? givenAsCage(cell, it) : []));
  const onlyIn = (cages, others) => {
    const own = cages.filter((cage) => !others.some((other) => areAlike(cage, other)));
    const names = own.map((cage) => clueAt(cage, puzzle.size));
    return listed(names, CHANGES_NAMED);
  };
  const [before, after] = [onlyIn(puzzle.cages, unique.cages), onlyIn(unique.cages, puzzle.cages)];
  const names = onlyIn(givensOf(unique), givensOf(puzzle));
  return [
    before && say("Changing {before} into {after} leaves exactly one.", { before, after }),
    names && say("New givens make it unique: {names}.", { names }),
  ];
}
