// The three kinds of thing that outlast a reload: games, the editor's draft, and preferences.

import { Draft } from "./draft.js";
import { Game } from "./game.js";
import { codeOf } from "./link.js";
import { Shelf } from "./shelf.js";

const SOLVED_GAMES_KEPT = 50;

export const games = new Shelf("game", Game.revive);
export const drafts = new Shelf("draft", Draft.revive);
const preferenceShelf = new Shelf("preferences", ({ size, level, solution }) => ({
  size,
  level,
  solution: solution !== false,
}));

export const preferences = preferenceShelf.latest() ?? { size: 5, level: "easy", solution: true };

export function prefer(changes) {
  preferenceShelf.save(Object.assign(preferences, changes));
}

export function savedGameOf(puzzle) {
  const code = codeOf(puzzle);
  return games.list().find(({ item }) => codeOf(item.puzzle) === code)?.item;
}

export function forgetOldSolvedGames() {
  const solved = games.list().filter(({ item }) => item.isSolved);
  for (const { item } of solved.slice(SOLVED_GAMES_KEPT)) games.remove(item);
}

export const unreadableRecords = () =>
  [games, drafts, preferenceShelf].flatMap((s) => s.unreadable());
