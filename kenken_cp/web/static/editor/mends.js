// The service's diagnosis of a faulty puzzle, in the page's words. A mend is [label, edit], where
// `edit(draft)` makes the change.

import { cellAt, cellName, cellsAt } from "../puzzle/cells.js";
import { clueAt, clueText } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { fromRecord } from "../puzzle/puzzle.js";
import { say } from "../ui/language.js";
import { listed, sentence } from "../ui/words.js";

const MENDS_OFFERED = 3;
const CHANGES_NAMED = 4;

/** {body, mends, overlay} for a puzzle with no solution. */
export function mendsForNone(result, puzzle, draft) {
  const { misplaced, conflict, message } = result;
  const { size, cages } = puzzle;
  const slips = [
    ...(result.suspect_givens ?? []).map((suspect) => givenSlip(suspect, puzzle)),
    ...result.suspects.map((suspect) => clueSlip(suspect, puzzle)),
  ];
  if (result.suspect_givens) slips.sort((one, other) => other.unique - one.unique);
  const offered = slips.slice(0, MENDS_OFFERED - (misplaced ? 1 : 0));
  const mends = offered.map(({ mend }) => mend);
  const suspect = offered.flatMap(({ cells }) => cells);
  if (misplaced) {
    const [cell, cage] = [cellAt(misplaced.cell, size), cages[misplaced.cage]];
    const name = cellName(cell, size);
    const move = [
      say("Move {cell} into the cage {cage}", { cell: name, cage: clueAt(cage, size) }),
      (it) => it.join(cage.cells[0], cell),
    ];
    const body = [
      say("{cell} is probably in the wrong cage.", { cell: name }),
      lostOperator(draft, misplaced),
    ];
    return { body, mends: [move, ...mends], overlay: { suspect: [cell, ...suspect] } };
  }
  if (offered.length) {
    const [{ name, right, unique }] = offered;
    const others = listed([...new Set(offered.map((slip) => slip.name))].slice(1));
    const sentences = [
      unique
        ? say("The likeliest slip is {name}: with {right} there is exactly one solution.", {
            name,
            right,
          })
        : say("The likeliest slip is {name}: with {right} there is a solution.", { name, right }),
      others && say("Check {names} too.", { names: others }),
    ];
    return { body: [sentences.join(" ").trim()], mends, overlay: { suspect } };
  }
  const givens = cellsAt(result.conflict_givens ?? [], size);
  const clashing = [
    ...(conflict ?? []).map((index) => cages[index]),
    ...givens.map((cell) => givenAsCage(cell, puzzle)),
  ];
  const names = listed(clashing.map((cage) => clueAt(cage, size)));
  const texts = [
    sentence(message ?? say("No grid meets all the clues.")),
    say("No digits can meet {names}.", { names }),
  ];
  const body = [texts[clashing.length] ?? say("These clues cannot all hold: {names}.", { names })];
  return { body, mends, overlay: { conflict: clashing.flatMap(({ cells }) => cells) } };
}

const givenAsCage = (cell, { givens }) => ({ op: "=", target: givens[cell], cells: [cell] });

/** A slip has a `name`, its `cells`, what would be `right`, and the `mend` that makes it so. */
function clueSlip(suspect, puzzle) {
  const cage = puzzle.cages[suspect.cage];
  const [name, right] = [clueAt(cage, puzzle.size), clueText(suspect)];
  const edit = (draft) => draft.setClue(cage.cells[0], right);
  return {
    name,
    right,
    cells: cage.cells,
    unique: suspect.unique,
    mend: [say("Change {name} to {right}", { name, right }), edit],
  };
}

function givenSlip({ cell: pair, digit, unique }, puzzle) {
  const cell = cellAt(pair, puzzle.size);
  const [name, right] = [clueAt(givenAsCage(cell, puzzle), puzzle.size), printed(digit)];
  const edit = (draft) => draft.setDigit(cell, digit, null, "givens");
  return {
    name,
    right,
    cells: [cell],
    unique,
    mend: [say("Change {name} to {right}", { name, right }), edit],
  };
}

/** {body, mends} for a puzzle with several solutions. */
export function waysToUnique({ fix, made_unique: record, message }, puzzle) {
  if (fix?.cage === null) return printedGiven(fix, puzzle);
  if (fix?.rest_op !== undefined) return newGiven(fix, puzzle);
  if (fix)
    return { body: [say("One change leaves exactly one.")], mends: [clueSlip(fix, puzzle).mend] };
  if (!record) return { body: [message && sentence(message)], mends: [] };
  const unique = fromRecord(record);
  const [before, after] = [cluesOnlyIn(puzzle, unique), cluesOnlyIn(unique, puzzle)];
  const added = unique.givens.flatMap((given, cell) =>
    given === puzzle.givens[cell] ? [] : clueAt(givenAsCage(cell, unique), puzzle.size),
  );
  const body = [
    before && say("Changing {before} into {after} leaves exactly one.", { before, after }),
    added.length > 0 &&
      say("New givens make it unique: {names}.", { names: listed(added, CHANGES_NAMED) }),
  ];
  return { body, mends: [[say("Make it unique"), (draft) => draft.replace(unique)]] };
}

function cluesOnlyIn({ cages, size }, other) {
  const textOf = ({ op, target, cells }) => `${op} ${target} ${cells}`;
  const shared = new Set(other.cages.map(textOf));
  const own = cages.filter((cage) => !shared.has(textOf(cage)));
  const names = own.map((cage) => clueAt(cage, size));
  return listed(names, CHANGES_NAMED);
}

function printedGiven({ cells, target }, { size }) {
  const cell = cellAt(cells[0], size);
  const body = [
    say("A given {digit} at {cell} leaves exactly one.", {
      digit: printed(target),
      cell: cellName(cell, size),
    }),
  ];
  const edit = (draft) => draft.setDigit(cell, target, null, "givens");
  return { body, mends: [[say("Make it unique"), edit]] };
}

function newGiven(fix, { size, cages }) {
  const given = cellAt(fix.cells[0], size);
  const rest = cages[fix.cage].cells.filter((cell) => cell !== given);
  const restClue = clueText({ op: fix.rest_op, target: fix.rest_target });
  const values = { cell: cellName(given, size), digit: printed(fix.target), rest: restClue };
  const text =
    rest.length > 1
      ? say(
          "Making {cell} a given {digit}, and the rest of its cage {rest}, leaves exactly one.",
          values,
        )
      : say("Making {cell} a given {digit}, and {other} a given {rest}, leaves exactly one.", {
          ...values,
          other: cellName(rest[0], size),
        });
  const edit = (draft) => {
    const gesture = Symbol();
    draft.release([given], gesture);
    draft.setClue(given, clueText(fix), gesture);
    draft.setClue(rest[0], restClue, gesture);
  };
  return { body: [text], mends: [[say("Make it unique"), edit]] };
}

/** A pair that lost a cell reads as a given, and has no operator unless one was typed. */
function lostOperator(draft, misplaced) {
  const { clue, cells } = draft.cages[misplaced.cage];
  const grown = draft.parsed({ clue, cells: [...cells, null] });
  if (cells.length > 1 || grown.op !== "?") return null;
  return say("The other cage has no operator, so it will show {clue} until you type one.", {
    clue: clueText(grown),
  });
}
