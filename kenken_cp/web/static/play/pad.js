// The digit keys on screen.

import { printed } from "../puzzle/digits.js";
import { button, byId, setVariables } from "../ui/dom.js";

const pad = byId("digits");

/** How many keys go in a row, for rows of at most `most` that are evenly filled. */
const evenly = (count, most) => Math.ceil(count / Math.ceil(count / most));

export function buildPad(digits, onDigit) {
  const keys = digits.map((digit) => button(printed(digit), () => onDigit(digit), "key"));
  const { length } = keys;
  pad.replaceChildren(...keys);
  setVariables(pad, { row: evenly(length, 10), block: evenly(length, length > 18 ? 8 : 6) });
}

/** A digit that is in every row is spent. */
export function paintPad({ size, digits }, entries) {
  digits.forEach((digit, place) => {
    const isSpent = entries.filter((entry) => entry === digit).length === size;
    pad.children[place].classList.toggle("spent", isSpent);
  });
}
