// Which view shows, and which game and draft they hold. The address always says what is on screen:
// `#enter`, a day's address or the game's link. So a reload brings each tab back to its own work.

import { guideDialog } from "./dialogs/guide.js";
import { myPuzzlesDialog } from "./dialogs/my-puzzles.js";
import { newGameDialog } from "./dialogs/new-game.js";
import { Draft, areAlike, typedPuzzle } from "./editor/draft.js";
import { Editor } from "./editor/editor.js";
import { forgetPictures, keepPicture } from "./editor/source-picture.js";
import { Game } from "./play/game.js";
import { Play } from "./play/play.js";
import { areSame, codeIn, codeOf, puzzleOf } from "./puzzle/link.js";
import { hasProgress } from "./puzzle/puzzle.js";
import { FIRST_CHOICE, dailyIn, gameOfTheDay, generatedGame } from "./remote/generating.js";
import { LatestRequest } from "./remote/latest-request.js";
import { packedGame, puzzleListDialog } from "./site/puzzle-list.js";
import { isCompact, site } from "./site/settings.js";
import { drafts, forgetOldSolvedGames, games, isAlsoAGame, savedGameOf } from "./storage/saved.js";
import * as store from "./storage/store.js";
import { byId } from "./ui/dom.js";
import { say } from "./ui/language.js";
import { dismiss, notify, showNoticesIn } from "./ui/notices.js";
import { Refusal } from "./ui/refusal.js";

const firstGame = new LatestRequest();

export const chooseNewGame = newGameDialog(beginOrResume);
export const showList = puzzleListDialog({ current: () => play.game, onGame: beginOrResume });
export const guide = guideDialog(beginDrill);
export const play = new Play({
  onNew: site?.hasList ? showList : chooseNewGame,
  onEdit: editGame,
  onGuide: guide.show,
  onDrill: guide.drill,
});
export const editor = new Editor({ onPlay: playPuzzle, onNew: newDraft });

export const isEditing = () => !byId("editor").hidden;

export const showMyPuzzles = myPuzzlesDialog({
  gameKey: () => play.game && games.keyOf(play.game),
  onGame: begin,
  onDraft: edit,
  onRestore: () => play.game && play.update(),
  onDelete(key) {
    if (key !== drafts.keyOf(editor.draft)) return;
    editor.open(new Draft());
    rememberDraft();
  },
});

export function start() {
  const latest = games.latest();
  if (latest) play.open(latest);
  editor.open(drafts.get(history.state?.draft) ?? drafts.latest() ?? new Draft());
  followAddress();
  addEventListener("hashchange", () => {
    // What a dialog shows belongs to the puzzle that is being left.
    document.querySelector("dialog[open]")?.close();
    followAddress();
  });
  forgetPictures((key) => store.read(key) !== null);
}

export function show(view) {
  reveal(view);
  const { game } = play;
  const fragment = view === "editor" ? "#enter" : game && `#${game.address ?? codeOf(game.puzzle)}`;
  byId("whole-page").href = location.pathname + (fragment ?? "");
  rememberDraft(fragment ?? location.pathname + location.search);
  if (view === "play" && !play.game) makeFirstGame();
}

/** The tab's history says which draft is its own, since every draft has the same address. */
function rememberDraft(address) {
  history.replaceState({ draft: drafts.keyOf(editor.draft) }, "", address);
}

function reveal(view) {
  for (const name of ["play", "editor"]) {
    byId(name).hidden = name !== view;
    byId(`to-${name}`).ariaCurrent = String(name === view);
  }
  dismiss("passing");
  showNoticesIn(byId(view));
}

function followAddress() {
  const code = codeIn(location.hash);
  if (code === "enter") {
    show("editor");
    if (editor.draft.puzzle) editor.check();
  } else if (code) openLink(code);
  else show("play");
}

function openLink(code) {
  try {
    const daily = dailyIn(code);
    if (daily) openDaily(daily);
    else playPuzzle(puzzleOf(code));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuseLink(error);
  }
}

function refuseLink({ message }) {
  if (play.game) {
    show("play");
    notify("passing", [message, say("This is your last game instead.")].join(" "));
  } else {
    // A new puzzle in its place could be taken for the one that was sent.
    firstGame.cancel();
    reveal("play");
    const actions = [[say("Choose a new puzzle"), chooseNewGame]];
    play.showWithoutGame({ tone: "bad", title: say("No puzzle"), body: [message], actions });
  }
}

function openDaily(daily) {
  const saved = games.find(({ address }) => address === daily.address);
  if (saved) return begin(saved);
  const title = say("Making the puzzle of the day…");
  reveal("play");
  if (play.game) notify("passing", title, [say("Cancel"), () => begin(play.game)]);
  play.showWithoutGame({ tone: "busy", title });
  firstGame.run((signal) => gameOfTheDay(daily, signal), beginOrResume, refuseLink);
}

function makeFirstGame() {
  if (site) return begin(packedGame(site.first, 1));
  play.showWithoutGame({ tone: "busy", title: say("Making a puzzle…") });
  firstGame.run(
    (signal) => generatedGame(FIRST_CHOICE, signal),
    (game) => {
      play.open(game);
      if (!isEditing()) show("play");
    },
    ({ message }) => {
      const actions = [[say("Try again"), makeFirstGame]];
      play.showWithoutGame({ tone: "bad", title: say("No puzzle yet"), body: [message], actions });
    },
  );
}

/** Put a game on the grid. The one that it replaces stays saved, unless nothing would be lost. */
function begin(game) {
  const previous = play.game;
  firstGame.cancel();
  play.open(game);
  show("play");
  // A frame that took the focus would make the page around it scroll.
  if (!isCompact || document.hasFocus()) play.board.focus();
  if (!previous || areSame(previous.puzzle, game.puzzle)) return;
  const left = games.current(previous);
  if (left.isDisposable) games.remove(left);
  else if (left.isBegun && !left.isSolved) tellOfKept(games, left, begin);
  forgetOldSolvedGames();
}

/** A saved game of the same puzzle carries on, and learns where else its puzzle is known from. */
function beginOrResume(game) {
  const saved = savedGameOf(game.puzzle);
  if (saved) {
    for (const name of ["day", "address", "shared", "number"])
      saved[name] = game[name] || saved[name];
    games.save(saved);
  }
  begin(saved ?? game);
}

/** Small puzzles come up twice, and a puzzle has one game. Its moves are an Undo away. */
function beginDrill(drill) {
  const saved = savedGameOf(drill.puzzle);
  begin(saved ?? drill);
  if (saved) play.move((game) => Object.assign(game, { drill: drill.drill }).setProgress(drill));
}

function tellOfKept(shelf, item, open) {
  const text = shelf.isUnsaved(item)
    ? say("“{title}” could not be saved. My puzzles has it only until you leave or reload.", item)
    : say("“{title}” is kept in My puzzles.", item);
  notify("passing", text, [say("Go back to it"), () => open(item)]);
}

/** A puzzle played before carries on. Progress that comes with it never replaces moves unasked. */
function playPuzzle(puzzle, progress, sawSolution) {
  begin(savedGameOf(puzzle) ?? new Game(puzzle));
  if (sawSolution) play.update((game) => game.noteSolutionShown());
  if (!progress) return;
  const isDigit = (digit) => puzzle.digits.includes(digit);
  const brought = {
    entries: progress.entries.map((entry) => (isDigit(entry) ? entry : null)),
    marks: progress.marks.map((marks) => marks.filter(isDigit)),
  };
  const isNews = (entry, cell) => entry !== null && entry !== play.game.entries[cell];
  const takeUp = (game) => game.setProgress(brought);
  if (!hasProgress(play.game, puzzle)) play.move(takeUp);
  else if (brought.entries.some(isNews)) {
    const action = [say("Use those"), () => play.move(takeUp)];
    notify("passing", say("Your game carries on. The puzzle came with other entries."), action);
  }
}

/** Put a draft in the editor. The one that it replaces stays saved, unless it is also a game. */
function edit(draft) {
  const left = drafts.current(editor.draft);
  editor.open(draft);
  drafts.save(editor.draft);
  show("editor");
  if (draft.puzzle || draft.doubted.length) editor.check();
  if (drafts.keyOf(left) === drafts.keyOf(draft)) return;
  if (isAlsoAGame(left) || (left.isBlank && !left.isEdited)) drafts.remove(left);
  // On a short screen the notice would take the room of the clues in doubt, which matter more.
  else if (!left.isBlank && (!draft.doubted.length || drafts.isUnsaved(left)))
    tellOfKept(drafts, left, edit);
}

function newDraft() {
  if (!editor.draft.isBlank) edit(editor.draft.blankCopy());
}

/** Reading the same thing twice leaves one draft. */
export function editReading({ draft, picture }) {
  const shown = drafts.find((other) => areAlike(other.state, draft.state)) ?? draft;
  if (picture) keepPicture(drafts.keyOf(shown), picture);
  edit(shown);
}

export function editGame() {
  editReading({ draft: new Draft(typedPuzzle(play.game.puzzle)) });
}
