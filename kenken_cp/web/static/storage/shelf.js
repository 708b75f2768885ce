// The saved records of one kind, described in docs/storage.md. Each has a key of its own, so one
// that is damaged, or from a newer release, is passed over and never overwritten.
//
// Any tab may save a record at any time. So an item in hand is only a copy: ask for its `current`
// state before changing it.

import { insist, isWithin } from "../puzzle/puzzle.js";
import * as store from "./store.js";

// Only a record that an earlier release would misread is written in the latest version.
const USUAL_VERSION = 2;
const LATEST_VERSION = 3;

export class Shelf {
  #prefix;
  #revive;
  #upgrade;
  /** For each item, its `key`, and the record's `text` when it was read or saved. */
  #origins = new WeakMap();

  /**
   * `revive` makes an item from its record, or throws; JSON.stringify does the reverse. `upgrade`
   * brings a record of version 1 up to date.
   */
  constructor(kind, revive, upgrade) {
    this.#prefix = `kenken-cp.${kind}.`;
    this.#revive = revive;
    this.#upgrade = upgrade;
  }

  /** The readable records, each as {key, item, saved}, the latest first. */
  list() {
    return this.#readAll()
      .filter(({ item }) => item)
      .sort((one, other) => other.saved - one.saved);
  }

  /** The rest, each as {key, text, isNewer}. */
  unreadable() {
    return this.#readAll().filter(({ item }) => !item);
  }

  latest() {
    return this.list()[0]?.item;
  }

  find(isWanted) {
    return this.list().find(({ item }) => isWanted(item))?.item;
  }

  get(key) {
    return key?.startsWith(this.#prefix) ? this.#read(key).item : undefined;
  }

  /** The key that the item has, or will have when it is saved. */
  keyOf(item) {
    if (!this.#origins.has(item)) {
      const [id] = crypto.getRandomValues(new BigUint64Array(1));
      this.#origins.set(item, { key: this.#prefix + id.toString(36), text: null });
    }
    return this.#origins.get(item).key;
  }

  /** The item itself, unless its record has been saved since from another copy. */
  current(item) {
    const key = this.keyOf(item);
    const text = store.read(key);
    if (text === null || text === this.#origins.get(item).text) return item;
    const newer = this.#read(key).item;
    if (!newer) this.#origins.delete(item);
    return newer ?? item;
  }

  save(item) {
    const key = this.keyOf(item);
    const text = JSON.stringify({
      version: item.hasSudokuRules ? LATEST_VERSION : USUAL_VERSION,
      saved: Date.now(),
      ...(item.toJSON?.() ?? item),
    });
    this.#origins.set(item, { key, text });
    store.write(key, text);
  }

  isUnsaved(item) {
    return store.isUnsaved(this.keyOf(item));
  }

  remove(item) {
    store.remove(this.keyOf(item));
  }

  /** Call `action` when another tab changes a record of this kind. */
  onChange(action) {
    addEventListener(
      "storage",
      ({ key }) => (key ?? this.#prefix).startsWith(this.#prefix) && action(),
    );
  }

  #readAll() {
    const keys = store.storedKeys().filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => this.#read(key));
  }

  #read(key) {
    const text = store.read(key);
    let record;
    try {
      record = JSON.parse(text);
      insist(isWithin(record.version, 1, LATEST_VERSION), "the version");
      insist(Number.isFinite(record.saved), "the time");
      const item = this.#revive(record.version === 1 ? this.#upgrade(record) : record);
      this.#origins.set(item, { key, text });
      return { key, item, saved: record.saved };
    } catch {
      return { key, text, isNewer: record?.version > LATEST_VERSION };
    }
  }
}
