// Asking the service for a new puzzle, and the dialog that chooses its size and level.

import { requestJson } from "./api.js";
import { FormDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { Game, LEVELS } from "./game.js";
import { fromRecord } from "./puzzle.js";
import { prefer, preferences } from "./saved.js";
import { capitalised } from "./words.js";

const SIZES = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16];

export async function generatedGame(size, level, signal) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const record = await requestJson("generate", {
    query: { size, difficulty: level, seed },
    signal,
  });
  return new Game(fromRecord(record), { level: record.level, generated: true });
}

function choice(name, value, text, isFirst) {
  const input = Object.assign(element("input"), { type: "radio", name, value, checked: isFirst });
  return element("label.choice", input, element("span", text));
}

/** The generator finds no 3×3 above medium. */
function limitLevels({ size, level }) {
  for (const input of level) {
    input.disabled = size.value === "3" && LEVELS.indexOf(input.value) > LEVELS.indexOf("medium");
    if (input.disabled && input.checked) level.value = "medium";
  }
}

/** Returns the function that opens the dialog. */
export function newGameDialog(onGame) {
  byId("new-sizes").append(...SIZES.map((size, i) => choice("size", size, `${size}×${size}`, !i)));
  byId("new-levels").append(
    ...LEVELS.map((level, i) => choice("level", level, capitalised(level), !i)),
  );
  const dialog = new FormDialog("new-dialog", (fields) => {
    const [size, level] = [Number(fields.get("size")), fields.get("level")];
    dialog.work(
      "Making a puzzle…",
      (signal) => generatedGame(size, level, signal),
      (game) => {
        prefer({ size, level });
        dialog.close();
        onGame(game);
      },
    );
  });
  dialog.form.addEventListener("change", () => limitLevels(dialog.form.elements));
  return () => {
    dialog.form.elements.size.value = preferences.size;
    dialog.form.elements.level.value = preferences.level;
    limitLevels(dialog.form.elements);
    dialog.open();
    dialog.form.querySelector(":checked").focus();
  };
}
