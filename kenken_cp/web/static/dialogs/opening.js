// Opening a puzzle: typed, pasted, dropped, chosen or photographed. What the dialog shows is what
// is read: one source, text or a file, and options that last only until the dialog closes.

import { thumbnail } from "../board/thumbnail.js";
import { read } from "../remote/reading.js";
import { adviceFor } from "../ui/advice.js";
import { button, byId, element, onClick } from "../ui/dom.js";
import { Refusal } from "../ui/refusal.js";
import { counted } from "../ui/words.js";
import { queryOf } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

const OPTIONS = ["input_format", "letter_is", "digits"];

/** `onReading({draft, picture})` receives what was read. */
export function listenForPuzzles(onReading) {
  const dialog = new FormDialog("open-dialog", readSource);
  const { form } = dialog;
  const { text } = form.elements;
  let file = null;

  function setSource(source) {
    file = source instanceof Blob ? source : null;
    text.value = file ? "" : source;
    text.disabled = text.parentNode.hidden = Boolean(file);
    byId("open-source").hidden = !file;
    byId("open-name").textContent = file?.name ?? "";
    byId("open-choices").replaceChildren();
  }

  function show() {
    if (!dialog.isOpen) for (const name of OPTIONS) form.elements[name].value = "";
    dialog.open();
  }

  function open(source) {
    setSource(source);
    show();
    readSource();
  }

  function readSource() {
    const query = queryOf(new FormData(form), OPTIONS);
    const wordAdvice = (advice) => adviceFor(form, advice, " under Paste or open");
    byId("open-choices").replaceChildren();
    const ask = async (signal) => {
      const found = await read(file ?? text.value, query, wordAdvice, signal);
      const [first] = found.readings;
      if (!found.readings.some(({ draft }) => draft)) throw new Refusal(first.error, first.advice);
      return found;
    };
    dialog.work("Reading…", ask, ({ readings, isComplete }) => {
      if (readings.length === 1 && isComplete) return choose(readings[0]);
      const count = counted(readings.length, "puzzle");
      byId("open-choices").replaceChildren(
        ...readings.map((reading, index) => offer(reading, index + 1, choose)),
      );
      dialog.say(
        `${isComplete ? `Found ${count}` : `Showing the first ${count}`}. Choose one.`,
        "good",
      );
      byId("open-choices").querySelector("button").focus();
    });
  }

  function choose(reading) {
    dialog.close();
    onReading(reading);
  }

  function receive(event, transfer) {
    const [dropped] = transfer.files;
    const pasted = transfer.getData("text/plain");
    if (!dropped && (!pasted.trim() || isForField(event.target, pasted))) return;
    event.preventDefault();
    open(dropped ?? pasted);
  }

  onClick({
    "editor-open": show,
    "open-choose": () => byId("open-file").click(),
    "open-photograph": () => byId("open-camera").click(),
    "open-forget"() {
      setSource("");
      dialog.open();
      text.focus();
    },
  });
  for (const id of ["open-file", "open-camera"]) {
    byId(id).addEventListener("change", ({ target }) => {
      if (target.files.length) open(target.files[0]);
      target.value = "";
    });
  }
  text.addEventListener("input", () => byId("open-choices").replaceChildren());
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

function offer({ draft, error, id, page, picture }, number, choose) {
  if (!draft) return element("li.unread", `${number}. ${error}`);
  const doubts = draft.doubted.length && `${counted(draft.doubted.length, "clue")} in doubt`;
  const about = [page ? `page ${page}` : id, doubts].filter(Boolean).join(" · ");
  const made = button("", () => choose({ draft, picture }));
  made.append(
    picture ? Object.assign(element("img.thumbnail"), { src: picture, alt: "" }) : thumbnail(draft),
    element("span", `${number}. ${draft.size}×${draft.size}`),
    element("span.aside", about),
  );
  return element("li", made);
}
