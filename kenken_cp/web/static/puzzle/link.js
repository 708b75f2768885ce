// The share link, described in docs/storage.md. Links are kept for years, so a change needs a new
// version, and a reader for each old one.

import { Refusal } from "../ui/refusal.js";
import { owners } from "./cells.js";
import { MAX_SIZE, digitsText, parseDigits, usualDigits } from "./digits.js";
import { OPERATORS } from "./operators.js";
import { checked, insist, isWithin } from "./puzzle.js";

const VERSION = 2;
const BASE = 36;
const CHECKSUM_WIDTH = 7;
// Only letters, digits and single dots come through a chat program unharmed.
const LETTERS_FOR_SIGNS = { "-": "n", "..": "t", ",": "x" };

const lettered = (text) =>
  Object.entries(LETTERS_FOR_SIGNS).reduce(
    (all, [sign, letter]) => all.replaceAll(sign, letter),
    text,
  );
const signed = (text) =>
  Object.entries(LETTERS_FOR_SIGNS).reduce(
    (all, [sign, letter]) => all.replaceAll(letter, sign),
    text,
  );

const widthFor = (cageCount) => (cageCount - 1).toString(BASE).length;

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

/** The same for equal puzzles, whatever the order of their cages. */
export function codeOf({ size, digits, cages }) {
  const ordered = [...cages].sort((one, other) => one.cells[0] - other.cells[0]);
  const width = widthFor(ordered.length);
  const layout = owners({ size, cages: ordered }).map((n) => n.toString(BASE).padStart(width, "0"));
  const clues = ordered.map(({ op, target }) => OPERATORS[op].letter + lettered(target));
  const code = [`v${VERSION}`, layout.join(""), clues.join(""), lettered(digitsText(digits))].join(
    ".",
  );
  return `${code}.${checksum(code)}`;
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
  if (version > VERSION) {
    throw new Refusal("This link is damaged, or was made by a newer release of kenken-cp.");
  }
  try {
    return READERS[version](code);
  } catch {
    throw new Refusal("This link is damaged. Check that all of it was copied.");
  }
}

const READERS = {
  1(code) {
    const [, layout, clues, size] = /^v1\.([0-9a-z]+)\.((?:[asmdgh]\d+)+)\.(\d\d?)$/.exec(code);
    return read(layout, clues, usualDigits(Number(size)));
  },
  2(code) {
    const [, body, layout, clues, digits, sum] = /^(v2\.(\w+)\.(\w+)\.(\w+))\.(\w+)$/.exec(code);
    insist(sum === checksum(body), "the checksum");
    return read(layout, clues, parseDigits(signed(digits)));
  },
};

function read(layout, clues, digits) {
  const size = digits.length;
  const cages = [...clues.matchAll(/([a-z])(n?\d+)/g)].map(([, letter, target]) => ({
    op: Object.keys(OPERATORS).find((op) => OPERATORS[op].letter === letter),
    target: BigInt(signed(target)).toString(),
    cells: [],
  }));
  const width = widthFor(cages.length);
  insist(isWithin(size, 1, MAX_SIZE) && layout.length === size * size * width, "the layout");
  for (let cell = 0; cell < size * size; cell++) {
    cages[parseInt(layout.slice(cell * width, (cell + 1) * width), BASE)].cells.push(cell);
  }
  return checked({ size, digits, cages });
}
