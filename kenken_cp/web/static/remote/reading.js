// Text, a file or a picture, made into drafts. The service reads all but a link.

import { Draft, typedDigits, typedPuzzle } from "../editor/draft.js";
import { ascending, cellsAt } from "../puzzle/cells.js";
import { clueText } from "../puzzle/clues.js";
import { MAX_SIZE, usualDigits } from "../puzzle/digits.js";
import { codeIn, isLink, puzzleOf } from "../puzzle/link.js";
import { hasProgress, progressIn } from "../puzzle/puzzle.js";
import { sentence } from "../ui/words.js";
import { requestJson } from "./api.js";

const READING_SECONDS = 90;
// Enough for the clues of a large grid that fills half of a photo.
const MOST_PIXELS = 5_000_000;
const MOST_BYTES = 1_000_000;
const JPEG_QUALITY = 0.85;

/**
 * `source` is text or a file, which goes as bytes so that the service can tell what it is. Gives
 * {readings, isComplete}; a reading is {draft, id, page, picture} or {error, advice}.
 * `wordAdvice` turns the service's advice into sentences.
 */
export async function read(source, query, wordAdvice, signal) {
  if (typeof source === "string" && isLink(source)) {
    const draft = new Draft(typedPuzzle(puzzleOf(codeIn(source))));
    return { readings: [{ draft }], isComplete: true };
  }
  const body = typeof source === "string" ? source : await scaledDown(source);
  const { puzzles, complete } = await requestJson("read", {
    query,
    body,
    signal,
    seconds: READING_SECONDS,
  });
  return { readings: puzzles.map((item) => readingOf(item, wordAdvice)), isComplete: complete };
}

function readingOf(
  { puzzle: record, error, warnings, advice = [], doubtful_cells: doubts, page, picture },
  wordAdvice,
) {
  if (!record) return { error: sentence(error), advice };
  const { id, size, digits = usualDigits(size) } = record;
  if (size > MAX_SIZE) return { error: `The page shows grids up to size ${MAX_SIZE}.`, advice };
  const doubtful = cellsAt(doubts ?? [], size);
  const cageOf = ({ op, target, cells: pairs }) => {
    const cells = ascending(cellsAt(pairs, size));
    if (!cells.some((cell) => doubtful.includes(cell)))
      return { cells, clue: clueText({ op, target }) };
    // A failed reading has 0 for a clue that it could not make out at all.
    return { cells, clue: error && !target ? "" : clueText({ op, target }), doubted: true };
  };
  const progress = progressIn(record);
  const draft = new Draft({
    size,
    digits: typedDigits(digits),
    cages: record.cages.map(cageOf),
    progress: hasProgress(progress) ? progress : null,
    notes: [...[error, ...warnings].filter(Boolean).map(sentence), ...wordAdvice(advice)],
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
