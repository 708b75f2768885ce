// Start-up, and the buttons that belong to the page as a whole.

import { connectPrinting } from "./board/printout.js";
import { connectBooklet } from "./dialogs/booklet.js";
import { addCloseButtons } from "./dialogs/form-dialog.js";
import { listenForPuzzles } from "./dialogs/opening.js";
import { shareDialog } from "./dialogs/share.js";
import { areSame } from "./puzzle/link.js";
import { learnLevels } from "./remote/levels.js";
import { isCompact } from "./site/settings.js";
import { unreadableRecords } from "./storage/saved.js";
import { byId, onClick } from "./ui/dom.js";
import { ignoreStraySecondTaps } from "./ui/double-taps.js";
import { language, languageOptions, say, sayPlural, switchLanguage } from "./ui/language.js";
import { notify } from "./ui/notices.js";
import * as views from "./views.js";

const { play, editor, showMyPuzzles } = views;
const isInPlay = (puzzle) => play.game && areSame(play.game.puzzle, puzzle);
const share = shareDialog((puzzle) => {
  if (isInPlay(puzzle)) play.update((game) => game.noteSolutionShown());
});
const keepGame = () => play.update((game) => (game.shared = true));

for (const opener of document.querySelectorAll(".to-guide")) {
  opener.addEventListener("click", () => views.guide.show());
}
for (const menu of document.querySelectorAll(".languages")) {
  menu.append(...languageOptions());
  menu.addEventListener("change", () => {
    try {
      switchLanguage(menu.value);
    } catch {
      menu.value = language;
      menu.closest("dialog")?.close();
      notify(
        "passing",
        say("The language cannot be changed while this browser's storage is full or turned off."),
      );
    }
  });
}
onClick({
  "to-play": () => views.show("play"),
  "to-editor": () => views.show("editor"),
  new: views.chooseNewGame,
  edit: views.editGame,
  "to-list": views.showList,
  "my-puzzles": showMyPuzzles,
  help: () => byId("help-dialog").showModal(),
  share() {
    keepGame();
    share(play.game.puzzle, play.game.progress, play.game.address);
  },
  "editor-share"() {
    const { puzzle } = editor.draft;
    if (!puzzle) return editor.check();
    // A draft gives way to a game of the same puzzle, so that game must not be thrown away.
    if (isInPlay(puzzle)) keepGame();
    share(puzzle);
  },
});
addEventListener("beforeprint", () => play.game && keepGame());
connectPrinting(() => (views.isEditing() ? editor.draft : (play.game ?? {})));
addCloseButtons();
connectBooklet();
if (!isCompact) listenForPuzzles(views.editReading);
document.documentElement.classList.toggle("compact", isCompact);
ignoreStraySecondTaps();
// A page that the Back button thaws has missed what was saved meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const unreadable = unreadableRecords().length;
if (unreadable) {
  const text = sayPlural(
    "{count} saved record could not be read. Nothing was deleted.",
    "{count} saved records could not be read. Nothing was deleted.",
    unreadable,
  );
  notify("unreadable", text, [say("Show"), showMyPuzzles]);
}
views.start();
learnLevels();
