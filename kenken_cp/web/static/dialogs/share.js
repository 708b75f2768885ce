// Taking a puzzle away: as a link, to print, or as a file in any format.

import { cellsOf } from "../puzzle/cells.js";
import { kindsOf } from "../puzzle/houses.js";
import { linkTo } from "../puzzle/link.js";
import { hasProgress, hasSudokuRules, isFilled, toRecord } from "../puzzle/puzzle.js";
import { JSON_TYPE, requestJson } from "../remote/api.js";
import { byId, element, onClick } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { FormDialog } from "./form-dialog.js";
import { PRINT_OPTIONS, addPrintFields } from "./print-fields.js";

const PICTURE_TYPES = { pdf: "application/pdf", svg: "image/svg+xml", png: "image/png" };
const TYPED_FORMATS = ["text", "labels", "cages", "clue-grid"];
const ENDINGS = { text: ".txt", json: ".json", dimacs: ".cnf", minizinc: ".mzn" };

/**
 * Returns the function that opens the dialog on a puzzle and, optionally, a player's progress and
 * a day's address. `onAnswerSheet(puzzle)` is told that its solution has been given out.
 */
export function shareDialog(onAnswerSheet) {
  let shown;
  const dialog = new FormDialog("share-dialog", (fields) => {
    const { puzzle, progress } = shown;
    const stem = `kenken-${puzzle.size}x${puzzle.size}`;
    const [format, to] = [fields.get("format") ?? "pdf", fields.get("to")];
    const solution = fields.has("solution");
    const body = toRecord(puzzle, fields.has("entries") && !solution ? progress : {});
    if (to) {
      const type = to === "json" ? JSON_TYPE : "text/plain";
      const name = stem + (ENDINGS[to] ?? `-${to}.txt`);
      return dialog.download(name, "convert", { query: { to }, body, type });
    }
    const query = { format, solution, ...dialog.query(PRINT_OPTIONS) };
    const name = `${stem}${solution ? "-answer" : ""}.${format}`;
    const caution = (signal) => {
      if (solution) onAnswerSheet(puzzle);
      return solution && ambiguityOf(body, signal);
    };
    dialog.download(name, "render", { query, body, type: PICTURE_TYPES[format] }, caution);
  });
  const showPrintChoice = addPrintFields(dialog);
  onClick({
    "copy-link": () => copy(dialog, "link", say("Link copied.")),
    "copy-dated": () => copy(dialog, "dated", say("Address copied.")),
    "copy-snippet": () => copy(dialog, "snippet", say("Code copied.")),
    print: () => print(),
  });
  return (puzzle, progress, address) => {
    shown = { puzzle, progress };
    byId("link").value = linkTo(puzzle);
    byId("dated-line").hidden = !address;
    byId("dated").value = new URL(`#${address}`, location.href);
    byId("snippet").value = snippetFor(puzzle);
    dialog.form.elements.entries.disabled = !progress || !hasProgress(progress, puzzle);
    for (const it of dialog.form.elements.to) it.hidden = !holdsItsKind(it.value, puzzle);
    showPrintChoice();
    dialog.open();
  };
}

/** Whether a format has this kind of puzzle. The service explains a lesser limit, such as size. */
function holdsItsKind(format, puzzle) {
  const { size, cages, cageRepeats, givens } = puzzle;
  const isKillerCage = ({ op }) => op === "=" || (op === "+" && !cageRepeats);
  if (format === "keen") return !hasSudokuRules(puzzle);
  if (format === "f-puzzles") return cages.every(isKillerCage);
  if (!TYPED_FORMATS.includes(format)) return true;
  const { regions, isBoxed, diagonals, others } = kindsOf(puzzle);
  const areHousesNamed = (isBoxed || !regions.length) && diagonals.length !== 1 && !others.length;
  return areHousesNamed && !givens.some(isFilled) && cellsOf(cages).flat().length === size ** 2;
}

async function ambiguityOf(body, signal) {
  const { status } = await requestJson("check", { query: { diagnose: false }, body, signal });
  return {
    multiple: say("This puzzle has more than one solution, and the sheet shows only one of them."),
    unknown: say("This puzzle may have other solutions than the one on the sheet."),
  }[status];
}

function snippetFor(puzzle) {
  const src = Object.assign(new URL(linkTo(puzzle)), { search: "embed" }).href;
  const title = `KenKen ${puzzle.size}×${puzzle.size}`;
  const { outerHTML } = element("iframe", { title, width: 400, height: 720, src });
  return outerHTML.replace("></", ' style="border: 0; max-width: 100%"></');
}

async function copy(dialog, id, done) {
  byId(id).select();
  try {
    await navigator.clipboard.writeText(byId(id).value);
    dialog.report(done, "good");
  } catch {
    // Browsers offer the clipboard only to pages on HTTPS or localhost.
    dialog.report(say("It is selected: copy it from there."), "idle");
  }
}
