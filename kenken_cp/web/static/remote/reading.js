// Text, a file or a picture, made into drafts. The service reads all but a link.

import { Draft, typedPuzzle, withEachClue } from "../editor/draft.js";
import { cellsAt } from "../puzzle/cells.js";
import { MAX_SIZE } from "../puzzle/digits.js";
import { codeIn, isLink, puzzleOf } from "../puzzle/link.js";
import { hasProgress, partsOf, progressIn } from "../puzzle/puzzle.js";
import { say } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { sentence } from "../ui/words.js";
import { requestJson } from "./api.js";

const PAGES_AT_ONCE = 2;
const READING_SECONDS = 90;
// Enough for the clues of a large grid that fills half of a photo.
const MOST_PIXELS = 5_000_000;
const MOST_BYTES = 1_000_000;
const JPEG_QUALITY = 0.85;

/** Text, or a file, which goes as bytes so that the service can tell what it is. */
export class Source {
  /** The next page to read, or null at the end. A file with pages is read a few at a time. */
  page = 1;
  gridlessPages = [];
  /** Whether it has more puzzles than the service will list. */
  isCut = false;
  #hasDraft = false;

  /**
   * `wordAdvice` turns the service's advice into sentences. `onReading` is given each puzzle as
   * {draft, id, page, picture}, and as {refusal} one that could not be read.
   */
  constructor(content, { options, wordAdvice, onReading }) {
    Object.assign(this, { content, options, wordAdvice, onReading });
  }

  /** Read as far as its first puzzles, or its failure. */
  async readFirst(signal) {
    try {
      while (this.page && !this.#hasDraft) await this.readOn(signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.page = null;
      this.onReading({ refusal: error });
    }
  }

  async readOn(signal) {
    const { content, page, options } = this;
    const isText = typeof content === "string";
    if (isText && isLink(content)) {
      this.page = null;
      return this.onReading({ draft: new Draft(typedPuzzle(puzzleOf(codeIn(content)))) });
    }
    const query = isText ? options : { ...options, pages: `${page}-${page + PAGES_AT_ONCE - 1}` };
    const body = isText ? content : await scaledDown(content);
    const answer = await requestJson("read", { query, body, signal, seconds: READING_SECONDS });
    // A page that ran out of time has told so among its readings, and would only do so again.
    const next = answer.next_page && Math.max(answer.next_page, page + 1);
    this.page = next <= answer.page_count ? next : null;
    this.isCut = !answer.complete && !answer.page_count;
    this.gridlessPages.push(...(answer.gridless_pages ?? []));
    for (const reading of answer.puzzles.map((item) => readingOf(item, this.wordAdvice))) {
      this.#hasDraft ||= "draft" in reading;
      this.onReading(reading);
    }
  }
}

function readingOf({ puzzle: record, error, advice = [], page, picture, ...item }, wordAdvice) {
  if (!record) return { refusal: new Refusal(sentence(error), advice) };
  if (record.size > MAX_SIZE) {
    const message = say("The page shows grids up to size {size}.", { size: MAX_SIZE });
    return { refusal: new Refusal(message, advice) };
  }
  const [puzzle, progress] = [partsOf(record), progressIn(record)];
  const doubtful = cellsAt(item.doubtful_cells ?? [], record.size);
  const marked = (group) => {
    if (!doubtful.includes(group.cells[0])) return group;
    // A failed reading has 0 for a clue that it could not make out at all.
    const isUnread = error && group.clue?.startsWith("0");
    return { ...group, ...(isUnread && { clue: "" }), doubted: true };
  };
  const draft = new Draft({
    ...withEachClue(typedPuzzle(puzzle), marked),
    progress: hasProgress(progress, puzzle) ? progress : null,
    notes: [...item.warnings.map(sentence), ...wordAdvice(advice)],
    failure: error ? sentence(error) : "",
  });
  return { draft, id: record.id, page, picture };
}

/** A large photo as a smaller JPEG. Whatever the browser cannot decode is left as it is. */
async function scaledDown(file) {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return file;
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  if (scale === 1 && file.size <= MOST_BYTES) return file;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height); // JPEG has no transparency, and would make it black.
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY }).catch(() => file);
}
