// Text, a file or a picture, made into drafts. The service reads all but a link.

import { Draft, typedPuzzle } from "../editor/draft.js";
import { cellsAt } from "../puzzle/cells.js";
import { MAX_SIZE } from "../puzzle/digits.js";
import { codeIn, isLink, puzzleOf } from "../puzzle/link.js";
import { hasProgress, partsOf, progressIn } from "../puzzle/puzzle.js";
import { say } from "../ui/language.js";
import { sentence } from "../ui/words.js";
import { requestJson } from "./api.js";

const PAGES_AT_ONCE = 2;
const READING_SECONDS = 90;
// Enough for the clues of a large grid that fills half of a photo.
const MOST_PIXELS = 5_000_000;
const MOST_BYTES = 1_000_000;
const JPEG_QUALITY = 0.85;

/**
 * `source` is text or a file, which goes as bytes so that the service can tell what it is. A file
 * with pages is read a few at a time, from `page`. Gives {readings, gridless, nextPage, isCut}; a
 * reading is {draft, id, page, picture} or {error, advice}. `wordAdvice` turns the service's advice
 * into sentences.
 */
export async function read({ source, page }, options, wordAdvice, signal) {
  const isText = typeof source === "string";
  if (isText && isLink(source)) {
    return {
      readings: [{ draft: new Draft(typedPuzzle(puzzleOf(codeIn(source)))) }],
      gridless: [],
    };
  }
  const query = isText ? options : { ...options, pages: `${page}-${page + PAGES_AT_ONCE - 1}` };
  const body = isText ? source : await scaledDown(source);
  const answer = await requestJson("read", { query, body, signal, seconds: READING_SECONDS });
  const { puzzles, complete, next_page: next, page_count: pageCount } = answer;
  // A page that ran out of time has told so among its readings, and would only do so again.
  const nextPage = next && Math.max(next, page + 1);
  return {
    readings: puzzles.map((item) => readingOf(item, wordAdvice)),
    gridless: answer.gridless_pages ?? [],
    nextPage: nextPage <= pageCount ? nextPage : null,
    isCut: !complete && !pageCount,
  };
}

function readingOf(
  { puzzle: record, error, warnings, advice = [], doubtful_cells: doubts, page, picture },
  wordAdvice,
) {
  if (!record) return { error: sentence(error), advice };
  const { id, size } = record;
  if (size > MAX_SIZE)
    return { error: say("The page shows grids up to size {size}.", { size: MAX_SIZE }), advice };
  const puzzle = partsOf(record);
  const typed = typedPuzzle(puzzle);
  const doubtful = cellsAt(doubts ?? [], size);
  const marked = (group) =>
    doubtful.includes(group.cells[0]) ? { ...group, doubted: true } : group;
  // A failed reading has 0 for a clue that it could not make out at all.
  const blanked = (cage, index) =>
    error && cage.doubted && puzzle.cages[index].target === "0" ? { ...cage, clue: "" } : cage;
  const progress = progressIn(record);
  const draft = new Draft({
    ...typed,
    cages: typed.cages.map(marked).map(blanked),
    givens: typed.givens.map(marked),
    progress: hasProgress(progress, puzzle) ? progress : null,
    notes: [...warnings.map(sentence), ...wordAdvice(advice)],
    failure: error ? sentence(error) : "",
  });
  return { draft, id, page, picture };
}

/** A large photo as a smaller JPEG. Whatever the browser cannot decode is left as it is. */
async function scaledDown(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return file;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  if (scale === 1 && file.size <= MOST_BYTES) return file;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = Object.assign(canvas.getContext("2d"), {
    fillStyle: "white",
    imageSmoothingQuality: "high",
  });
  pen.fillRect(0, 0, width, height); // JPEG has no transparency, and would make it black.
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY }).catch(() => file);
}
