// "Finish it for me": the generator keeps what a draft has, and supplies the rest.

import { levelOptions, offerLevels } from "../dialogs/fields.js";
import { FormDialog } from "../dialogs/form-dialog.js";
import { fromRecord, toRecord } from "../puzzle/puzzle.js";
import { randomSeed, requestJson } from "../remote/api.js";
import { say } from "../ui/language.js";

/**
 * Returns the function that opens the dialog on a draft's parts. `onFinished(puzzle, tryAgain)`
 * receives the puzzle, and a function that finishes the same parts in another way.
 */
export function finishingDialog(onFinished) {
  let parts;
  const dialog = new FormDialog("finish-dialog", finish);
  const { difficulty } = dialog.form.elements;
  difficulty.append(...levelOptions());

  function finish() {
    const options = dialog.query(["difficulty", "max_target"]);
    if (options.difficulty === "any") delete options.difficulty;
    const query = { ...options, keep_clues: true, seed: randomSeed() };
    dialog.workThenClose(
      say("Finishing the puzzle…"),
      (signal) => requestJson("finish", { query, body: toRecord(parts), signal }),
      (record) => onFinished(fromRecord(record), finish),
    );
  }

  return (given) => {
    parts = given;
    offerLevels(difficulty, parts.size);
    dialog.open();
  };
}
