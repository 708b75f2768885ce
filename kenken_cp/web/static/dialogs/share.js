// Taking a puzzle away: as a link, to print, or as a file in any format.

import { linkTo } from "../puzzle/link.js";
import { hasProgress, toRecord } from "../puzzle/puzzle.js";
import { JSON_TYPE, requestJson } from "../remote/api.js";
import { byId, onClick } from "../ui/dom.js";
import { addPrintFields, printQuery } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const PICTURE_TYPES = { pdf: "application/pdf", svg: "image/svg+xml", png: "image/png" };
const ENDINGS = { text: ".txt", json: ".json", dimacs: ".cnf", minizinc: ".mzn" };

/**
 * Returns the function that opens the dialog on a puzzle and, optionally, a player's progress.
 * `onAnswerSheet(puzzle)` is told that its solution has been given out.
 */
export function shareDialog(onAnswerSheet) {
  let shown;
  const dialog = new FormDialog("share-dialog", (fields) => {
    const { puzzle, progress } = shown;
    const stem = `kenken-${puzzle.size}x${puzzle.size}`;
    const [format, to] = [fields.get("format"), fields.get("to")];
    const body = toRecord(puzzle, fields.has("entries") && !fields.has("solution") ? progress : {});
    if (to) {
      const type = to === "json" ? JSON_TYPE : "text/plain";
      dialog.download(stem + (ENDINGS[to] ?? `-${to}.txt`), "convert", {
        query: { to },
        body,
        type,
      });
    } else {
      const query = {
        format: format ?? "pdf",
        solution: fields.has("solution"),
        ...printQuery(fields),
      };
      const name = `${stem}${query.solution ? "-answer" : ""}.${query.format}`;
      const options = { query, body, type: PICTURE_TYPES[query.format] };
      const caution = (signal) => {
        onAnswerSheet(puzzle);
        return ambiguityOf(body, signal);
      };
      dialog.download(name, "render", options, query.solution ? caution : undefined);
    }
  });
  const showPrintChoice = addPrintFields(dialog.form);
  onClick({ "copy-link": () => copyLink(dialog) });
  return (puzzle, progress) => {
    shown = { puzzle, progress };
    byId("link").value = linkTo(puzzle);
    dialog.form.elements.entries.disabled = !progress || !hasProgress(progress, puzzle);
    showPrintChoice();
    dialog.open();
  };
}

async function ambiguityOf(body, signal) {
  const { status } = await requestJson("check", { query: { diagnose: false }, body, signal });
  return {
    multiple: "This puzzle has more than one solution, and the sheet shows only one of them.",
    unknown: "This puzzle may have other solutions than the one on the sheet.",
  }[status];
}

async function copyLink(dialog) {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    dialog.report("Link copied.", "good");
  } catch {
    // Browsers offer the clipboard only to pages on HTTPS or localhost.
    dialog.report("The link is selected: copy it from there.", "idle");
  }
}
