// What sets a puzzle apart from plain KenKen: its name, and its rules in words.

import { areUsual, digitsInWords } from "./digits.js";
import { kindsOf } from "./houses.js";
import { ARITHMETIC, OPERATORS, VISIBLE } from "./operators.js";
import { isFilled } from "./puzzle.js";

export const isKiller = (puzzle) =>
  !puzzle.cageRepeats &&
  puzzle.cages.length > 0 &&
  puzzle.cages.every(({ op }) => op === "+" || op === "=") &&
  kindsOf(puzzle).regions.length > 0;

const usedIn = ({ cages }, ops) => ops.filter((op) => cages.some((cage) => cage.op === op));

function kindName(puzzle, { regions, isBoxed }) {
  if (!regions.length) return null;
  if (isKiller(puzzle)) return isBoxed ? "Killer" : "Jigsaw killer";
  if (!puzzle.cages.length) return isBoxed ? "Sudoku" : "Jigsaw sudoku";
  return isBoxed ? "Boxes" : "Jigsaw";
}

/** Short labels for the rules that the clues do not show. Plain KenKen has none. */
export function ruleLabels(puzzle) {
  const kinds = kindsOf(puzzle);
  return [
    kindName(puzzle, kinds),
    kinds.diagonals.length > 0 && "Diagonals",
    kinds.others.length > 0 && "Extra houses",
    !puzzle.cageRepeats && puzzle.cages.length > 0 && !isKiller(puzzle) && "No repeats in a cage",
    !areUsual(puzzle.digits) && `Digits ${digitsInWords(puzzle.digits)}`,
  ].filter(Boolean);
}

export function clueLabels(puzzle) {
  const rare = usedIn(puzzle, VISIBLE).filter((op) => !ARITHMETIC.includes(op));
  return [
    rare.length > 0 && `Operators ${rare.join(" ")}`,
    usedIn(puzzle, ["?"]).length > 0 && "Hidden operators",
  ].filter(Boolean);
}

/** Sentences. A rule is told only to those whose puzzle needs it. */
export function rulesOf(puzzle) {
  const { digits, cages, cageRepeats, givens } = puzzle;
  const { regions, isBoxed, diagonals, others } = kindsOf(puzzle);
  const set = digitsInWords(digits);
  const inRegions = isBoxed
    ? `Put ${set} once in each row, column and box.`
    : `Put ${set} once in each row, column and heavily outlined region.`;
  const inCages = isKiller(puzzle)
    ? "The digits in a dashed cage must add up to its number."
    : "The digits in a cage must make its target with its operator.";
  const hasClue = (isWanted) => cages.some(({ op, target }) => isWanted(op, Number(target)));
  return [
    regions.length ? inRegions : `Put ${set} once in each row and column.`,
    cages.length > 0 && inCages,
    cages.length > 0 && !cageRepeats && "No digit repeats in a cage.",
    diagonals.length > 0 && "No digit repeats on a marked diagonal.",
    others.length > 0 && "No digit repeats among the shaded cells that share a letter.",
    givens.some(isFilled) && "The printed digits are fixed.",
    ...usedIn(puzzle, Object.keys(OPERATORS)).map((op) => OPERATORS[op].rule),
    hasClue((op, target) => op === "/" && target === 0) &&
      "A 0÷ cage holds a 0, which is divided by its other digits. Nothing is divided by 0.",
    hasClue((op, target) => op !== "=" && target < 0) &&
      "A minus sign before a clue belongs to its target: the digits of −3+ add up to −3.",
  ].filter(Boolean);
}
