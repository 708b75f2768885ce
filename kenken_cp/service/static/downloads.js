// Taking a puzzle away: as a link, as a file in any format, or a booklet of new ones.

import { request } from "./api.js";
import { FormDialog } from "./dialogs.js";
import { button, byId, element, onClick, range } from "./dom.js";
import { LEVELS } from "./game.js";
import { linkTo } from "./link.js";
import { toRecord } from "./puzzle.js";
import { capitalised, sentence } from "./words.js";

const PICTURES = ["pdf", "svg"];
const EXTENSIONS = { pdf: "pdf", svg: "svg", json: "json", dimacs: "cnf" };
const BOOK_SIZES = range(7, 3);

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function download(dialog, name, route, options) {
  dialog.work(
    `Making ${name}…`,
    (signal) => request(route, { ...options, signal }),
    ({ blob, warnings }) => {
      saveFile(blob, name);
      dialog.say([`Downloaded ${name}.`, ...warnings.map(sentence)].join(" "), "good");
    },
  );
}

/** Returns the function that opens the dialog on a puzzle and, optionally, a player's entries. */
export function shareDialog() {
  let shown;
  const dialog = new FormDialog("share-dialog", (fields) => {
    const { puzzle, entries } = shown;
    const format = fields.get("format");
    const isPicture = PICTURES.includes(format);
    const body = toRecord(puzzle, fields.has("entries") ? entries : undefined);
    const kind = format in EXTENSIONS || format === "text" ? "" : `-${format}`;
    const name = `kenken-${puzzle.size}x${puzzle.size}${kind}.${EXTENSIONS[format] ?? "txt"}`;
    const query = isPicture ? { format } : { to: format };
    download(dialog, name, isPicture ? "render" : "convert", { query, body });
  });
  onClick({ "copy-link": () => copyLink(dialog) });
  return (puzzle, entries) => {
    shown = { puzzle, entries };
    byId("link").value = linkTo(puzzle);
    dialog.form.elements.entries.disabled = !entries?.some(Boolean);
    dialog.open();
  };
}

async function copyLink(dialog) {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    dialog.say("Link copied.", "good");
  } catch {
    // Browsers offer the clipboard only to pages on HTTPS or localhost.
    dialog.say("The link is selected: copy it from there.", "idle");
  }
}

function sectionRow(size, level, count) {
  const menu = (name, options, value) =>
    Object.assign(element("select", ...options), { name, value, ariaLabel: capitalised(name) });
  const number = { type: "number", name: "count", min: 1, value: count, required: true };
  const remove = button(
    "×",
    () => {
      row.remove();
      byId("add-section").focus();
    },
    "quiet.remove",
  );
  remove.ariaLabel = "Remove this section";
  const row = element(
    "div.section",
    Object.assign(element("input"), number, { ariaLabel: "Number of puzzles" }),
    menu(
      "size",
      BOOK_SIZES.map((n) => new Option(`${n}×${n}`, n)),
      size,
    ),
    menu(
      "level",
      [...LEVELS, "any"].map((name) => new Option(capitalised(name), name)),
      level,
    ),
    remove,
  );
  return row;
}

export function connectBooklet() {
  const dialog = new FormDialog("book-dialog", (fields) => {
    const [sizes, levels, counts] = ["size", "level", "count"].map((name) => fields.getAll(name));
    const sections = sizes.map((size, i) => [
      "section",
      `${size}:${levels[i]}:${Number(counts[i])}`,
    ]);
    const options = ["title", "per_page", "paper"].map((name) => [name, fields.get(name).trim()]);
    const seed = ["seed", crypto.getRandomValues(new Uint32Array(1))[0]];
    const query = [...sections, ...options.filter(([, value]) => value), seed];
    download(dialog, "kenken-booklet.pdf", "book", { query });
  });
  byId("sections").append(sectionRow(4, "easy", 4), sectionRow(6, "medium", 4));
  onClick({
    booklet: () => dialog.open(),
    "add-section": () => byId("sections").append(sectionRow(6, "hard", 4)),
  });
}
