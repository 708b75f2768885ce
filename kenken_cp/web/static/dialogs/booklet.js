// Printing new puzzles: a booklet, or worksheets for a class and their answers.

import { learnLevels } from "../remote/levels.js";
import { prefer, preferences } from "../storage/saved.js";
import { byId, onClick, range } from "../ui/dom.js";
import {
  addPrintFields,
  offerLevels,
  operatorChoices,
  printQuery,
  queryOf,
  randomSeed,
} from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const SIZES = range(7, 3);
const AS_PDF = { type: "application/pdf", seconds: 120 };
const COMMON_OPTIONS = ["title", "per_page", "ops", "large_print"];

/** A row of a count, a size and a level. */
function fillRow(row, size, level) {
  const [sizes, levels] = row.querySelectorAll("select");
  sizes.append(...SIZES.map((n) => new Option(`${n}×${n}`, n, false, n === size)));
  offerLevels(levels, size, level);
  sizes.addEventListener("change", () => offerLevels(levels, sizes.value));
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

/** The query is kept, seed and all, so that the answers can be had on the day of the lesson. */
function downloadWorksheets(dialog, fields, common) {
  const query = { ...common, ...queryOf(fields, ["size", "difficulty", "sheets", "digits"]) };

  dialog.download("kenken-worksheets.pdf", "worksheet", { query, ...AS_PDF }, () =>
    prefer({ worksheets: query }),
  );
}

function downloadAnswers(dialog) {
  const { worksheets } = preferences();
  if (!worksheets)
    return dialog.say("Download the worksheets first, and then their answers.", "bad");
  const query = { ...worksheets, answers: true };
  dialog.download("kenken-worksheets-answers.pdf", "worksheet", { query, ...AS_PDF });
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
    if (common.ops) download(dialog, fields, common);
    else dialog.say("Choose at least one operator.", "bad");
  });
  const { form } = dialog;
  const showPrintChoice = addPrintFields(form);
  byId("book-operators").append(...operatorChoices());
  fillRow(byId("worksheet-row"), 4, "easy");
  addSection(4, "easy");
  addSection(6, "medium");
  byId("book-kinds").addEventListener("change", () => showKind(form));
  onClick({
    "add-section": () => addSection(6, "hard"),
    "worksheet-answers": () => downloadAnswers(dialog),
    async booklet() {
      showKind(form);
      showPrintChoice();
      dialog.open();
      await learnLevels();
      for (const row of form.querySelectorAll(".section")) {
        const [sizes, levels] = row.querySelectorAll("select");
        offerLevels(levels, sizes.value);
      }
    },
  });
}
