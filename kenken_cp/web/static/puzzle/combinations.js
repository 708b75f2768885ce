// The ways to fill one cage. They are a player's aid, so they look at nothing but that cage.

import { ascending } from "./cells.js";
import { peersOf } from "./houses.js";
import { holds } from "./operators.js";

// Past this many steps the page would stutter.
const MOST_STEPS = 150_000;

/**
 * `options` lists the digits open to each of the cage's cells. Gives the `combinations`, each an
 * ascending list, and the digits that they leave `allowed` in each cell; or null for a vast cage.
 */
export function combinationsOf(puzzle, { op, target, cells }, options) {
  const peers = peersOf(puzzle);
  const digits = ascending(new Set(options.flat()));
  const combinations = [];
  const allowed = cells.map(() => new Set());
  let steps = MOST_STEPS;

  /** Whether the `left` digits can follow the `placed` ones, with one cell held to one digit. */
  function fits(placed, left, held) {
    const place = placed.length;
    if (!left.length) placed.forEach((digit, at) => allowed[at].add(digit));
    const isOpen = (digit, index) =>
      digit !== left[index - 1] &&
      options[place].includes(digit) &&
      (place !== held?.place || digit === held.digit) &&
      !placed.some((other, at) => other === digit && peers[cells[place]].has(cells[at]));
    const leadsOn = (digit, index) =>
      isOpen(digit, index) && fits([...placed, digit], left.toSpliced(index, 1), held);
    return !left.length || (steps-- > 0 && left.some(leadsOn));
  }

  function extend(chosen, from) {
    if (steps-- <= 0) return;
    if (chosen.length < cells.length) {
      const stride = puzzle.cageRepeats ? 0 : 1;
      for (let at = from; at < digits.length; at++) extend([...chosen, digits[at]], at + stride);
    } else if (holds(op, target, chosen) && fits([], chosen)) {
      combinations.push(chosen);
      allowed.forEach((known, place) => {
        const open = chosen.filter((digit) => options[place].includes(digit));
        for (const digit of open) if (!known.has(digit)) fits([], chosen, { place, digit });
      });
    }
  }

  extend([], 0);
  return steps > 0 ? { combinations, allowed: allowed.map(ascending) } : null;
}
