// The three kinds of thing that outlast a reload: games, the editor's drafts, and preferences.

import { Draft } from "../editor/draft.js";
import { Game } from "../play/game.js";
import { areSame } from "../puzzle/link.js";
import { Shelf } from "./shelf.js";
import { upgradedDraft, upgradedGame, upgradedPreferences } from "./version-1.js";

const SOLVED_GAMES_KEPT = 50;

export const games = new Shelf("game", Game.revive, upgradedGame);
export const drafts = new Shelf("draft", Draft.revive, upgradedDraft);
const preferenceShelf = new Shelf(
  "preferences",
  ({ version, saved, ...choices }) => choices,
  upgradedPreferences,
);

export const preferences = () => preferenceShelf.latest() ?? {};

export function prefer(changes) {
  preferenceShelf.save(Object.assign(preferences(), changes));
}

export const savedGameOf = (puzzle) => games.find((game) => areSame(game.puzzle, puzzle));

/** Whether a draft holds nothing that one of these records of games does not. */
export function isAlsoAGame({ isEdited, state, puzzle }, saved = games.list()) {
  if (isEdited || state.progress || !puzzle) return false;
  return saved.some(({ item }) => areSame(item.puzzle, puzzle));
}

export function forgetOldSolvedGames() {
  const solved = games.list().filter(({ item }) => item.isSolved && !item.shared);
  for (const { item } of solved.slice(SOLVED_GAMES_KEPT)) games.remove(item);
}

export const unreadableRecords = () =>
  [games, drafts, preferenceShelf].flatMap((shelf) => shelf.unreadable());
