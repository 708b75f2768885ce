// Asking the service for a new puzzle, and the dialog that chooses what kind.

import { Game } from "../play/game.js";
import { digitsInWords, digitsText, parseDigits } from "../puzzle/digits.js";
import { ARITHMETIC } from "../puzzle/operators.js";
import { fromRecord } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { LEVELS, learnLevels, levelsAt } from "../remote/levels.js";
import { prefer, preferences } from "../storage/saved.js";
import { byId, range } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { choice, nearestLevel, operatorChoices, queryOf, randomSeed, restore } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const SIZES = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16];
const VARIANT_OPTIONS = ["digits", "ops", "symmetry", "hide_operators"];
export const FIRST_CHOICE = { size: 5, difficulty: "easy" };

export async function generatedGame(query, signal, day = null) {
  const record = await requestJson("generate", { query: { seed: randomSeed(), ...query }, signal });
  return new Game(fromRecord(record), { level: record.level, generated: true, day });
}

/** The same for everyone whose calendar shows this date. */
function gameOfTheDay({ size, difficulty }, signal) {
  const now = new Date();
  const day = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const seed = Number(day.replaceAll("-", "")) * 1000 + size * 10 + LEVELS.indexOf(difficulty);
  return generatedGame({ size, difficulty, seed }, signal, day);
}

/** Offer what exists at the chosen size. A run of digits grows or shrinks with it. */
function suitSize({ size: sizes, difficulty, digits }) {
  const size = Number(sizes.value);
  difficulty.value = nearestLevel(difficulty.value, size);
  for (const input of difficulty) input.disabled = !levelsAt(size).includes(input.value);
  const runs = [0, -Math.floor(size / 2)].map((first) => range(size, first));
  byId("digit-sets").replaceChildren(
    ...runs.map((run) => new Option(digitsInWords(run), digitsText(run))),
  );
  digits.placeholder = digitsText(range(size, 1));
  const typed = parseDigits(digits.value);
  if (typed && digitsText(typed).includes("..")) digits.value = digitsText(range(size, typed[0]));
}

const isVariant = ({ ops = ARITHMETIC.join(""), ...rest }) =>
  ops !== ARITHMETIC.join("") || VARIANT_OPTIONS.some((name) => name in rest);

/** Returns the function that opens the dialog. */
export function newGameDialog(onGame) {
  byId("new-sizes").append(
    ...SIZES.map((size) => choice("radio", "size", size, `${size}×${size}`)),
  );
  byId("new-levels").append(
    ...LEVELS.map((level) => choice("radio", "difficulty", level, capitalised(level))),
  );
  byId("new-operators").append(...operatorChoices());
  const dialog = new FormDialog("new-dialog", (fields) => {
    const query = queryOf(fields, ["size", "difficulty", ...VARIANT_OPTIONS]);
    const make = fields.has("daily") ? gameOfTheDay : generatedGame;
    if (make === generatedGame && !query.ops)
      return dialog.say("Choose at least one operator.", "bad");
    dialog.work(
      "Making a puzzle…",
      (signal) => make(query, signal),
      (game) => {
        prefer({ newPuzzle: query });
        dialog.close();
        onGame(game);
      },
    );
  });
  const { form } = dialog;
  byId("new-sizes").addEventListener("change", () => suitSize(form.elements));
  return () => {
    const last = preferences().newPuzzle ?? {};
    restore(form, FIRST_CHOICE);
    restore(form, last);
    suitSize(form.elements);
    form.querySelector("details").open = isVariant(last);
    dialog.open();
    form.querySelector(":checked").focus();
    learnLevels().then(() => suitSize(form.elements));
  };
}
