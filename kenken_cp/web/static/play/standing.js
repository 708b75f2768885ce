// What the card says when nothing has been asked: how the game stands.

import { clueAt } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { rulesOf } from "../puzzle/variant.js";
import { element } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { duration } from "../ui/words.js";
import { aids } from "./aids.js";
import { JOINING_KEY, needsJoining } from "./typing.js";

const COMBINATIONS_LISTED = 60;

const FLAW_TITLES = { none: say("No solution"), multiple: say("More than one solution") };
const FLAW_TEXTS = {
  none: say("No grid meets all these clues. If the puzzle came as a link, part of it may be lost."),
  multiple: say(
    "Reasoning alone cannot finish this puzzle. If it came as a link, part of it may be lost.",
  ),
};

/** The card for a puzzle of this status, if it is one that is not fit to play. */
export function flawCard(status, onEdit) {
  const [title, text] = [FLAW_TITLES[status], FLAW_TEXTS[status]];
  const actions = [[say("Mend it in the editor"), onEdit]];
  return title && { tone: "bad", title, body: [text], actions };
}

export function standing({ game, onNew, onEdit, onDrill }, status, showsTime) {
  const { puzzle, drill } = game;
  if (game.isSolved) {
    const time =
      showsTime && game.seconds >= 1 && say("You took {time}.", { time: duration(game.seconds) });
    const body = [[time, helpTaken(game)].filter(Boolean).join(" ")];
    return { tone: "good", title: say("Solved!"), body, actions: [[say("Play another"), onNew]] };
  }
  if (status in FLAW_TITLES) return flawCard(status, onEdit);
  if (!game.emptyCells.length) {
    const text = aids().errors
      ? say("The grid is full, but the marked cells break a rule.")
      : say("The grid is full, but it breaks a rule. “Right so far?” shows where.");
    return { tone: "bad", title: say("Not quite"), body: [text] };
  }
  const cage = game.cageAt(game.cursor);
  const combinations = aids().combinations && cage && combinationsCard(game, cage);
  if (drill) {
    const task = game.canUndo
      ? say("“Right so far?” checks your work. Play on, or take another drill.")
      : say("Find where it applies, and then change the marks or write the digit.");
    const body = [task, ...(combinations?.body ?? [])];
    const actions = [[say("Another drill"), () => onDrill(drill)]];
    return { tone: "idle", title: game.drillTitle, body, actions };
  }
  const typing =
    needsJoining(puzzle.digits) &&
    say("To pencil in {digit} from the keyboard, type {key} before it.", {
      digit: puzzle.digits.at(-1),
      key: JOINING_KEY,
    });
  const body = [rulesOf(puzzle).join(" "), typing];
  return combinations || { tone: "idle", title: game.dayTitle ?? say("How to play"), body };
}

function helpTaken({ sawSolution, hints }) {
  if (sawSolution) return say("You finished after the solution was shown.");
  return hints
    ? sayPlural("You finished with {count} hint.", "You finished with {count} hints.", hints)
    : say("You finished without a hint.");
}

function combinationsCard(game, cage) {
  const found = game.combinations(cage);
  const item = (digits) => element("span", digits.map(printed).join(" "));
  let body = say("It has too many combinations to list.");
  if (found?.length === 0) body = say("Your entries and marks leave it no combination.");
  else if (found?.length <= COMBINATIONS_LISTED)
    body = element("p.combinations", ...found.map(item));
  return { tone: "idle", title: clueAt(cage, game.puzzle.size), body: [body] };
}
