// Taking a puzzle away: as a link, to print, or as a file in any format.

import { linkTo } from "../puzzle/link.js";
import { hasProgress, toRecord } from "../puzzle/puzzle.js";
import { JSON_TYPE } from "../remote/api.js";
import { byId, onClick } from "../ui/dom.js";
import { addPrintFields, printQuery } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const PICTURE_TYPES = { pdf: "application/pdf", svg: "image/svg+xml", png: "image/png" };
const ENDINGS = { text: ".txt", json: ".json", dimacs: ".cnf", minizinc: ".mzn" };

/** Returns the function that opens the dialog on a puzzle and, optionally, a player's progress. */
export function shareDialog() {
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
      dialog.download(name, "render", { query, body, type: PICTURE_TYPES[query.format] });
    }
  });
  const showPrintChoice = addPrintFields(dialog.form);
  onClick({ "copy-link": () => copyLink(dialog) });
  return (puzzle, progress) => {
    shown = { puzzle, progress };
    byId("link").value = linkTo(puzzle);
    dialog.form.elements.entries.disabled = !progress || !hasProgress(progress);
    showPrintChoice();
    dialog.open();
  };
}

async function copyLink(dialog) {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    dialog.say("Link copied.", "good");
  } catch {
    // Browsers offer the clipboard only to pages on HTTPS or localhost.
    dialog.say("The link is selected: copy it from there.", "idle");
  }
}
