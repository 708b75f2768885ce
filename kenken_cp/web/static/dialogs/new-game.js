// Asking the service for a new puzzle, and the dialog that chooses what kind.

import { Game } from "../play/game.js";
import { digitsInWords, digitsText } from "../puzzle/digits.js";
import { ARITHMETIC } from "../puzzle/operators.js";
import { fromRecord } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { LEVELS, learnLevels, levelsAt } from "../remote/levels.js";
import { prefer, preferences } from "../storage/saved.js";
import { byId, range } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { capitalised, levelName } from "../ui/words.js";
import {
  addRulesField,
  choice,
  nearestLevel,
  nearestSize,
  operatorChoices,
  queryOf,
  randomSeed,
  restore,
  suitDigits,
  suitOperators,
  suitsRules,
} from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const SIZES = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16];
const VARIANT_OPTIONS = ["digits", "ops", "symmetry", "hide_operators"];
const DAILY = /^(?:today|day\.(\d{4}-\d\d-\d\d))(?:\.(\d+)\.([a-z]+)(?:\.([a-z.-]+))?)?$/;
export const FIRST_CHOICE = { size: 5, difficulty: "easy" };

export async function generatedGame(query, signal, daily = {}) {
  const record = await requestJson("generate", { query: { seed: randomSeed(), ...query }, signal });
  return new Game(fromRecord(record), { level: record.level, generated: true, ...daily });
}

/** Today's is the same for everyone whose calendar shows this date. */
function dailyOf({ size, difficulty, rules }, date) {
  const now = new Date();
  const day = date ?? new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const address = ["day", day, size, difficulty, ...(rules ? rules.split(",") : [])].join(".");
  return { day, address, query: { size, difficulty, ...(rules && { rules }) } };
}

/** The puzzle of the day at an address such as day.2026-03-01.6.hard.killer, if it is one. */
export function dailyIn(code) {
  const [found, date, size, difficulty, rules] = DAILY.exec(code) ?? [];
  if (date && !new Date(date).toJSON()?.startsWith(date))
    throw new Refusal(say("This link has a date that does not exist."));
  const choice = size ? { size, difficulty, rules: rules?.replaceAll(".", ",") } : FIRST_CHOICE;
  return found && dailyOf(choice, date);
}

export function gameOfTheDay({ day, address, query }, signal) {
  const { size, difficulty } = query;
  const seed = Number(day.replaceAll("-", "")) * 1000 + size * 10 + LEVELS.indexOf(difficulty);
  return generatedGame({ ...query, seed }, signal, { day, address });
}

/** Offer what exists with the chosen rules, and at the chosen size. */
function suitChoices(form) {
  const { size: sizes, difficulty, digits, rules } = form.elements;
  const size = nearestSize(SIZES, Number(sizes.value), rules.value);
  sizes.value = size;
  for (const input of sizes) input.disabled = !suitsRules(Number(input.value), rules.value);
  suitOperators(form);
  difficulty.value = nearestLevel(difficulty.value, size);
  for (const input of difficulty) input.disabled = !levelsAt(size).includes(input.value);
  const runs = [0, -Math.floor(size / 2)].map((first) => range(size, first));
  byId("digit-sets").replaceChildren(
    ...runs.map((run) => new Option(digitsInWords(run), digitsText(run))),
  );
  digits.placeholder = digitsText(range(size, 1));
  suitDigits(digits, size);
}

const isVariant = ({ ops = ARITHMETIC.join(""), ...rest }) =>
  ops !== ARITHMETIC.join("") || VARIANT_OPTIONS.some((name) => name in rest);

/** Returns the function that opens the dialog. */
export function newGameDialog(onGame) {
  byId("new-sizes").append(
    ...SIZES.map((size) => choice("radio", "size", size, `${size}×${size}`)),
  );
  byId("new-levels").append(
    ...LEVELS.map((level) => choice("radio", "difficulty", level, capitalised(levelName(level)))),
  );
  byId("new-operators").append(...operatorChoices());
  const dialog = new FormDialog("new-dialog", (fields) => {
    const query = queryOf(fields, ["size", "difficulty", "rules", ...VARIANT_OPTIONS]);
    const isDaily = fields.has("daily");
    if (!isDaily && !query.ops && !query.rules?.includes("killer"))
      return dialog.report(say("Choose at least one operator."), "bad");
    dialog.work(
      say("Making a puzzle…"),
      (signal) => (isDaily ? gameOfTheDay(dailyOf(query), signal) : generatedGame(query, signal)),
      (game) => {
        prefer({ newPuzzle: query });
        dialog.close();
        onGame(game);
      },
    );
  });
  const { form } = dialog;
  addRulesField(form);
  for (const field of [byId("new-sizes"), form.elements.rules]) {
    field.addEventListener("change", () => suitChoices(form));
  }
  return () => {
    const last = preferences().newPuzzle ?? {};
    restore(form, FIRST_CHOICE);
    restore(form, last);
    suitChoices(form);
    form.querySelector("details").open = isVariant(last);
    dialog.open();
    form.querySelector("input:checked").focus();
    learnLevels().then(() => suitChoices(form));
  };
}
