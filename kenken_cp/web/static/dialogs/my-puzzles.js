// The list of saved games and drafts, and of saved records that cannot be read.

import { planOf, thumbnail } from "../board/lines.js";
import { isFilled } from "../puzzle/puzzle.js";
import { clueLabels, ruleLabels } from "../puzzle/variant.js";
import { drafts, games, isAlsoAGame, savedGameOf, unreadableRecords } from "../storage/saved.js";
import * as store from "../storage/store.js";
import { button, byId, element, saveFile } from "../ui/dom.js";
import { say, sayIn, sayPlural } from "../ui/language.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

/** `gameKey()` is the key of the game on the grid. Returns the function that opens the dialog. */
export function myPuzzlesDialog({ gameKey, onGame, onDraft, onDelete, onRestore }) {
  const dialog = byId("games-dialog");
  /** By key, each deleted entry, with its record's `text`. They can be brought back until a reload. */
  const deleted = new Map();
  let order = [];

  const entriesOf = (records, describe, onOpen) =>
    records.map(({ item, ...origin }) => {
      const open = () => {
        dialog.close();
        onOpen(item);
      };
      return { ...origin, ...describe(item), action: [say("Open"), open] };
    });

  /** An entry is {key, saved, picture, title, facts, action}, and a game's has its `puzzle`. */
  function entries() {
    const saved = games.list();
    const ownDrafts = drafts.list().filter(({ item }) => !isAlsoAGame(item, saved));
    const all = [
      ...entriesOf(saved, describedGame, onGame),
      ...entriesOf(ownDrafts, describedDraft, onDraft),
      ...unreadableRecords().map(unreadableEntry),
    ];
    for (const { key } of all) deleted.delete(key);
    // A deleted game that has been begun again is no longer to be brought back.
    for (const [key, entry] of deleted) if (successorOf(entry)?.isBegun) deleted.delete(key);
    return [...all, ...deleted.values()].sort((one, other) => other.saved - one.saved);
  }

  /** While the dialog is open its rows keep their places, whatever another tab saves. */
  function paint(keyInFocus) {
    const all = entries();
    order = [...new Set([...order, ...all.map(({ key }) => key)])];
    all.sort((one, other) => order.indexOf(one.key) - order.indexOf(other.key));
    const rows = all.map(row);
    byId("games").replaceChildren(...rows);
    rows[all.findIndex(({ key }) => key === keyInFocus)]?.querySelector("button")?.focus();
  }

  function row(entry) {
    const { key, saved, picture = "", title, facts } = entry;
    const when = saved ? WHEN.format(new Date(saved).getTime() || 0) : "";
    const lines = [facts.filter(Boolean).join(" · "), when].map((text) => element("p.aside", text));
    const words = element("div", element("strong", title), ...lines);
    if (store.isUnsaved(key))
      words.append(element("p.aside.danger", say("Only in this tab: storage is full")));
    return element(deleted.has(key) ? "li.deleted" : "li", picture, words, ...controls(entry));
  }

  /** Undo takes the place of Open, so that a second click on Delete falls on nothing. */
  function controls(entry) {
    const { key, action } = entry;
    const remove = () => {
      deleted.set(key, { ...entry, text: store.read(key) });
      store.remove(key);
      onDelete(key);
      paint(key);
    };
    const undo = () => {
      const successor = successorOf(entry);
      const place = successor ? games.keyOf(successor) : key;
      if (!successor?.isBegun) store.write(place, store.read(key) ?? entry.text);
      deleted.delete(key);
      onRestore();
      paint(place);
    };
    if (deleted.has(key))
      return [button(sayIn("deletion", "Undo"), undo), element("span.aside", say("Deleted"))];
    if (key === gameKey()) return [button(...action), element("span.aside", say("In play"))];
    return [button(...action), button(sayIn("deletion", "Delete"), remove, "quiet")];
  }

  for (const shelf of [games, drafts]) shelf.onChange(() => dialog.open && paint());
  return () => {
    order = [];
    paint();
    dialog.showModal();
  };
}

/** The game that a deleted game's puzzle has been given since, if any. */
const successorOf = ({ puzzle }) => puzzle && savedGameOf(puzzle);

const variantOf = (puzzle) => [...ruleLabels(puzzle), ...clueLabels(puzzle)];

function describedGame({ puzzle, entries, isSolved, title, dayTitle, drillTitle }) {
  const filled = entries.flatMap((entry, cell) => (isFilled(entry) ? [cell] : []));
  const count = say("{count} of {all} filled", { count: filled.length, all: entries.length });
  const facts = [isSolved ? say("Solved") : count, ...variantOf(puzzle), dayTitle, drillTitle];
  return { puzzle, picture: thumbnail(planOf(puzzle), filled), title, facts };
}

function describedDraft({ plan, title, parts }) {
  const count = sayPlural("{count} cage", "{count} cages", parts.cages.length);
  return { picture: thumbnail(plan), title, facts: [count, ...variantOf(parts)] };
}

function unreadableEntry({ key, text, isNewer }) {
  return {
    key,
    saved: 0,
    title: isNewer ? say("Saved by a newer release") : say("Damaged"),
    facts: [key],
    action: [say("Download"), () => saveFile(new Blob([text]), "kenken-saved.json")],
  };
}
