// Printing new puzzles: a booklet, or worksheets for a class and their answers.

import { parseDigits } from "../puzzle/digits.js";
import { randomSeed } from "../remote/api.js";
import { learnLevels } from "../remote/levels.js";
import { preferences } from "../storage/saved.js";
import { byId, onClick, range } from "../ui/dom.js";
import { say } from "../ui/language.js";
import {
  addOperatorKeys,
  addRulesField,
  lacksOperators,
  levelOptions,
  suitDigits,
  suitRules,
} from "./fields.js";
import { FormDialog } from "./form-dialog.js";
import { PRINT_OPTIONS, addPrintFields } from "./print-fields.js";

const SIZES = range(7, 3);
const AS_PDF = { type: "application/pdf", seconds: 120 };
const COMMON_OPTIONS = ["title", "per_page", "ops", "rules", "large_print", ...PRINT_OPTIONS];
const WORKSHEET_OPTIONS = ["size", "difficulty", "sheets", "digits", "max_target"];

const dialog = new FormDialog("book-dialog", download);
const { form } = dialog;

function download(data) {
  const common = { ...dialog.query(COMMON_OPTIONS), seed: randomSeed() };
  if (lacksOperators(common)) dialog.report(say("Choose at least one operator."), "bad");
  else if (data.get("kind") === "book") downloadBook(data, common);
  else downloadWorksheets({ ...common, ...dialog.query(WORKSHEET_OPTIONS) });
}

function downloadBook(data, common) {
  const [sizes, levels, counts] = ["size", "level", "count"].map((name) => data.getAll(name));
  const sections = sizes.map((size, i) => ["section", `${size}:${levels[i]}:${Number(counts[i])}`]);
  // It is printed at home, where a bound book's blank pages would only waste paper.
  const options = { ...common, ...dialog.query(["author"]), bound: false };
  const query = [...sections, ...Object.entries(options)];
  dialog.download("kenken-booklet.pdf", "book", { query, ...AS_PDF });
}

/** The key comes in the same file, so it can never be that of another set. */
function downloadWorksheets(options, caution) {
  const query = { ...options, with_key: true };
  dialog.download("kenken-worksheets.pdf", "worksheet", { query, ...AS_PDF }, caution);
}

/**
 * Release 0.2.0 gave sheets without their key, and kept the query of the last set. The sheets come
 * again too, because some seeds now give other ones.
 */
function downloadOldSet() {
  const caution = () => say("Check that these sheets match yours before you use the key.");
  downloadWorksheets(preferences().worksheets, caution);
}

/** A row has a count, and menus of sizes and of levels. */
const menusIn = (row) => row.querySelectorAll("select");

function fillRow(row, size, level) {
  const [sizes, levels] = menusIn(row);
  sizes.append(...SIZES.map((n) => new Option(`${n}×${n}`, n, false, n === size)));
  levels.append(...levelOptions(level));
  return sizes;
}

function addSection(size, level) {
  const row = byId("section-row").content.firstElementChild.cloneNode(true);
  fillRow(row, size, level);
  row.querySelector(".remove").onclick = () => {
    row.remove();
    byId("add-section").focus();
  };
  byId("sections").append(row);
  suitChoices();
}

function suitChoices() {
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.hidden = part.disabled = part.dataset.kind !== form.elements.kind.value;
  }
  suitRules(form, [...form.querySelectorAll(".section")].map(menusIn));
}

/** A worksheet's size and its digits follow each other. */
function connectDigits(sizes, digits) {
  sizes.onchange = () => suitDigits(digits, Number(sizes.value));
  digits.oninput = () => {
    const size = parseDigits(digits.value)?.length;
    if (SIZES.includes(size)) sizes.value = size;
    suitChoices();
  };
}

export function connectBooklet() {
  const showPrintChoice = addPrintFields(dialog);
  addRulesField(form);
  addOperatorKeys(form);
  connectDigits(fillRow(byId("worksheet-row"), 4, "easy"), form.elements.digits);
  addSection(4, "easy");
  addSection(6, "medium");
  form.onchange = suitChoices;
  onClick({
    "add-section": () => addSection(6, "hard"),
    "worksheet-answers": downloadOldSet,
    booklet() {
      showPrintChoice();
      byId("worksheet-answers").hidden = !preferences().worksheets;
      dialog.open();
      learnLevels().then(suitChoices);
    },
  });
}
