// What the page keeps in localStorage, described in docs/page.md. Each record has a key of its own,
// so one that is damaged, or from a newer release, is passed over and never overwritten.

import { insist } from "./puzzle.js";
import { notify } from "./notices.js";

const VERSION = 1;

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return []; // The browser forbids storage; the first save says so.
  }
}

export class Shelf {
  #prefix;
  #revive;
  #keys = new WeakMap();

  /** `revive` makes an item from its record, or throws. JSON.stringify does the reverse. */
  constructor(kind, revive) {
    this.#prefix = `kenken-cp.${kind}.`;
    this.#revive = revive;
  }

  /** The readable items, each with when it was `saved`, the latest first. */
  list() {
    return this.#readAll()
      .filter(({ item }) => item)
      .sort((one, other) => other.saved - one.saved);
  }

  latest() {
    return this.list()[0]?.item;
  }

  /** The rest, each as {key, text, isNewer}. */
  unreadable() {
    return this.#readAll().filter(({ item }) => !item);
  }

  save(item) {
    const key = this.#keys.get(item) ?? this.#newKey();
    this.#keys.set(item, key);
    const record = { version: VERSION, saved: Date.now(), ...(item.toJSON?.() ?? item) };
    try {
      localStorage.setItem(key, JSON.stringify(record));
    } catch {
      notify(
        "storage",
        "This browser's storage is full or turned off: a reload will lose your work.",
      );
    }
  }

  remove(item) {
    if (storedKeys().includes(this.#keys.get(item))) localStorage.removeItem(this.#keys.get(item));
  }

  /** When another tab saves the item that `current()` gives, hand its newer state to `adopt`. */
  watch(current, adopt) {
    addEventListener("storage", ({ key, newValue }) => {
      if (newValue === null || key !== this.#keys.get(current())) return;
      const { item } = this.#read(key);
      if (item) adopt(item);
      else this.#keys.delete(current());
    });
  }

  #newKey() {
    return this.#prefix + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  }

  #readAll() {
    return storedKeys()
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => this.#read(key));
  }

  #read(key) {
    const text = localStorage.getItem(key);
    let record;
    try {
      record = JSON.parse(text);
      insist(record.version === VERSION && Number.isFinite(record.saved), "the record");
      const item = this.#revive(record);
      this.#keys.set(item, key);
      return { item, saved: record.saved };
    } catch {
      return { key, text, isNewer: record?.version > VERSION };
    }
  }
}
