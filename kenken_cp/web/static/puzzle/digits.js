// The digits that a grid takes: an ascending list of numbers, which may include 0 and negatives.

import { range } from "../ui/dom.js";
import { say } from "../ui/language.js";

export const MAX_SIZE = 64;
const LARGEST_DIGIT = 999;

export const usualDigits = (size) => range(size, 1);
export const isRun = (digits) => digits.at(-1) - digits[0] === digits.length - 1;
export const areUsual = (digits) => digits[0] === 1 && isRun(digits);

/** A number with a real minus sign. */
export const printed = (number) => String(number).replace("-", "−");

export const areDigits = (digits) =>
  digits.length >= 1 &&
  digits.length <= MAX_SIZE &&
  digits.every(
    (digit, place) =>
      Number.isInteger(digit) &&
      Math.abs(digit) <= LARGEST_DIGIT &&
      (place === 0 || digits[place - 1] < digit),
  );

/** As they are typed: `0..5` or `2,3,5,7`. */
export const digitsText = (digits) =>
  isRun(digits) ? `${digits[0]}..${digits.at(-1)}` : digits.join(",");

/** For a sentence: `0 to 5` or `2, 3, 5, 7`. */
export const digitsInWords = (digits) =>
  isRun(digits) && digits.length > 1
    ? say("{first} to {last}", { first: printed(digits[0]), last: printed(digits.at(-1)) })
    : digits.map(printed).join(", ");

/** `0..5`, `0-5`, `0 to 5` or `2,3,5,7` as digits, else null. */
export function parseDigits(text) {
  const plain = text.replace(/[−–]/g, "-").replace("…", "..").trim();
  const ends = /^(-?\d{1,3}) *(?:\.{2,3}|-|to) *(-?\d{1,3})$/.exec(plain)?.slice(1).map(Number);
  let digits = [];
  if (/^-?\d+(?:[ ,]+-?\d+)*$/.test(plain)) {
    digits = plain.split(/[ ,]+/).map((number) => Number(number) || 0); // -0 is 0
  } else if (ends) digits = range(ends[1] - ends[0] + 1, ends[0]);
  digits.sort((one, other) => one - other);
  return areDigits(digits) ? digits : null;
}
