// The share link, described in docs/storage.md. Links are kept for years, so a change needs a new
// version, and a reader for each old one.

import { say } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { cellsOf, owners } from "./cells.js";
import { digitsText, parseDigits, usualDigits } from "./digits.js";
import { boxesOf, diagonalsOf, hasAll, inOrder, without } from "./houses.js";
import { OPERATORS } from "./operators.js";
import { checked, hasSudokuRules, insist, isFilled } from "./puzzle.js";

const LATEST_VERSION = 3;
const BASE = 36;
const CHECKSUM_WIDTH = 7;
// Only letters, digits and single dots come through a chat program unharmed.
const LETTERS_FOR_SIGNS = { "-": "n", "..": "t", ",": "x" };
const SIGNS_FOR_LETTERS = { n: "-", t: "..", x: "," };
const lettered = (text) => text.replace(/-|\.\.|,/g, (sign) => LETTERS_FOR_SIGNS[sign]);
const signed = (text) => text.replace(/[ntx]/g, (letter) => SIGNS_FOR_LETTERS[letter]);

const NAMED_HOUSES = { b: boxesOf, d: diagonalsOf };

/** A map is a number for each cell, padded to the width of the largest. */
function mapText(numbers) {
  const width = Math.max(...numbers).toString(BASE).length;
  return numbers.map((number) => number.toString(BASE).padStart(width, "0")).join("");
}

function numbersIn(map, size) {
  const width = map.length / size ** 2;
  insist(Number.isInteger(width) && width > 0, "a map");
  return map.match(new RegExp(`.{${width}}`, "g")).map((text) => parseInt(text, BASE));
}

/** The map of some lists of cells, which count from `first`. */
const mapOf = (lists, size, first) => mapText(owners(lists, size).map((index) => index + first));

function listsIn(map, size, first) {
  const lists = [];
  numbersIn(map, size).forEach((number, cell) => {
    insist(number <= size ** 2, "a map");
    if (number >= first) (lists[number - first] ??= []).push(cell);
  });
  return [...lists];
}

/** CRC-32, as in zip files. */
function checksum(text) {
  let remainder = -1;
  for (const character of text) {
    remainder ^= character.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++)
      remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  }
  return (~remainder >>> 0).toString(BASE).padStart(CHECKSUM_WIDTH, "0");
}

/** The same for equal puzzles, whatever the order of their cages and houses. */
export function codeOf(puzzle) {
  const { size, digits, cages } = puzzle;
  const isPlain = !hasSudokuRules(puzzle);
  const ordered = [...cages].sort((one, other) => one.cells[0] - other.cells[0]);
  const code = [
    isPlain ? "v2" : "v3",
    mapOf(cellsOf(ordered), size, isPlain ? 0 : 1),
    ordered.map(({ op, target }) => OPERATORS[op].letter + lettered(target)).join("") || "0",
    lettered(digitsText(digits)),
    ...ruleParts(puzzle),
  ].join(".");
  return `${code}.${checksum(code)}`;
}

function ruleParts({ size, digits, houses, cageRepeats, givens }) {
  const letters = Object.keys(NAMED_HOUSES).filter((key) =>
    hasAll(houses, NAMED_HOUSES[key](size)),
  );
  const named = letters.flatMap((letter) => NAMED_HOUSES[letter](size));
  const maps = [];
  for (const house of without(houses, named).sort(inOrder)) {
    const free = maps.find((map) => !map.flat().some((cell) => house.includes(cell)));
    if (free) free.push(house);
    else maps.push([house]);
  }
  return [
    ...letters,
    !cageRepeats && "u",
    givens.some(isFilled) && `g${mapText(givens.map((given) => digits.indexOf(given) + 1))}`,
    ...maps.map((map) => `h${mapOf(map, size, 1)}`),
  ].filter(Boolean);
}

export const areSame = (one, other) =>
  one.cages.length === other.cages.length && codeOf(one) === codeOf(other);

export const linkTo = (puzzle) => new URL(`#${codeOf(puzzle)}`, location.href).href;

/** What follows the # of a link, rid of the escapes, breaks and punctuation that it picked up. */
export function codeIn(link) {
  const unescaped = link.replace(/%(?:25)*([0-7][0-9a-f])/gi, (_, hex) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return unescaped
    .replace(/^.*#/s, "")
    .replace(/[?&].*/s, "")
    .replace(/\s|%[89a-f][0-9a-f]/gi, "")
    .replace(/^[^0-9a-z]+|[^0-9a-z]+$/gi, "")
    .toLowerCase();
}

/** Whether pasted text is a link to a puzzle, or its code alone, rather than the puzzle itself. */
export const isLink = (text) =>
  /^\W*(https?:\S*(#|%23)v\d|v\d+(\.|%2e)[0-9a-z]+(\.|%2e))/i.test(text);

/** Throws a Refusal if the code cannot be read. */
export function puzzleOf(code) {
  const version = Number(/^v(\d+)\./.exec(code)?.[1]);
  if (version > LATEST_VERSION) {
    throw new Refusal(say("This link is damaged, or was made by a newer release of kenken-cp."));
  }
  try {
    return READERS[version](code);
  } catch {
    throw new Refusal(say("This link is damaged. Check that all of it was copied."));
  }
}

const READERS = {
  1(code) {
    const [, layout, clues, size] = /^v1\.([0-9a-z]+)\.((?:[asmdgh]\d+)+)\.(\d\d?)$/.exec(code);
    return checked(cagesIn(layout, clues, usualDigits(Number(size)), 0));
  },
  2(code) {
    const [layout, clues, digits, ...rest] = partsIn(code);
    insist(!rest.length, "the link");
    return checked(cagesIn(layout, clues, parseDigits(signed(digits)), 0));
  },
  3(code) {
    const [layout, clues, digits, ...rest] = partsIn(code);
    const puzzle = { ...cagesIn(layout, clues, parseDigits(signed(digits)), 1), houses: [] };
    const { size, houses } = puzzle;
    const givenOf = (place) => (place ? puzzle.digits[place - 1] : null);
    for (const part of rest) {
      const named = Object.hasOwn(NAMED_HOUSES, part) ? NAMED_HOUSES[part](size) : [];
      if (named.length) houses.push(...named);
      else if (part === "u") puzzle.cageRepeats = false;
      else if (part[0] === "g") puzzle.givens = numbersIn(part.slice(1), size).map(givenOf);
      else if (part[0] === "h") houses.push(...listsIn(part.slice(1), size, 1));
      else insist(false, "a rule");
    }
    return checked(puzzle);
  },
};

/** The parts between the version and the checksum. */
function partsIn(code) {
  const [, body, sum] = /^(v\d(?:\.\w+)+)\.(\w+)$/.exec(code);
  insist(sum === checksum(body), "the checksum");
  return body.split(".").slice(1);
}

function cagesIn(layout, clues, digits, first) {
  const size = digits.length;
  const lists = listsIn(layout, size, first);
  const cages = [...clues.matchAll(/([a-z])(n?\d+)/g)].map(([, letter, target], index) => ({
    op: Object.keys(OPERATORS).find((op) => OPERATORS[op].letter === letter),
    target: BigInt(signed(target)).toString(),
    cells: lists[index],
  }));
  insist(cages.length === lists.length, "the layout");
  return { size, digits, cages };
}
