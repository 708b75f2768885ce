// Opening a puzzle: typed, pasted, dropped, chosen or photographed. What the dialog shows is what
// is read: its text or its files, with options that last only until the dialog closes.

import { thumbnail } from "../board/lines.js";
import { Source } from "../remote/reading.js";
import { button, byId, element, onClick } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { listed } from "../ui/words.js";
import { addRulesField } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const FORMATS =
  "text json labels cages clue-grid keen solo sudoku f-puzzles five-blocks region-rows";
const OPTIONS = ["input_format", "letter_is", "digits", "rules"];

/** `onChosen({draft, picture})` receives what was read. */
export function listenForPuzzles(onChosen) {
  const dialog = new FormDialog("open-dialog", read);
  const { form } = dialog;
  const { text } = form.elements;
  const choices = byId("open-choices");
  let files = [];
  /** Whether the box holds the user's own typing, which no paste may wipe. */
  let isTyped = false;
  /** Those of the reading under way. */
  let sources, readings;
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
    read();
  }

  const hasMore = () => sources.some(({ page, isCut }) => page || isCut);

  function read() {
    const options = dialog.query(OPTIONS);
    const where = ` under ${byId("editor-open").textContent}`;
    const wordAdvice = (advice) => dialog.wordAdvice(advice, where);
    forgetChoices();
    readings = [];
    sources = (files.length ? files : [text.value]).map((content) => {
      const onReading = (reading) => addChoice(reading, files.length > 1 && content.name);
      return new Source(content, { options, wordAdvice, onReading });
    });
    dialog.work(say("Reading…"), readFirstPuzzles, () => {
      if (readings.length === 1 && !hasMore()) return choose(readings[0]);
      tellOfChoices();
      choices.querySelector("button").focus();
    });
  }

  async function readFirstPuzzles(signal) {
    for (const source of sources) await source.readFirst(signal);
    if (readings.some(({ draft }) => draft)) return;
    forgetChoices();
    throw readings[0]?.refusal ?? new Refusal(say("No grid was found on any page."));
  }

  async function readTheRest(signal) {
    for (const source of sources) {
      while (source.page) {
        dialog.report(say("Reading from page {page}…", { page: source.page }), "busy", false);
        await source.readOn(signal);
      }
    }
  }

  function addChoice(reading, fileName) {
    readings.push(reading);
    choices.append(offer(reading, readings.length, fileName, () => choose(reading)));
  }

  function tellOfChoices() {
    const count = readings.filter(({ draft }) => draft).length;
    const gridless = sources.length === 1 ? sources[0].gridlessPages : [];
    const found = hasMore()
      ? sayPlural(
          "Showing the first puzzle.",
          "Showing the first {count} puzzles. Choose one.",
          count,
        )
      : sayPlural("Found {count} puzzle.", "Found {count} puzzles. Choose one.", count);
    const missed = sayPlural(
      "No grid was found on page {pages}.",
      "No grid was found on pages {pages}.",
      gridless.length,
      { pages: listed(gridless.map(String)) },
    );
    byId("open-more").hidden = !sources.some(({ page }) => page);
    dialog.report(gridless.length ? `${found} ${missed}` : found, "good");
  }

  function choose(reading) {
    isTyped &&= files.length > 0;
    dialog.close();
    onChosen(reading);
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
  if (!field || field.closest("dialog")) return Boolean(field);
  return /^[\d\W]*(x|to|mod|pow|or)?[\d\W]*$/i.test(text) && !text.trim().includes("\n");
}

function offer({ draft, refusal, id, page, picture }, number, fileName, onclick) {
  if (refusal)
    return element("li.unread", `${number}. ${fileName ? `${fileName}: ` : ""}${refusal.message}`);
  const { size, doubted, plan } = draft;
  const doubts = sayPlural("{count} clue in doubt", "{count} clues in doubt", doubted.length);
  const about = [fileName, page ? say("page {page}", { page }) : id, doubted.length && doubts];
  const parts = [
    picture ? element("img.thumbnail", { src: picture, alt: "" }) : thumbnail(plan),
    element("span", `${number}. ${size}×${size}`),
    element("span.aside", about.filter(Boolean).join(" · ")),
  ];
  return element("li", element("button.plain", { type: "button", onclick }, ...parts));
}
