// Requests to the service. Paths are relative, so the page works behind a path prefix.

import { sentence } from "./words.js";

const BUSY = 503;
const LONGEST_PAUSE_SECONDS = 5;

/** Something could not be done, and the message tells the player why. */
export class Refusal extends Error {}

/** A body is text, bytes, or a puzzle's record; without one, the request is a GET. */
export async function request(name, { query = {}, body, signal } = {}) {
  const url = `v1/${name}?${new URLSearchParams(query)}`;
  const sent = body?.cages ? JSON.stringify(body) : body;
  const options = { method: sent === undefined ? "GET" : "POST", body: sent, signal };
  let answer = await exchange(url, options);
  if (answer.status === BUSY) {
    const seconds = Math.min(Number(answer.headers.get("Retry-After")) || 1, LONGEST_PAUSE_SECONDS);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    answer = await exchange(url, options);
  }
  if (answer.status >= 400) throw new Refusal(await reasonFor(answer));
  return { blob: answer.blob, warnings: JSON.parse(answer.headers.get("KenKen-Warnings") ?? "[]") };
}

export async function requestJson(name, options) {
  const { blob, warnings } = await request(name, options);
  const record = await jsonIn(blob);
  if (!record) throw new Refusal("The service's answer could not be read.");
  return { warnings, ...record };
}

async function exchange(url, options) {
  try {
    const response = await fetch(url, options);
    return { status: response.status, headers: response.headers, blob: await response.blob() };
  } catch {
    throw new Refusal("The service cannot be reached. Try again in a moment.");
  }
}

// A proxy in front of the service may answer with a page of its own.
const jsonIn = (blob) => new Response(blob).json().catch(() => null);

async function reasonFor({ status, blob }) {
  const detail = (await jsonIn(blob))?.detail;
  // A reading error begins with the name of its file, which for a request's body is `<text>`.
  return typeof detail === "string"
    ? sentence(detail.replace(/^<text>: /, ""))
    : `The service answered with error ${status}.`;
}

/** One request at a time. A cancelled or overtaken one is hung up on, and calls nobody back. */
export class Errand {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  async run(ask, onAnswer, onRefusal) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      const answer = await ask(signal);
      if (!signal.aborted) onAnswer(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!signal.aborted) onRefusal(error.message);
    }
  }
}
