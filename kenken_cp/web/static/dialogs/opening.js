// Opening a puzzle: typed, pasted, dropped, chosen or photographed. What the dialog shows is what
// is read: its text or its files, with options that last only until the dialog closes.

import { thumbnail } from "../board/lines.js";
import { read } from "../remote/reading.js";
import { adviceFor } from "../ui/advice.js";
import { button, byId, element, onClick } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { listed } from "../ui/words.js";
import { addRulesField, queryOf } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const FORMATS =
  "text json labels cages clue-grid keen solo sudoku f-puzzles five-blocks region-rows";
const OPTIONS = ["input_format", "letter_is", "digits", "rules"];

/** `onReading({draft, picture})` receives what was read. */
export function listenForPuzzles(onReading) {
  const dialog = new FormDialog("open-dialog", readSource);
  const { form } = dialog;
  const { text } = form.elements;
  const choices = byId("open-choices");
  let files = [];
  /** Whether the box holds the user's own typing, which no paste may wipe. */
  let isTyped = false;
  /** The reading under way: its `query`, the `parts` of sources left, and what has been found. */
  let search;
  form.elements.input_format.append(...FORMATS.split(" ").map((name) => new Option(name)));
  addRulesField(form, say("As it says"));
  // A jigsaw's regions cannot be added by name.
  for (const option of form.querySelectorAll("option[value*=jigsaw]")) option.remove();

  function setFiles(chosen) {
    files = [...chosen];
    text.disabled = text.parentNode.hidden = files.length > 0;
    byId("open-source").hidden = !files.length;
    byId("open-name").textContent = files.map(({ name }) => name).join(", ");
    forgetChoices();
  }

  function forgetChoices() {
    choices.replaceChildren();
    byId("open-more").hidden = true;
  }

  function show() {
    if (!dialog.isOpen) for (const name of OPTIONS) form.elements[name].value = "";
    dialog.open();
  }

  function open(chosen) {
    setFiles(chosen);
    show();
    readSource();
  }

  function readSource() {
    const parts = (files.length ? files : [text.value]).map((source) => ({ source, page: 1 }));
    search = { query: queryOf(new FormData(form), OPTIONS), parts, readings: [], gridless: [] };
    forgetChoices();
    dialog.work(say("Reading…"), readFirstPuzzles, () => {
      const { readings, isCut } = search;
      if (readings.length === 1 && !isCut && !hasMore()) return choose(readings[0]);
      tellOfChoices();
      choices.querySelector("button").focus();
    });
  }

  const hasMore = () => search.parts.some(({ page }) => page);

  /** Each source is read as far as its first puzzles. One that fails does not stop the others. */
  async function readFirstPuzzles(signal) {
    const { parts, readings } = search;
    for (const part of parts) {
      const before = readings.length;
      try {
        while (part.page && !readings.slice(before).some(({ draft }) => draft)) {
          await readPart(part, signal);
        }
      } catch (error) {
        if (!(error instanceof Refusal) || parts.length === 1 || signal.aborted) throw error;
        part.page = null;
        addReading({ error: error.message }, part);
      }
    }
    if (readings.some(({ draft }) => draft)) return;
    forgetChoices();
    throw new Refusal(
      readings[0]?.error ?? say("No grid was found on any page."),
      readings[0]?.advice,
    );
  }

  async function readTheRest(signal) {
    for (const part of search.parts) {
      while (part.page) {
        dialog.report(say("Reading from page {page}…", { page: part.page }), "busy", false);
        await readPart(part, signal);
      }
    }
  }

  async function readPart(part, signal) {
    const wordAdvice = (advice) =>
      adviceFor(form, advice, ` under ${byId("editor-open").textContent}`);
    const found = await read(part, search.query, wordAdvice, signal);
    if (signal.aborted) throw new Refusal(say("The reading was cancelled."));
    part.page = found.nextPage;
    search.isCut ||= found.isCut;
    if (search.parts.length === 1) search.gridless.push(...found.gridless);
    for (const reading of found.readings) addReading(reading, part);
  }

  function addReading(reading, { source }) {
    const number = search.readings.push(reading);
    choices.append(offer(reading, number, search.parts.length > 1 && source.name, choose));
    byId("open-more").hidden = !hasMore();
  }

  function tellOfChoices() {
    const { readings, gridless, isCut } = search;
    const count = readings.filter(({ draft }) => draft).length;
    const pages = listed(gridless.map(String));
    const sentences = [
      isCut || hasMore()
        ? sayPlural(
            "Showing the first puzzle.",
            "Showing the first {count} puzzles. Choose one.",
            count,
          )
        : sayPlural("Found {count} puzzle.", "Found {count} puzzles. Choose one.", count),
      pages &&
        sayPlural(
          "No grid was found on page {pages}.",
          "No grid was found on pages {pages}.",
          gridless.length,
          { pages },
        ),
    ];
    byId("open-more").hidden = !hasMore();
    dialog.report(sentences.filter(Boolean).join(" "), "good");
  }

  function choose(reading) {
    isTyped &&= files.length > 0;
    dialog.close();
    onReading(reading);
  }

  function receive(event, transfer) {
    const pasted = transfer.getData("text/plain");
    const hasText = Boolean(pasted.trim());
    // A spreadsheet copies its cells both as text and as a picture.
    const isText = hasText && (event.type === "paste" || !transfer.files.length);
    if (isText ? isForField(event.target, pasted) : !transfer.files.length) return;
    event.preventDefault();
    if (transfer.files.length) return open(transfer.files);
    if (isTyped && text.value.trim() && dialog.isOpen && !files.length) {
      text.focus();
      return text.setRangeText(pasted, text.selectionStart, text.selectionEnd, "end");
    }
    [text.value, isTyped] = [pasted, false];
    open([]);
  }

  onClick({
    "editor-open": show,
    "open-choose": () => byId("open-file").click(),
    "open-photograph": () => byId("open-camera").click(),
    "open-forget"() {
      if (!isTyped) text.value = "";
      setFiles([]);
      dialog.open();
      text.focus();
    },
    "open-more": () => dialog.work(say("Reading…"), readTheRest, tellOfChoices),
  });
  for (const id of ["open-file", "open-camera"]) {
    byId(id).addEventListener("change", ({ target }) => {
      if (target.files.length) open(target.files);
      target.value = "";
    });
  }
  text.addEventListener("input", () => {
    isTyped = true;
    forgetChoices();
  });
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** A dialog's text field takes any text. One beside the grid takes only a clue, or digits. */
function isForField(target, text) {
  const field = target.closest?.("textarea, input:not([type], [readonly])");
  return (
    field &&
    (field.closest("dialog") ||
      (/^[\d\W]*(x|to|mod|pow|or)?[\d\W]*$/i.test(text) && !text.trim().includes("\n")))
  );
}

function offer({ draft, error, id, page, picture }, number, fileName, choose) {
  if (!draft) return element("li.unread", `${number}. ${fileName ? `${fileName}: ` : ""}${error}`);
  const doubts =
    draft.doubted.length &&
    sayPlural("{count} clue in doubt", "{count} clues in doubt", draft.doubted.length);
  const about = [fileName, page ? say("page {page}", { page }) : id, doubts]
    .filter(Boolean)
    .join(" · ");
  const made = button("", () => choose({ draft, picture }));
  made.append(
    picture
      ? Object.assign(element("img.thumbnail"), { src: picture, alt: "" })
      : thumbnail(draft.plan),
    element("span", `${number}. ${draft.size}×${draft.size}`),
    element("span.aside", about),
  );
  return element("li", made);
}
