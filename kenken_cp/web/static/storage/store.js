// Text under keys, in localStorage. What the browser will not take is held in this tab instead, and
// offered again after each later change, so that a full storage loses nothing while the tab lives.

import { say } from "../ui/language.js";
import { dismiss, notify } from "../ui/notices.js";

const unsaved = new Map();

/** Where the browser forbids storage, even naming localStorage throws. */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const storedKeys = () => [
  ...new Set([...attempt(() => Object.keys(localStorage), []), ...unsaved.keys()]),
];

export const read = (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(key), null);

export const isUnsaved = (key) => unsaved.has(key);

export function write(key, text) {
  const wasTold = unsaved.has(key);
  unsaved.set(key, text);
  flush();
  if (!unsaved.has(key) || wasTold) return;
  notify(
    "storage",
    say("This browser's storage is full or turned off: a reload will lose your work."),
  );
}

export function remove(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(key));
  flush();
}

function flush() {
  for (const [key, text] of unsaved) {
    attempt(() => {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    });
  }
  if (!unsaved.size) dismiss("storage");
}

addEventListener("beforeunload", (event) => {
  flush();
  if (unsaved.size) event.preventDefault();
});
