// The puzzles that a site's owner has published, and how far the player has got with each.

import { Game } from "../play/game.js";
import { codeOf, puzzleOf } from "../puzzle/link.js";
import { ruleLabels } from "../puzzle/variant.js";
import { games } from "../storage/saved.js";
import { byId, element } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { capitalised, levelName } from "../ui/words.js";
import { site } from "./settings.js";

/** A listed one counts as shared, so that the page never forgets that it was solved. */
export function packedGame({ code, level }, number) {
  const game = new Game(puzzleOf(code), { level, generated: true });
  return Object.assign(game, site.hasList && { shared: true, number });
}

/** Returns the function that opens the dialog. `onGame` receives a listed puzzle's game. */
export function puzzleListDialog({ current, onGame }) {
  const dialog = byId("list-dialog");
  const status = byId("list-progress");
  let sections;

  function tile(entry, number, saved, isCurrent) {
    const { puzzle, entries, emptyCells, isSolved, isBegun } = saved ?? packedGame(entry);
    const filled = { count: entries.length - emptyCells.length, all: entries.length };
    const progress = isBegun ? say("{count} of {all} filled", filled) : "";
    const made = element(
      "button.plain",
      { ariaCurrent: String(isCurrent) },
      element("strong", String(number)),
      element("span", `${puzzle.size}×${puzzle.size} · ${capitalised(levelName(entry.level))}`),
      element("span.aside", ruleLabels(puzzle).join(" · ")),
      element("span.aside", isSolved ? "✓ " + say("Solved") : progress),
    );
    made.dataset.tone = isSolved ? "good" : isBegun ? "hint" : "idle";
    made.onclick = () => {
      dialog.close();
      onGame(packedGame(entry, number));
    };
    return made;
  }

  function paint() {
    const saved = new Map(games.list().map(({ item }) => [codeOf(item.puzzle), item]));
    const all = sections.flatMap(({ puzzles }) => puzzles);
    const count = all.filter(({ code }) => saved.get(code)?.isSolved).length;
    const inPlay = current() && codeOf(current().puzzle);
    let number = 0;
    const tileOf = (it) => tile(it, ++number, saved.get(it.code), it.code === inPlay);
    const parts = sections.flatMap(({ heading, text, puzzles }) => [
      heading ? element("h3", heading) : "",
      ...(text?.split("\n\n") ?? []).map((paragraph) => element("p", paragraph)),
      element("div.tiles", ...puzzles.map(tileOf)),
    ]);
    status.textContent = say("You have solved {count} of {all}.", { count, all: all.length });
    byId("list").replaceChildren(...parts);
    byId("list").querySelector("[aria-current=true]")?.focus();
  }

  return async () => {
    dialog.showModal();
    sections ??= await fetch(new URL("puzzles.json", import.meta.url))
      .then((response) => response.json())
      .catch(() => null);
    if (sections) paint();
    else status.textContent = say("The list could not be loaded. Reload the page.");
  };
}
