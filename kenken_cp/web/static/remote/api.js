// Requests to the service, or on a static site to its stand-in. Paths are relative, so the page
// works behind a path prefix.

import { askPython } from "../site/python.js";
import { site } from "../site/settings.js";
import { language, say } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { sentence } from "../ui/words.js";

export const JSON_TYPE = "application/json";
// The requests whose answers have sentences for the player.
const WORDED = ["check", "explain", "hint", "techniques"];
const BUSY = 503;
const TOO_LARGE = 413;
const LONGEST_PAUSE_SECONDS = 5;
// The service is given this long, and is taken to have hung when it runs well over.
const USUAL_SECONDS = 25;
const GRACE_SECONDS = 10;
const NOT_THE_SERVICE = say(
  "Something other than the service answered, perhaps a sign-in page. Reload and retry.",
);

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const jsonIn = (blob) => new Response(blob).json().catch(() => null);

/**
 * A body is text, bytes, or a puzzle's record; without one, the request is a GET. An answer that is
 * not of the media `type` is refused, since a proxy may send a page of its own in its place.
 */
export async function request(name, { query = {}, body, type, signal, seconds = USUAL_SECONDS }) {
  const parameters = new URLSearchParams(query);
  parameters.set("timeout", seconds);
  parameters.set("plain", true);
  if (WORDED.includes(name)) parameters.set("language", language);
  // In `ops` the service reads + as the operator, so a space must not be written as one.
  const search = parameters.toString().replaceAll("+", "%20");
  const sent = body?.cages ? JSON.stringify(body) : body;
  const send = site ? askPython : askService;
  const ask = () =>
    send(name, search, sent, signal, seconds).finally(() => signal?.throwIfAborted());
  let answer = await ask();
  if (answer.status === BUSY) {
    await pause(Math.min(Number(answer.headers.get("Retry-After")) || 1, LONGEST_PAUSE_SECONDS));
    answer = await ask();
  }
  if (answer.status >= 400) throw await refusalIn(answer);
  if (!answer.blob.type.startsWith(type)) throw new Refusal(NOT_THE_SERVICE);
  return { blob: answer.blob, warnings: JSON.parse(answer.headers.get("KenKen-Warnings") ?? "[]") };
}

export async function requestJson(name, options) {
  const { blob, warnings } = await request(name, { ...options, type: JSON_TYPE });
  const record = await jsonIn(blob);
  if (!record) throw new Refusal(NOT_THE_SERVICE);
  return { warnings, ...record };
}

async function askService(name, search, body, signal, seconds) {
  const method = body === undefined ? "GET" : "POST";
  const answer = fetch(`v1/${name}?${search}`, { method, body, signal })
    .then(async (it) => ({ status: it.status, headers: it.headers, blob: await it.blob() }))
    .catch(() => {
      throw new Refusal(say("The service cannot be reached. Try again in a moment."));
    });
  const answerInTime = await Promise.race([answer, pause(seconds + GRACE_SECONDS)]);
  if (answerInTime) return answerInTime;
  throw new Refusal(say("The service did not answer in time. Try again in a moment."));
}

async function refusalIn({ status, blob }) {
  const { detail, advice } = (await jsonIn(blob)) ?? {};
  if (typeof detail === "string") return new Refusal(sentence(detail), advice);
  if (status === TOO_LARGE) return new Refusal(say("That is too large for this server to take."));
  return new Refusal(say("The service answered with error {status}.", { status }));
}
