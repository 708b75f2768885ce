// A clue is {op, target}. The target is a string, since it may pass 2^53.

import { say } from "../ui/language.js";
import { cellCount } from "../ui/words.js";
import { cellName } from "./cells.js";
import { printed } from "./digits.js";
import { OPERATORS, typedOperator } from "./operators.js";

export const clueText = ({ op, target }) => printed(target) + OPERATORS[op].sign;
const spokenClue = ({ op, target }) => `${printed(target)} ${OPERATORS[op].spoken}`.trim();

/** A cage as the board shows and speaks it. A killer's sums are bare, without their sign. */
export const printedCage = (cage, isBare) => ({
  cells: cage.cells,
  clue: isBare ? printed(cage.target) : clueText(cage),
  spoken: `${spokenClue(cage)}, ${cellCount(cage.cells.length)}`,
});

/** How the page names a cage: `12× at r3c1`. */
export const clueAt = (cage, size) =>
  say("{clue} at {cell}", { clue: clueText(cage), cell: cellName(cage.cells[0], size) });

/**
 * Typed text in its parts, {number, op}, either of which may be missing; null if it is no clue.
 * In `-3` the dash is a minus sign on a grid with negative digits, and the operator on any other.
 */
export function clueParts(text, digits) {
  const plain = text.replace(/\s/g, "").replace(/[−–]/g, "-");
  const [, before, number, after] = /^(\D*?)(-?\d+|$)(\D*)$/.exec(plain) ?? [];
  if (number === undefined || (before && after)) return null;
  const sign = before || after;
  if (!sign && number.startsWith("-") && digits[0] >= 0)
    return { number: number.slice(1), op: "-" };
  const op = sign ? typedOperator(sign) : undefined;
  return sign && !op ? null : { number, op };
}

/** `12x`, `x 12` or `12` as a clue, else null. A bare number has the `usual` operator. */
export function parseClue(text, cageSize, digits, usual) {
  const { number, op = usual } = clueParts(text, digits) ?? {};
  return number ? { op: cageSize === 1 ? "=" : op, target: BigInt(number).toString() } : null;
}

/** Why this cage cannot have its clue on a grid of these digits, if it cannot. */
export function clueFault({ op, target, cells }, digits) {
  const { sign, mostCells, refusesNegatives } = OPERATORS[op];
  if (cells.length > mostCells)
    return say("{sign} goes on at most {count} cells.", { sign, count: mostCells });
  if (digits[0] < 0 && refusesNegatives)
    return say("{sign} needs digits that are not negative.", { sign });
  if (digits[0] >= 0 && target.startsWith("-"))
    return say("A target is negative only if a digit is.");
  return null;
}
