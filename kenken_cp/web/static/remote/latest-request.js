import { Refusal } from "../ui/refusal.js";

/** One request at a time. A cancelled or overtaken one is hung up on, and calls nobody back. */
export class LatestRequest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  /** `ask(signal)` makes the request. */
  async run(ask, onAnswer, onRefusal = () => {}) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      const answer = await ask(signal);
      if (!signal.aborted) onAnswer(answer);
    } catch (error) {
      if (error === signal.reason) return;
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) onRefusal(error);
    }
  }
}
