// What the card says when nothing has been asked: how the game stands.

import { clueAt } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { rulesOf } from "../puzzle/variant.js";
import { element } from "../ui/dom.js";
import { counted, duration } from "../ui/words.js";
import { JOINING_KEY, needsJoining } from "./typing.js";

const COMBINATIONS_LISTED = 60;

const FLAWS = {
  none: {
    title: "No solution",
    body: ["No grid meets all these clues. If the puzzle came as a link, part of it may be lost."],
  },
  multiple: {
    title: "More than one solution",
    body: [
      "Reasoning alone cannot finish this puzzle. If it came as a link, part of it may be lost.",
    ],
  },
};

/** The card for a puzzle of this status, if it is one that is not fit to play. */
export const flawCard = (status, onEdit) =>
  FLAWS[status] && { ...FLAWS[status], tone: "bad", actions: [["Mend it in the editor", onEdit]] };

/** `aids` are the player's choices in the Aids dialog. */
export function standing(game, { status, showsTime, aids, onNew, onEdit, onDrill }) {
  const { puzzle, drill } = game;
  if (game.isSolved) {
    const time = showsTime && game.seconds >= 1 && `You took ${duration(game.seconds)}.`;
    const body = [[time, helpTaken(game)].filter(Boolean).join(" ")];
    return { tone: "good", title: "Solved!", body, actions: [["Play another", onNew]] };
  }
  if (status in FLAWS) return flawCard(status, onEdit);
  if (!game.emptyCells.length) {
    const text = aids.errors
      ? "The grid is full, but the marked cells break a rule."
      : "The grid is full, but it breaks a rule. “Right so far?” shows where.";
    return { tone: "bad", title: "Not quite", body: [text] };
  }
  const cage = game.cageAt(game.cursor);
  const combinations = aids.combinations && cage && combinationsCard(game, cage);
  if (drill) {
    const task = game.canUndo
      ? "“Right so far?” checks your work. Play on, or take another drill."
      : "Find where it applies, and then change the marks or write the digit.";
    const body = [task, ...(combinations?.body ?? [])];
    const actions = [["Another drill", () => onDrill(drill)]];
    return { tone: "idle", title: `Drill: ${drill}`, body, actions };
  }
  const typing =
    needsJoining(puzzle.digits) &&
    `To pencil in ${puzzle.digits.at(-1)} from the keyboard, type ${JOINING_KEY} before it.`;
  const body = [rulesOf(puzzle).join(" "), typing];
  return combinations || { tone: "idle", title: game.dayTitle ?? "How to play", body };
}

function helpTaken({ sawSolution, hints }) {
  if (sawSolution) return "You finished after the solution was shown.";
  return hints ? `You finished with ${counted(hints, "hint")}.` : "You finished without a hint.";
}

function combinationsCard(game, cage) {
  const found = game.combinations(cage);
  const item = (digits) => element("span", digits.map(printed).join(" "));
  let body = "It has too many combinations to list.";
  if (found?.length === 0) body = "Your entries and marks leave it no combination.";
  else if (found?.length <= COMBINATIONS_LISTED)
    body = element("p.combinations", ...found.map(item));
  return { tone: "idle", title: clueAt(cage, game.puzzle.size), body: [body] };
}
