// What follows from a draft's state: how far it has got, what is wrong with it, and its puzzle.

import { ascending, cellName, cellsOf, owners } from "../puzzle/cells.js";
import { clueFault, parseClue, printedCage } from "../puzzle/clues.js";
import { parseDigits, usualDigits } from "../puzzle/digits.js";
import { boxesOf, diagonalsOf, hasAll, without } from "../puzzle/houses.js";
import { hasSudokuRules } from "../puzzle/puzzle.js";
import { isKiller } from "../puzzle/variant.js";
import { say, sayPlural } from "../ui/language.js";
import { cellCount } from "../ui/words.js";

export const doubtedIn = ({ cages, givens }) => [...cages, ...givens].filter((it) => it.doubted);

const cellsOutside = (groups, size) =>
  owners(cellsOf(groups), size).flatMap((group, cell) => (group < 0 ? cell : []));

export function summaryOf(state) {
  const { size, cages, houses, givens } = state;
  const digitsFault = digitsFaultOf(state);
  const digits = (!digitsFault && parseDigits(state.digits)) || usualDigits(size);
  const rulesFault = rulesFaultOf(state, digits);
  const regions = cellsOf(state.regions);
  const isBoxed = hasAll(regions, boxesOf(size));
  // Boxes do not count, since a tick makes them.
  const isBlank = ![...cages, ...houses, ...givens, ...(isBoxed ? [] : regions)].length;
  const parts = puzzleParts(state, digits);
  const uncaged = cellsOutside(cages, size);
  const unclued = parts.cages.filter((cage) => !cage.op || clueFault(cage, digits));
  // A blank grid with boxes is no sudoku yet.
  const mayBeUncaged = hasSudokuRules(parts) && !isBlank;
  const unfinished = ascending([...cellsOf(unclued).flat(), ...(mayBeUncaged ? [] : uncaged)]);
  return {
    size,
    title: say("{size}×{size} draft", { size }),
    digits, // 1 to N while what was typed for them has a fault
    digitsFault,
    rulesFault,
    isBoxed,
    isBlank,
    doubted: doubtedIn(state),
    uncaged,
    unfinished, // the cells that lack a clue that their cage can have, or need a cage
    plan: drawingPlan(state, parts),
    parts,
    puzzle: digitsFault || rulesFault || unfinished.length ? null : parts,
  };
}

/** As a puzzle has them, and in the same order. A cage with no readable clue has only its cells. */
function puzzleParts({ size, cages, regions, houses, diagonals, cageRepeats, ...state }, digits) {
  // A bare number is a killer's sum, and elsewhere it hides an operator.
  const usual = cageRepeats || !regions.length ? "?" : "+";
  const parsed = ({ clue, cells }) => ({ ...parseClue(clue, cells.length, digits, usual), cells });
  const named = [...cellsOf(regions), ...diagonals.map((place) => diagonalsOf(size)[place])];
  const allHouses = [...named, ...without(cellsOf(houses), named)];
  const givens = Array(size * size).fill(null);
  for (const { cells, digit } of state.givens) givens[cells[0]] = digit;
  return { size, digits, cages: cages.map(parsed), houses: allHouses, cageRepeats, givens };
}

/** As a board takes it. */
function drawingPlan({ cages, regions, houses, diagonals }, parts) {
  const isBare = isKiller(parts);
  const shown = ({ cells, clue }, index) => {
    if (parts.cages[index].op) return printedCage(parts.cages[index], isBare);
    const spoken = [say("without a clue"), cellCount(cells.length)].join(", ");
    return { cells, clue: `…${clue.trim()}`, spoken };
  };
  const kinds = { regions: cellsOf(regions), diagonals, others: cellsOf(houses) };
  return { ...parts, ...kinds, cages: cages.map(shown), isDashed: regions.length > 0 };
}

function digitsFaultOf({ size, digits: text }) {
  const count = parseDigits(text)?.length;
  if (!text || count === size) return null;
  return count
    ? say("A {size}×{size} takes {size} digits, but {text} has {count}.", { size, text, count })
    : say("“{text}” is not a set of digits. Type such as 0..5, -2..2 or 2,3,5,7.", { text });
}

/** What is wrong with the regions, houses or givens, if anything: {text, cells}. */
function rulesFaultOf({ size, regions, houses, givens }, digits) {
  const region = regions.find(({ cells }) => cells.length !== size)?.cells;
  const loose = regions.length ? cellsOutside(regions, size).slice(0, 1) : [];
  const house = houses.find(({ cells }) => cells.length > size)?.cells;
  const given = givens.find(({ digit }) => !digits.includes(digit))?.cells;
  const cells = [region, loose, house, given].find((each) => each?.length);
  if (!cells) return null;
  const words = { cell: cellName(cells[0], size), size };
  const texts = [
    region &&
      sayPlural(
        "The region at {cell} has {count} cell, but needs {size}.",
        "The region at {cell} has {count} cells, but needs {size}.",
        region.length,
        words,
      ),
    loose.length && say("{cell} is in no region yet.", words),
    house && say("The house at {cell} has more cells than there are digits.", words),
    say("The given at {cell} is not one of the grid's digits.", words),
  ];
  return { text: texts.find(Boolean), cells };
}
