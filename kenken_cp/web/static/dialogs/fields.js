// Fields that several dialogs have. Each is named as the service's parameter is.

import { digitsText, isRun, parseDigits } from "../puzzle/digits.js";
import { boxesOf } from "../puzzle/houses.js";
import { ARITHMETIC, OPERATORS, VISIBLE } from "../puzzle/operators.js";
import { LEVELS, levelsAt } from "../remote/levels.js";
import { prefer, preferences } from "../storage/saved.js";
import { byId, element, range } from "../ui/dom.js";
import { languageOptions } from "../ui/language.js";
import { capitalised, levelName } from "../ui/words.js";

// Where letter paper is the usual size.
const LETTER_REGIONS = /-(US|CA|MX|PH|CL|CO)$/;

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** A radio button or a tick box, shown as a key. */
export function choice(type, name, value, text, isChosen = false) {
  const input = Object.assign(element("input"), { type, name, value, checked: isChosen });
  return element("label.choice", input, element("span", text));
}

export const operatorChoices = () =>
  VISIBLE.map((op) => {
    const made = choice("checkbox", "ops", op, OPERATORS[op].sign, ARITHMETIC.includes(op));
    made.firstChild.ariaLabel = made.title = capitalised(OPERATORS[op].spoken);
    return made;
  });

/** The level itself if this size has it, and else the hardest that it has. */
export function nearestLevel(level, size) {
  const levels = levelsAt(size);
  return LEVELS.includes(level) && !levels.includes(level) ? levels.at(-1) : level;
}

/** Make a menu offer only the levels that this size has. */
export function offerLevels(menu, size, wanted = menu.value) {
  const levels = [...levelsAt(size), "any"];
  menu.replaceChildren(...levels.map((level) => new Option(capitalised(levelName(level)), level)));
  menu.value = nearestLevel(wanted, size) ?? "any";
}

/** The named fields that are not blank, as a query. */
export function queryOf(fields, names) {
  const valueOf = (name) => fields.getAll(name).join("").trim();
  return Object.fromEntries(
    names.map((name) => [name, valueOf(name)]).filter(([, value]) => value),
  );
}

/** Set a form's fields to a query that it once gave. */
export function restore(form, query) {
  for (const field of form.elements) {
    const value = query[field.name]?.toString();
    if (value === undefined || field.matches("button")) continue;
    if (field.type === "radio") field.checked = value === field.value || field.checked;
    else if (field.type === "checkbox") field.checked = value.includes(field.value);
    else if (!field.options || [...field.options].some((it) => it.value === value))
      field.value = value;
  }
}

/** Put the menu of rules in a form. `none` labels the choice of no rule. */
export function addRulesField(form, none = "KenKen") {
  form.querySelector(".rules-field").replaceWith(byId("rules-field").content.cloneNode(true));
  form.elements.rules.options[0].text = none;
}

/** Whether the rules can be had at this size. */
export const suitsRules = (size, rules) =>
  !/killer|boxes/.test(rules) || rules.includes("jigsaw") || boxesOf(size).length > 0;

/** The size itself, or else the next of these sizes that suits the rules. */
export const nearestSize = (sizes, size, rules) =>
  sizes.find((each) => each >= size && suitsRules(each, rules)) ?? sizes.at(-1);

/** A killer has only sums, so its form offers no choice of operators. */
export function suitOperators(form) {
  for (const part of form.querySelectorAll("[data-operators]")) {
    part.disabled = form.elements.rules.value.includes("killer");
  }
}

/** A run of digits grows or shrinks with the size. */
export function suitDigits(field, size) {
  const typed = parseDigits(field.value);
  if (typed && isRun(typed)) field.value = digitsText(range(size, typed[0]));
}

/** Put the paper and language menus in a form. Returns a function that shows the last choice. */
export function addPrintFields(form) {
  form.querySelector(".print-fields").append(byId("print-fields").content.cloneNode(true));
  form.elements.language.append(...languageOptions());
  for (const field of [form.elements.paper, form.elements.language]) {
    field.addEventListener("change", () => prefer({ print: printQuery(new FormData(form)) }));
  }
  const paper = LETTER_REGIONS.test(navigator.language) ? "letter" : "a4";
  return () => restore(form, preferences().print ?? { paper });
}

export const printQuery = (fields) => queryOf(fields, ["paper", "language"]);
