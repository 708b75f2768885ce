// What each operator means. It mirrors the table in operators.py, and a test compares the two.

import { say } from "../ui/language.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0n);
const product = (numbers) => numbers.reduce((total, number) => total * number, 1n);

const eachFirst = (digits) =>
  digits.map((first, place) => [first, ...digits.filter((_, other) => other !== place)]);

const everyOrder = (digits) =>
  digits.length < 2
    ? [digits]
    : eachFirst(digits).flatMap(([first, ...rest]) => everyOrder(rest).map((o) => [first, ...o]));

/** A power that passes the target is held just above it, so that 9^9^9 is never worked out. */
function tower(digits, target) {
  let power = digits.at(-1);
  const bits = BigInt(target.toString(2).length);
  for (const base of digits.slice(0, -1).reverse()) {
    if (base === 0n && power === 0n) return null;
    if (base < 2n) power = base;
    else power = power > bits ? target + bits + 1n : base ** power;
  }
  return power;
}

// `letter` stands for the operator in a link, and `typed` has the keys that give it.
export const OPERATORS = {
  "+": {
    sign: "+",
    spoken: say("plus"),
    letter: "a",
    typed: "+",
    meets: (digits, target) => sum(digits) === target,
  },
  "-": {
    sign: "−",
    spoken: say("minus"),
    letter: "s",
    typed: "-−–",
    meets: (digits, target) =>
      eachFirst(digits).some(([first, ...rest]) => first - sum(rest) === target),
  },
  "*": {
    sign: "×",
    spoken: say("times"),
    letter: "m",
    typed: "*xX×·",
    meets: (digits, target) => product(digits) === target,
  },
  "/": {
    sign: "÷",
    spoken: say("divide"),
    letter: "d",
    typed: "/÷:",
    meets: (digits, target) =>
      eachFirst(digits).some(
        ([first, ...rest]) => !rest.includes(0n) && first === target * product(rest),
      ),
  },
  "%": {
    sign: "%",
    spoken: say("remainder"),
    letter: "r",
    typed: "%",
    word: "mod",
    rule: say("% is the remainder when one digit is divided by the other."),
    mostCells: 2,
    refusesNegatives: true,
    meets: (digits, target) => eachFirst(digits).some(([a, b]) => b !== 0n && a % b === target),
  },
  "^": {
    sign: "^",
    spoken: say("power"),
    letter: "p",
    typed: "^",
    word: "pow",
    rule: say(
      "^ is a power, with the digits in any order. A tower is worked from the top: 2^3^2 is 2^9.",
    ),
    mostCells: 4,
    refusesNegatives: true,
    meets: (digits, target) => everyOrder(digits).some((order) => tower(order, target) === target),
  },
  "|": {
    sign: "|",
    spoken: say("bitwise or"),
    letter: "o",
    typed: "|",
    word: "or",
    rule: say(
      "| is the bitwise or, which counts each power of two once: 5 (4+1) and 3 (2+1) make 7.",
    ),
    mostCells: 6,
    refusesNegatives: true,
    meets: (digits, target) => digits.reduce((all, digit) => all | digit) === target,
  },
  "?": {
    sign: "?",
    spoken: say("hidden operator"),
    letter: "h",
    typed: "?",
    rule: say("? stands for any of + − × ÷."),
    meets: (digits, target) => ARITHMETIC.some((op) => OPERATORS[op].meets(digits, target)),
  },
  "=": {
    sign: "",
    spoken: "",
    letter: "g",
    typed: "",
    meets: ([digit], target) => digit === target,
  },
};

export const ARITHMETIC = ["+", "-", "*", "/"];

/** Those that a cage of several cells can show. */
export const VISIBLE = Object.keys(OPERATORS).filter((op) => op !== "?" && op !== "=");

export const holds = (op, target, digits) =>
  OPERATORS[op].meets(digits.map(BigInt), BigInt(target));

/** The operator that this character or word stands for, if any. */
export function typedOperator(text) {
  const isSpelling = ({ typed, word }) => [...typed].includes(text) || word === text.toLowerCase();
  return Object.keys(OPERATORS).find((op) => isSpelling(OPERATORS[op]));
}
