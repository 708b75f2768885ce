// What the dialogs share: a form whose work the service does, and a line that says how it went.

import { Errand } from "./api.js";
import { byId } from "./dom.js";

export class FormDialog {
  #errand = new Errand();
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
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#errand.cancel());
  }

  open() {
    this.#errand.cancel();
    this.say("", "idle");
    if (this.#dialog.open) return;
    document.querySelector("dialog[open]")?.close();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  say(text, tone) {
    this.#status.textContent = text;
    this.#status.dataset.tone = tone;
  }

  /** Closing the dialog abandons the work. A refusal is shown in it. */
  work(text, ask, onAnswer) {
    this.say(text, "busy");
    this.#errand.run(ask, onAnswer, (reason) => this.say(reason, "bad"));
  }
}

export function connectCloseButtons() {
  for (const close of document.querySelectorAll("dialog .close")) {
    close.addEventListener("click", () => close.closest("dialog").close());
  }
}
