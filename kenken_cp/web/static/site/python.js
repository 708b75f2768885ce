// A site's stand-in for the service: Python in a Web Worker, which takes one request at a time.

import { byId } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { Refusal } from "../ui/refusal.js";
import { site } from "./settings.js";

// Python can be stopped only by starting it afresh, which takes longer than most jobs do.
const MS_TO_FINISH = 1000;

let worker = null;
let loading = null;
let queue = Promise.resolve();

/** It gives the worker once that is ready. After a failure, the next call tries again. */
export function loadPython() {
  loading ??= load().finally(() => showProgress(null));
  return loading;
}

async function load() {
  showProgress(0);
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const { error } = await exchange({ folder: new URL(`${site.python}/`, location.href).href });
  if (error) {
    stop();
    throw new Refusal(say("The solver could not be loaded. Check your connection, and reload."));
  }
  // Only now, so that the offline copy takes Python from the browser's cache, and not the network.
  // Browsers refuse this in some private windows and frames, and the site then works online.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

function stop() {
  worker.terminate();
  loading = null;
}

function showProgress(bytes) {
  const share = Math.min(bytes / site.download, 1);
  byId("loading").hidden = bytes === null;
  byId("loading").lastElementChild.value = share;
}

/** The worker's reply, or an `error`. It is stopped if the `signal` aborts and it works on. */
function exchange(message, signal) {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => ("loaded" in data ? showProgress(data.loaded) : resolve(data));
    worker.onerror = () => resolve({ error: "the worker failed" });
    worker.postMessage(message);
    const giveUp = () => setTimeout(resolve, MS_TO_FINISH, { error: "it was cancelled" });
    signal?.addEventListener("abort", giveUp);
  });
}

/** As the service's answer: {status, headers, blob}. */
export function askPython(name, query, body, signal) {
  const answer = queue.then(async () => {
    const bytes = await new Response(body).arrayBuffer();
    await loadPython();
    signal?.throwIfAborted();
    const reply = await exchange({ name, query, bytes }, signal);
    const { error, status, headers, type, content } = reply;
    const blob = new Blob([content], { type });
    if (!error) return { status, headers: new Headers(headers), blob };
    stop();
    loadPython().catch(() => {});
    throw new Refusal(say("The browser could not do this. The kenken-cp program may manage it."));
  });
  queue = answer.catch(() => {});
  return answer;
}
