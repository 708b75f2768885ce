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
  /** By key, each deleted entry and its record's text. They can be brought back until a reload. */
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
    for (const [key, { entry }] of deleted) if (successorOf(entry)?.isBegun) deleted.delete(key);
    return [...all, ...[...deleted.values()].map(({ entry }) => entry)].sort(
      (one, other) => other.saved - one.saved,
    );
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
    const note = store.isUnsaved(key)
      ? element("p.aside.danger", say("Only in this tab: storage is full"))
      : "";
    const words = element("div", element("strong", title), ...lines, note);
    return element(deleted.has(key) ? "li.deleted" : "li", picture, words, ...controls(entry));
  }

  /** Undo takes the place of Open, so that a second click on Delete falls on nothing. */
  function controls(entry) {
    const { key, action } = entry;
    const remove = () => {
      deleted.set(key, { entry, text: store.read(key) });
      store.remove(key);
      onDelete(key);
      paint(key);
    };
    const undo = () => {
      const successor = successorOf(entry);
      const place = successor ? games.keyOf(successor) : key;
      if (!successor?.isBegun) store.write(place, store.read(key) ?? deleted.get(key).text);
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

function describedGame(game) {
  const { puzzle, entries } = game;
  const filled = entries.flatMap((entry, cell) => (isFilled(entry) ? [cell] : []));
  const facts = [
    game.isSolved
      ? say("Solved")
      : say("{count} of {all} filled", { count: filled.length, all: entries.length }),
    ...variantOf(puzzle),
    game.dayTitle,
    game.drillTitle,
  ];
  return { puzzle, picture: thumbnail(planOf(puzzle), filled), title: game.title, facts };
}

function describedDraft(draft) {
  return {
    picture: thumbnail(draft.plan),
    title: draft.title,
    facts: [
      sayPlural("{count} cage", "{count} cages", draft.cages.length),
      ...variantOf(draft.parts),
    ],
  };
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
