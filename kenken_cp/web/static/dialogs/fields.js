// The fields that say what kind of puzzle is wanted.

import { digitsText, isRun, parseDigits } from "../puzzle/digits.js";
import { boxesOf } from "../puzzle/houses.js";
import { ARITHMETIC, OPERATORS, VISIBLE } from "../puzzle/operators.js";
import { LEVELS, levelsAt } from "../remote/levels.js";
import { byId, element, range } from "../ui/dom.js";
import { capitalised, levelName } from "../ui/words.js";

/** A radio button or a tick box, shown as a key. */
export function choice(type, name, value, text, isChosen = false) {
  const input = element("input", { type, name, value, checked: isChosen });
  return element("label.choice", input, element("span", text));
}

export const levelOptions = (chosen) =>
  ["any", ...LEVELS].map((it) => new Option(capitalised(levelName(it)), it, false, it === chosen));

/** In a menu or radio buttons. A choice that goes gives way to the next, or else to the last. */
function offerOnly(field, isOffered) {
  const values = [...field].map(({ value }) => value);
  const next = values.slice(values.indexOf(field.value)).find(isOffered);
  field.value = next ?? values.findLast(isOffered);
  for (const each of field) each.disabled = !isOffered(each.value);
}

export function offerLevels(field, size) {
  offerOnly(field, (level) => level === "any" || levelsAt(size).includes(level));
}

/** Offer only what exists with the form's rules. Each row has a field of sizes and one of levels. */
export function suitRules(form, rows) {
  const rules = form.elements.rules.value;
  const needsBoxes = /killer|boxes/.test(rules) && !rules.includes("jigsaw");
  for (const [sizes, levels] of rows) {
    offerOnly(sizes, (size) => !needsBoxes || boxesOf(Number(size)).length > 0);
    offerLevels(levels, sizes.value);
  }
  // A killer has only sums.
  for (const it of form.querySelectorAll("[data-operators]"))
    it.disabled = rules.includes("killer");
}

export const lacksOperators = ({ ops, rules }) => !ops && !rules?.includes("killer");

/** Put the menu of rules in a form. `none` labels the choice of no rule. */
export function addRulesField(form, none = "KenKen") {
  form.querySelector(".rules-field").replaceWith(byId("rules-field").content.cloneNode(true));
  form.elements.rules.options[0].text = none;
}

export function addOperatorKeys(form) {
  for (const op of VISIBLE) {
    const key = choice("checkbox", "ops", op, OPERATORS[op].sign, ARITHMETIC.includes(op));
    key.firstChild.ariaLabel = key.title = capitalised(OPERATORS[op].spoken);
    form.querySelector(".operators").append(key);
  }
}

/** A run of digits grows or shrinks with the size. */
export function suitDigits(field, size) {
  const typed = parseDigits(field.value);
  if (typed && isRun(typed)) field.value = digitsText(range(size, typed[0]));
}
