// What the dialogs share: a form whose work the service does, and a line that says how it went.
// Each field is named as the service's parameter is.

import { request } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { button, byId, saveFile } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { sentence } from "../ui/words.js";

export class FormDialog {
  #request = new LatestRequest();
  #dialog;
  #status;

  constructor(id, onSubmit) {
    this.#dialog = byId(id);
    this.#status = this.#dialog.querySelector(".status");
    this.form = this.#dialog.querySelector("form");
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit(new FormData(this.form, event.submitter));
    });
    // The close event comes a moment late, by when the dialog may have been opened for new work.
    this.#dialog.addEventListener("close", () => this.isOpen || this.#request.cancel());
  }

  get isOpen() {
    return this.#dialog.open;
  }

  open() {
    this.#request.cancel();
    this.report("", "idle");
    if (this.isOpen) return;
    document.querySelector("dialog[open]")?.close();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  /** The named fields that are not blank. */
  query(names) {
    const data = new FormData(this.form);
    const valueOf = (name) => data.getAll(name).join("").trim();
    return Object.fromEntries(names.filter(valueOf).map((name) => [name, valueOf(name)]));
  }

  /** Set the fields to a query that they once gave. */
  restore(query) {
    for (const field of this.form.querySelectorAll("input, select")) {
      const value = query[field.name]?.toString();
      if (value === undefined) continue;
      if (field.type === "radio") field.checked ||= value === field.value;
      else if (field.type === "checkbox") field.checked = value.includes(field.value);
      else if (!field.options || [...field].some((it) => it.value === value)) field.value = value;
    }
  }

  /**
   * The service's advice, each {aim, option, value}, as English sentences that name our fields by
   * their labels. `where` tells how to reach the dialog, if it is not on screen.
   */
  wordAdvice(advice, where = "") {
    return advice.flatMap(({ aim, option, value }) => {
      const field = this.form.querySelector(`[name="${CSS.escape(option)}"]:enabled`);
      const label =
        field?.closest("label:not(.choice)") ?? field?.closest("fieldset")?.firstElementChild;
      if (!label) return [];
      const name = [...label.childNodes].find((node) => node instanceof Text)?.data.trim();
      const choice = [...(field.options ?? [])].find((it) => it.value === value)?.text ?? value;
      const how = typeof choice === "string" ? `set “${name}” to “${choice}”` : `change “${name}”`;
      return [`To ${aim}, ${how}${where}.`];
    });
  }

  report(text, tone, scrolls = true) {
    this.#status.textContent = text;
    this.#status.dataset.tone = tone;
    if (text && scrolls) this.#status.scrollIntoView({ block: "nearest" });
  }

  /** Closing the dialog abandons the work. A refusal is shown in it. */
  work(text, ask, onAnswer) {
    this.report(text, "busy");
    this.#request.run(ask, onAnswer, ({ message, advice }) => {
      this.report([message, ...this.wordAdvice(advice)].join(" "), "bad");
    });
  }

  /** The same for work that ends the dialog's job. The dialog is open for as long as it takes. */
  workThenClose(text, ask, onAnswer) {
    this.open();
    this.work(text, ask, (answer) => {
      this.close();
      onAnswer(answer);
    });
  }

  /** Save the answer of a route as a file. `caution(signal)` may add a warning of the page's. */
  download(name, route, options, caution = () => null) {
    this.work(
      say("Making {name}…", { name }),
      async (signal) => [await request(route, { ...options, signal }), await caution(signal)],
      ([{ blob, warnings }, own]) => {
        const said = [say("Downloaded {name}.", { name }), ...warnings.map(sentence), own];
        saveFile(blob, name);
        this.report(said.filter(Boolean).join(" "), own ? "hint" : "good");
      },
    );
  }
}

/** A form comes before its button, so that its first field takes the focus. */
export function addCloseButtons() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const close = button("×", () => dialog.close(), "quiet.close", say("Close"));
    (dialog.querySelector("form") ?? dialog.firstElementChild).after(close);
  }
}
