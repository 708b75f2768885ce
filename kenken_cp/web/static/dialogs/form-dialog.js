// What the dialogs share: a form whose work the service does, and a line that says how it went.

import { request } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { adviceFor } from "../ui/advice.js";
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

  report(text, tone, scrolls = true) {
    this.#status.textContent = text;
    this.#status.dataset.tone = tone;
    if (text && scrolls) this.#status.scrollIntoView({ block: "nearest" });
  }

  /** Closing the dialog abandons the work. A refusal is shown in it. */
  work(text, ask, onAnswer) {
    this.report(text, "busy");
    this.#request.run(ask, onAnswer, ({ message, advice }) => {
      this.report([message, ...adviceFor(this.form, advice)].join(" "), "bad");
    });
  }

  /** Save the answer of a route as a file. `caution(signal)` may add a warning of the page's. */
  download(name, route, options, caution = () => null) {
    this.work(
      say("Making {name}…", { name }),
      async (signal) => [await request(route, { ...options, signal }), await caution(signal)],
      ([{ blob, warnings }, own]) => {
        const sentences = [...warnings, own].filter(Boolean).map(sentence);
        saveFile(blob, name);
        this.report(
          [say("Downloaded {name}.", { name }), ...sentences].join(" "),
          own ? "hint" : "good",
        );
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
