// Keys made into a clue, with the operator before the target or after it. A run of keys replaces
// only the parts of the old clue that it has: its target, its operator, or both.

import { clueParts } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { OPERATORS, typedOperator } from "../puzzle/operators.js";

export const isClueKey = (key) =>
  /^\d$/.test(key) || (key.length === 1 && Boolean(typedOperator(key)));

export class ClueTyping {
  #keys = "";
  #old = {};

  /** The clue of `cage`, which may be undefined, after this key. */
  press(key, cage, digits) {
    const isLone = !cage || cage.cells.length === 1;
    const symbol = typedOperator(key) ?? key;
    const beginsNegativeGiven = isLone && symbol === "-" && digits[0] < 0;
    if (!this.#keys || /\d\D/.test(this.#keys) || beginsNegativeGiven) {
      this.#keys = "";
      this.#old = clueParts(cage?.clue ?? "", digits) ?? {};
    }
    this.#keys += symbol;
    const shape = digits[0] < 0 ? /^(\D*?)(-?\d+|$)(\D?)$/ : /^(\D*)(\d*)(\D?)$/;
    const [, before, number, after] = shape.exec(this.#keys);
    const op = after || before.at(-1);
    if (isLone && !op) return printed(lastDigitIn(number, digits));
    return (
      printed(number || (this.#old.number ?? "")) + (OPERATORS[op ?? this.#old.op]?.sign ?? "")
    );
  }

  /** The given or the entry after this key, or undefined while the keys make none of the digits. */
  pressForDigit(key, digits) {
    this.#keys = lastDigitIn(this.#keys + key, digits);
    return digits.find((digit) => String(digit) === this.#keys);
  }

  /** The clue less its last character. Digits typed next carry on from there. */
  rubOut(clue) {
    const rest = clue.slice(0, -1);
    this.#keys = /^[-−]?\d+$/.test(rest) ? rest.replace("−", "-") : "";
    this.#old = {};
    return rest;
  }

  end() {
    this.#keys = "";
  }
}

/** A given is one of the grid's digits, so a key that cannot continue one begins another. */
function lastDigitIn(keys, digits) {
  const begins = (text) => text === "-" || digits.some((digit) => String(digit).startsWith(text));
  return [...keys].reduce((text, key) => (begins(text + key) ? text + key : key), "");
}
