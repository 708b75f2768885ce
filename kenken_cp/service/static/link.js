// The share link: `#v1.LAYOUT.CLUES.SIZE`, described in docs/page.md. Links are kept for years, so
// a change needs a new version, and a reader for each old one.

import { Refusal } from "./api.js";
import { MAX_SIZE, byFirstCell, checked, insist, isWithin, owners } from "./puzzle.js";

const VERSION = 1;
const LETTERS = { "+": "a", "-": "s", "*": "m", "/": "d", "=": "g", "?": "h" };
const BASE = 36;

/** The same for equal puzzles, whatever the order of their cages. */
export function codeOf({ size, cages }) {
  const ordered = byFirstCell(cages);
  const width = widthFor(ordered.length);
  const layout = owners({ size, cages: ordered }).map((n) => n.toString(BASE).padStart(width, "0"));
  const clues = ordered.map(({ op, target }) => LETTERS[op] + target);
  // The size comes last so that a link cut short is never read as a puzzle with a shorter target.
  return [`v${VERSION}`, layout.join(""), clues.join(""), size].join(".");
}

export function linkTo(puzzle) {
  return new URL(`#${codeOf(puzzle)}`, location.href).href;
}

export const isCode = (text) => /^v\d+\./.test(text);

/** Throws a Refusal if the code cannot be read. */
export function puzzleOf(code) {
  if (parseInt(code.slice(1), 10) > VERSION) {
    throw new Refusal(
      "This link was made by a newer release of kenken-cp, and cannot be opened here.",
    );
  }
  try {
    return read(code);
  } catch {
    throw new Refusal("This link is damaged. Check that all of it was copied.");
  }
}

const widthFor = (cageCount) => (cageCount - 1).toString(BASE).length;

function read(code) {
  const [, layout, clues, sizeText] = /^v1\.([0-9a-z]+)\.((?:[asmdgh]\d+)+)\.(\d+)$/.exec(code);
  const size = Number(sizeText);
  const cages = [...clues.matchAll(/(\D)(\d+)/g)].map(([, letter, digits]) => ({
    op: Object.keys(LETTERS).find((op) => LETTERS[op] === letter),
    target: BigInt(digits).toString(),
    cells: [],
  }));
  const width = widthFor(cages.length);
  insist(isWithin(size, 1, MAX_SIZE) && layout.length === size * size * width, "the layout");
  for (let cell = 0; cell < size * size; cell++) {
    cages[parseInt(layout.slice(cell * width, (cell + 1) * width), BASE)].cells.push(cell);
  }
  return checked({ size, cages });
}
