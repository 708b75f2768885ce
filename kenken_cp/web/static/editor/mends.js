// The service's diagnosis of a faulty puzzle, in the page's words. A mend is [label, edit], where
// `edit(draft)` makes the change.

import { cellAt, cellName } from "../puzzle/cells.js";
import { clueAt, clueText } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { fromRecord } from "../puzzle/puzzle.js";
import { listed, sentence } from "../ui/words.js";

const MENDS_OFFERED = 3;
const CHANGES_NAMED = 4;

/** {body, mends, overlay} for a puzzle with no solution. */
export function mendsForNone({ suspects, misplaced, conflict, message }, puzzle, draft) {
  const { size, cages } = puzzle;
  const offered = suspects.slice(0, MENDS_OFFERED - (misplaced ? 1 : 0));
  const mends = offered.map((suspect) => newClue(suspect, puzzle));
  const suspect = offered.flatMap(({ cage }) => cages[cage].cells);
  if (misplaced) {
    const [cell, cage] = [cellAt(misplaced.cell, size), cages[misplaced.cage]];
    const name = cellName(cell, size);
    const move = [
      `Move ${name} into the cage ${clueAt(cage, size)}`,
      (it) => it.join(cage.cells[0], cell),
    ];
    const body = [`${name} is probably in the wrong cage.`, lostOperator(draft, misplaced)];
    return { body, mends: [move, ...mends], overlay: { suspect: [cell, ...suspect] } };
  }
  if (offered.length) {
    const [likeliest] = offered;
    const others = new Set(offered.map(({ cage }) => clueAt(cages[cage], size)));
    const first = clueAt(cages[likeliest.cage], size);
    others.delete(first);
    const text =
      `The likeliest slip is ${first}: ` +
      `with ${clueText(likeliest)} there is ${likeliest.unique ? "exactly one" : "a"} solution.` +
      (others.size ? ` Check ${listed([...others])} too.` : "");
    return { body: [text], mends, overlay: { suspect } };
  }
  const clashing = (conflict ?? []).map((index) => cages[index]);
  const names = listed(clashing.map((cage) => clueAt(cage, size)));
  const texts = [
    sentence(message ?? "No grid meets all the clues"),
    `No digits can meet ${names}.`,
  ];
  const body = [texts[clashing.length] ?? `These clues cannot all hold: ${names}.`];
  return { body, mends, overlay: { conflict: clashing.flatMap(({ cells }) => cells) } };
}

/** {body, mends} for a puzzle with several solutions. */
export function waysToUnique({ fix, made_unique: record, message }, puzzle) {
  if (fix?.rest_op !== undefined) return newGiven(fix, puzzle);
  if (fix) return { body: ["One change leaves exactly one."], mends: [newClue(fix, puzzle)] };
  if (!record) return { body: [message && sentence(message)], mends: [] };
  const unique = fromRecord(record);
  const [before, after] = [cluesOnlyIn(puzzle, unique), cluesOnlyIn(unique, puzzle)];
  return {
    body: [`Changing ${before} into ${after} leaves exactly one.`],
    mends: [["Make it unique", (draft) => draft.replace(unique)]],
  };
}

function cluesOnlyIn({ cages, size }, other) {
  const textOf = ({ op, target, cells }) => `${op} ${target} ${cells}`;
  const shared = new Set(other.cages.map(textOf));
  const own = cages.filter((cage) => !shared.has(textOf(cage)));
  const names = own.map((cage) => clueAt(cage, size));
  return listed(names, CHANGES_NAMED);
}

function newClue(proposal, { size, cages }) {
  const cage = cages[proposal.cage];
  const label = `Change ${clueAt(cage, size)} to ${clueText(proposal)}`;
  return [label, (draft) => draft.setClue(cage.cells[0], clueText(proposal))];
}

function newGiven(fix, { size, cages }) {
  const given = cellAt(fix.cells[0], size);
  const rest = cages[fix.cage].cells.filter((cell) => cell !== given);
  const restClue = clueText({ op: fix.rest_op, target: fix.rest_target });
  const restText =
    rest.length > 1
      ? `the rest of its cage ${restClue}`
      : `${cellName(rest[0], size)} a given ${printed(fix.rest_target)}`;
  const edit = (draft) => {
    const gesture = Symbol();
    draft.release([given], gesture);
    draft.setClue(given, clueText(fix), gesture);
    draft.setClue(rest[0], restClue, gesture);
  };
  const change = `${cellName(given, size)} a given ${printed(fix.target)}, and ${restText}`;
  return { body: [`Making ${change}, leaves exactly one.`], mends: [["Make it unique", edit]] };
}

/** A pair that lost a cell reads as a given, and has no operator unless one was typed. */
function lostOperator(draft, misplaced) {
  const { clue, cells } = draft.cages[misplaced.cage];
  const grown = draft.parsed({ clue, cells: [...cells, null] });
  if (cells.length > 1 || grown.op !== "?") return null;
  return `The other cage has no operator, so it will show ${clueText(grown)} until you type one.`;
}
