// Start-up, and what joins the two views. The address always says what is on screen: `#enter`, or
// the share link of the game. So each tab comes back from a reload to its own puzzle.

import { Errand, Refusal } from "./api.js";
import { connectCloseButtons } from "./dialogs.js";
import { byId, onClick } from "./dom.js";
import { connectBooklet, shareDialog } from "./downloads.js";
import { Editor } from "./editor.js";
import { Game } from "./game.js";
import { codeOf, isCode, puzzleOf } from "./link.js";
import { showMyPuzzles } from "./my-puzzles.js";
import { generatedGame, newGameDialog } from "./new-game.js";
import { dismiss, notify } from "./notices.js";
import { listenForPuzzles } from "./opening.js";
import { Play } from "./play.js";
import { forgetOldSolvedGames, games, savedGameOf, unreadableRecords } from "./saved.js";
import { counted } from "./words.js";

const FIRST_GAME = [5, "easy"];

const firstGame = new Errand();
const chooseNewGame = newGameDialog(begin);
const share = shareDialog();
const play = new Play({ onNew: chooseNewGame, onEdit: () => edit(play.game.puzzle) });
const editor = new Editor({ onPlay: playPuzzle });

function show(view) {
  for (const name of ["play", "editor"]) {
    byId(name).hidden = name !== view;
    byId(`to-${name}`).setAttribute("aria-current", String(name === view));
  }
  const fragment = view === "editor" ? "#enter" : play.game && `#${codeOf(play.game.puzzle)}`;
  history.replaceState(null, "", fragment ?? location.pathname + location.search);
  scrollTo(0, 0);
  if (view === "editor") dismiss("game");
  else if (!play.game) makeFirstGame();
}

function makeFirstGame() {
  play.showWithoutGame({ tone: "busy", title: "Making a puzzle…" });
  firstGame.run(
    (signal) => generatedGame(...FIRST_GAME, signal),
    (game) => {
      play.open(game);
      if (!byId("play").hidden) show("play");
    },
    (reason) => {
      const actions = [["Try again", makeFirstGame]];
      play.showWithoutGame({ tone: "bad", title: "No puzzle yet", body: [reason], actions });
    },
  );
}

/** Put a game on the grid. The one that it replaces stays saved, unless nothing would be lost. */
function begin(game) {
  const previous = play.game;
  firstGame.cancel();
  dismiss("game");
  play.open(game);
  show("play");
  play.focus();
  if (!previous || codeOf(previous.puzzle) === codeOf(game.puzzle)) return;
  if (previous.generated && !previous.isBegun) games.remove(previous);
  else if (previous.isBegun && !previous.isSolved) tellOfKept(previous);
  forgetOldSolvedGames();
}

function tellOfKept({ title, puzzle }) {
  notify("game", `Your ${title} game is kept in My puzzles.`, [
    "Go back to it",
    () => playPuzzle(puzzle),
  ]);
}

/** A puzzle played before carries on. Entries that come with it are a move, which can be undone. */
function playPuzzle(puzzle, entries) {
  const game = savedGameOf(puzzle) ?? new Game(puzzle);
  if (entries) game.fill(entries);
  begin(game);
}

function edit(puzzle, extras) {
  show("editor");
  editor.load(puzzle, extras);
}

function openLink(code) {
  try {
    playPuzzle(puzzleOf(code));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show("play");
    notify("game", error.message);
  }
}

function followAddress() {
  const fragment = location.hash.slice(1);
  if (isCode(fragment)) openLink(fragment);
  else show(fragment === "enter" ? "editor" : "play");
  if (fragment === "enter" && editor.draft.puzzle) editor.check();
}

const listGames = () => showMyPuzzles(play.game, begin);

onClick({
  "to-play": () => show("play"),
  "to-editor": () => show("editor"),
  new: chooseNewGame,
  "my-puzzles": listGames,
  help: () => byId("help-dialog").showModal(),
  share: () => share(play.game.puzzle, play.game.entries),
  edit: () => edit(play.game.puzzle),
  "editor-share": () => (editor.draft.puzzle ? share(editor.draft.puzzle) : editor.check()),
});
connectCloseButtons();
connectBooklet();
listenForPuzzles(edit);
addEventListener("hashchange", followAddress);
// A page that the Back button thaws has missed what was saved meanwhile, and would overwrite it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const unreadable = unreadableRecords().length;
if (unreadable) {
  const text = `${counted(unreadable, "saved record")} could not be read. Nothing was deleted.`;
  notify("unreadable", text, ["Show", listGames]);
}
const latest = games.latest();
if (latest) play.open(latest);
followAddress();
