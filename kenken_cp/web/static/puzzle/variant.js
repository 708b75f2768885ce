// What sets a puzzle apart from plain KenKen: its name, and its rules in words.

import { say } from "../ui/language.js";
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
  if (isKiller(puzzle)) return isBoxed ? say("Killer") : say("Jigsaw killer");
  if (!puzzle.cages.length) return isBoxed ? say("Sudoku") : say("Jigsaw sudoku");
  return isBoxed ? say("Boxes") : say("Jigsaw");
}

/** Short labels for the rules that the clues do not show. Plain KenKen has none. */
export function ruleLabels(puzzle) {
  const kinds = kindsOf(puzzle);
  return [
    kindName(puzzle, kinds),
    kinds.diagonals.length > 0 && say("Diagonals"),
    kinds.others.length > 0 && say("Extra houses"),
    !puzzle.cageRepeats &&
      puzzle.cages.length > 0 &&
      !isKiller(puzzle) &&
      say("No repeats in a cage"),
    !areUsual(puzzle.digits) && say("Digits {digits}", { digits: digitsInWords(puzzle.digits) }),
  ].filter(Boolean);
}

export function clueLabels(puzzle) {
  const rare = usedIn(puzzle, VISIBLE).filter((op) => !ARITHMETIC.includes(op));
  return [
    rare.length > 0 && say("Operators {signs}", { signs: rare.join(" ") }),
    usedIn(puzzle, ["?"]).length > 0 && say("Hidden operators"),
  ].filter(Boolean);
}

/** Sentences. A rule is told only to those whose puzzle needs it. */
export function rulesOf(puzzle) {
  const { digits, cages, cageRepeats, givens } = puzzle;
  const { regions, isBoxed, diagonals, others } = kindsOf(puzzle);
  const set = { digits: digitsInWords(digits) };
  const inRegions = isBoxed
    ? say("Put {digits} once in each row, column and box.", set)
    : say("Put {digits} once in each row, column and heavily outlined region.", set);
  const inCages = isKiller(puzzle)
    ? say("The digits in a dashed cage must add up to its number.")
    : say("The digits in a cage must make its target with its operator.");
  const hasClue = (isWanted) => cages.some(({ op, target }) => isWanted(op, Number(target)));
  return [
    regions.length ? inRegions : say("Put {digits} once in each row and column.", set),
    cages.length > 0 && inCages,
    cages.length > 0 && !cageRepeats && say("No digit repeats in a cage."),
    diagonals.length > 0 && say("No digit repeats on a marked diagonal."),
    others.length > 0 && say("No digit repeats among the shaded cells that share a letter."),
    givens.some(isFilled) && say("The printed digits are fixed."),
    ...usedIn(puzzle, Object.keys(OPERATORS)).map((op) => OPERATORS[op].rule),
    hasClue((op, target) => op === "/" && target === 0) &&
      say("A 0÷ cage holds a 0, which is divided by its other digits. Nothing is divided by 0."),
    hasClue((op, target) => op !== "=" && target < 0) &&
      say("A minus sign before a clue belongs to its target: the digits of −3+ add up to −3."),
  ].filter(Boolean);
}
