// The dialog that chooses what kind of puzzle to make.

import { digitsInWords, digitsText } from "../puzzle/digits.js";
import { ARITHMETIC } from "../puzzle/operators.js";
import { FIRST_CHOICE, dailyOf, gameOfTheDay, generatedGame } from "../remote/generating.js";
import { LEVELS, learnLevels } from "../remote/levels.js";
import { prefer, preferences } from "../storage/saved.js";
import { byId, range } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { capitalised, levelName } from "../ui/words.js";
import {
  addOperatorKeys,
  addRulesField,
  choice,
  lacksOperators,
  suitDigits,
  suitRules,
} from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const SIZES = [3, 4, 5, 6, 7, 8, 9, 10, 12, 16];
const VARIANT_OPTIONS = ["digits", "ops", "symmetry", "hide_operators"];

/** Offer what exists with the chosen rules, and at the chosen size. */
function suitChoices(form) {
  const { size: sizes, difficulty, digits } = form.elements;
  suitRules(form, [[sizes, difficulty]]);
  const size = Number(sizes.value);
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
  const sizeKey = (size) => choice("radio", "size", size, `${size}×${size}`);
  const levelKey = (it) => choice("radio", "difficulty", it, capitalised(levelName(it)));
  byId("new-sizes").append(...SIZES.map(sizeKey));
  byId("new-levels").append(...LEVELS.map(levelKey));
  const dialog = new FormDialog("new-dialog", (data) => {
    const query = dialog.query(["size", "difficulty", "rules", ...VARIANT_OPTIONS]);
    const isDaily = data.has("daily");
    if (!isDaily && lacksOperators(query))
      return dialog.report(say("Choose at least one operator."), "bad");
    dialog.workThenClose(
      say("Making a puzzle…"),
      (signal) => (isDaily ? gameOfTheDay(dailyOf(query), signal) : generatedGame(query, signal)),
      (game) => {
        prefer({ newPuzzle: query });
        onGame(game);
      },
    );
  });
  const { form } = dialog;
  addRulesField(form);
  addOperatorKeys(form);
  byId("new-sizes").onchange = form.elements.rules.onchange = () => suitChoices(form);
  return () => {
    const last = preferences().newPuzzle ?? {};
    for (const query of [FIRST_CHOICE, last]) dialog.restore(query);
    suitChoices(form);
    form.querySelector("details").open = isVariant(last);
    dialog.open();
    form.querySelector("input:checked").focus();
    learnLevels().then(() => suitChoices(form));
  };
}
