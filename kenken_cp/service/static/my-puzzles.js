// The list of saved games, and of saved records that cannot be read.

import { button, byId, element } from "./dom.js";
import { saveFile } from "./downloads.js";
import { codeOf } from "./link.js";
import { games, unreadableRecords } from "./saved.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function showMyPuzzles(current, onOpen) {
  const dialog = byId("games-dialog");
  const open = (game) => {
    dialog.close();
    onOpen(game);
  };
  const isCurrent = (game) => current && codeOf(game.puzzle) === codeOf(current.puzzle);
  const rows = games.list().map(({ item: game, saved }) => {
    const about = `${progressOf(game)} · ${WHEN.format(new Date(saved).getTime() || 0)}`;
    if (isCurrent(game)) return row(game.title, about, element("span.aside", "On the grid"));
    return row(
      game.title,
      about,
      button("Open", () => open(game)),
      deleteButton(() => games.remove(game)),
    );
  });
  byId("games").replaceChildren(...rows, ...unreadableRecords().map(unreadableRow));
  dialog.showModal();
}

function progressOf({ isSolved, entries }) {
  return isSolved ? "Solved" : `${entries.filter(Boolean).length} of ${entries.length} filled`;
}

function unreadableRow({ key, text, isNewer }) {
  const title = isNewer ? "Saved by a newer release" : "Damaged";
  const keep = button("Download", () => saveFile(new Blob([text]), "kenken-saved.json"));
  return row(
    title,
    key,
    keep,
    deleteButton(() => localStorage.removeItem(key)),
  );
}

function row(title, about, ...controls) {
  return element(
    "li",
    element("div", element("strong", title), element("p.aside", about)),
    ...controls,
  );
}

/** Deleting cannot be undone, so it takes two presses. */
function deleteButton(remove) {
  const made = button(
    "Delete",
    () => {
      if (made.classList.toggle("danger")) {
        made.textContent = "Really delete";
      } else {
        remove();
        made.closest("dialog").querySelector(".close").focus();
        made.closest("li").remove();
      }
    },
    "quiet",
  );
  return made;
}
