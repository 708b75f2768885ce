// Printing new puzzles: a booklet, or worksheets for a class and their answers.

import { parseDigits } from "../puzzle/digits.js";
import { learnLevels } from "../remote/levels.js";
import { preferences } from "../storage/saved.js";
import { byId, onClick, range } from "../ui/dom.js";
import { say } from "../ui/language.js";
import {
  addPrintFields,
  addRulesField,
  nearestSize,
  offerLevels,
  operatorChoices,
  printQuery,
  queryOf,
  randomSeed,
  suitDigits,
  suitOperators,
  suitsRules,
} from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const SIZES = range(7, 3);
const AS_PDF = { type: "application/pdf", seconds: 120 };
const COMMON_OPTIONS = ["title", "per_page", "ops", "rules", "large_print"];

/** A row of a count, a size and a level. */
function fillRow(row, size, level) {
  const [sizes, levels] = row.querySelectorAll("select");
  sizes.append(...SIZES.map((n) => new Option(`${n}×${n}`, n, false, n === size)));
  offerLevels(levels, size, level);
}

/** Offer what exists with the chosen rules, and at each row's size. */
function suitChoices(form) {
  const rules = form.elements.rules.value;
  suitOperators(form);
  for (const row of form.querySelectorAll(".section")) {
    const [sizes, levels] = row.querySelectorAll("select");
    sizes.value = nearestSize(SIZES, Number(sizes.value), rules);
    for (const option of sizes) option.disabled = !suitsRules(Number(option.value), rules);
    offerLevels(levels, sizes.value);
  }
}

/** A worksheet's size and its digits follow each other. */
function connectDigits(form) {
  const sizes = byId("worksheet-row").querySelector("select");
  const { digits } = form.elements;
  sizes.addEventListener("change", () => suitDigits(digits, Number(sizes.value)));
  digits.addEventListener("input", () => {
    const size = parseDigits(digits.value)?.length;
    if (!SIZES.includes(size)) return;
    sizes.value = size;
    suitChoices(form);
  });
}

function addSection(size, level) {
  const row = byId("section-row").content.firstElementChild.cloneNode(true);
  fillRow(row, size, level);
  row.querySelector(".remove").addEventListener("click", () => {
    row.remove();
    byId("add-section").focus();
  });
  byId("sections").append(row);
}

function downloadBook(dialog, fields, common) {
  const [sizes, levels, counts] = ["size", "level", "count"].map((name) => fields.getAll(name));
  const sections = sizes.map((size, i) => ["section", `${size}:${levels[i]}:${Number(counts[i])}`]);
  // It is printed at home, where a bound book's blank pages would only waste paper.
  const options = { ...common, ...queryOf(fields, ["author"]), bound: false };
  const query = [...sections, ...Object.entries(options)];
  dialog.download("kenken-booklet.pdf", "book", { query, ...AS_PDF });
}

/** The key comes in the same file, so it can never be that of another set. */
function downloadWorksheets(dialog, fields, common) {
  const own = queryOf(fields, ["size", "difficulty", "sheets", "digits", "max_target"]);
  const query = { ...common, ...own, with_key: true };
  dialog.download("kenken-worksheets.pdf", "worksheet", { query, ...AS_PDF });
}

/**
 * Release 0.2.0 gave sheets without their key, and kept the query of the last set. The sheets come
 * again too, because some seeds now give other ones.
 */
function downloadOldSet(dialog) {
  const query = { ...preferences().worksheets, with_key: true };
  const caution = () => say("Check that these sheets match yours before you use the key.");
  dialog.download("kenken-worksheets.pdf", "worksheet", { query, ...AS_PDF }, caution);
}

function showKind(form) {
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.hidden = part.disabled = part.dataset.kind !== form.elements.kind.value;
  }
}

export function connectBooklet() {
  const dialog = new FormDialog("book-dialog", (fields) => {
    const common = {
      ...queryOf(fields, COMMON_OPTIONS),
      ...printQuery(fields),
      seed: randomSeed(),
    };
    const download = fields.get("kind") === "book" ? downloadBook : downloadWorksheets;
    if (common.ops || common.rules?.includes("killer")) download(dialog, fields, common);
    else dialog.report(say("Choose at least one operator."), "bad");
  });
  const { form } = dialog;
  const showPrintChoice = addPrintFields(form);
  byId("book-operators").append(...operatorChoices());
  fillRow(byId("worksheet-row"), 4, "easy");
  addSection(4, "easy");
  addSection(6, "medium");
  addRulesField(form);
  connectDigits(form);
  byId("book-kinds").addEventListener("change", () => showKind(form));
  form.addEventListener("change", () => suitChoices(form));
  onClick({
    "add-section"() {
      addSection(6, "hard");
      suitChoices(form);
    },
    "worksheet-answers": () => downloadOldSet(dialog),
    async booklet() {
      showKind(form);
      showPrintChoice();
      byId("worksheet-answers").hidden = !preferences().worksheets;
      dialog.open();
      await learnLevels();
      suitChoices(form);
    },
  });
}
