// Opening a puzzle in any format: from a dialog, a paste or a dropped file. The service reads it.

import { Refusal, requestJson } from "./api.js";
import { FormDialog } from "./dialogs.js";
import { byId, onClick } from "./dom.js";
import { isForControl } from "./keys.js";
import { isCode, puzzleOf } from "./link.js";
import { MAX_SIZE, fromRecord } from "./puzzle.js";

/** `source` is text or a file. A file goes as bytes, so that the service can tell its encoding. */
async function read(source, options, signal) {
  const code = typeof source === "string" && /^\S*#(\S+)$/.exec(source.trim())?.[1];
  if (code && isCode(code)) return { puzzle: puzzleOf(code) };
  const query = [["to", "json"], ...options];
  const record = await requestJson("convert", { query, body: source, signal });
  if (record.size > MAX_SIZE) throw new Refusal(`The page shows grids up to size ${MAX_SIZE}.`);
  return { puzzle: fromRecord(record), entries: record.grid?.flat(), warnings: record.warnings };
}

/** `onPuzzle(puzzle, {entries, warnings})` receives what was read. */
export function listenForPuzzles(onPuzzle) {
  const dialog = new FormDialog("open-dialog", (fields) => open(fields.get("text")));
  const { text } = dialog.form.elements;

  function open(source) {
    const options = [...new FormData(dialog.form)].filter(
      ([name, value]) => value && name !== "text",
    );
    dialog.open();
    dialog.work(
      "Reading…",
      (signal) => read(source, options, signal),
      ({ puzzle, ...rest }) => {
        dialog.close();
        onPuzzle(puzzle, rest);
      },
    );
  }

  onClick({ "editor-open": () => dialog.open(), "open-choose": () => byId("open-file").click() });
  byId("open-file").addEventListener("change", ({ target }) => {
    if (target.files.length) open(target.files[0]);
    target.value = "";
  });

  /** Text is left in the dialog, where a mistake in it can be mended. */
  function receive(event, transfer) {
    const [file] = transfer.files;
    const pasted = transfer.getData("text/plain");
    if (!file && (isForControl(event) || !pasted.trim())) return;
    event.preventDefault();
    if (!file) text.value = pasted;
    open(file ?? pasted);
  }

  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
