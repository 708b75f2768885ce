// What the card says when nothing has been asked: how the game stands.

import { digitsInWords } from "../puzzle/digits.js";
import { OPERATORS } from "../puzzle/operators.js";
import { counted, duration } from "../ui/words.js";
import { JOINING_KEY, needsJoining } from "./typing.js";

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

export function standing(game, { status, showsTime, onNew, onEdit }) {
  if (game.isSolved) {
    const time = showsTime && game.seconds >= 1 ? ` in ${duration(game.seconds)}` : "";
    const help = game.hints ? `with ${counted(game.hints, "hint")}` : "without a hint";
    const body = [`Finished${time}, ${help}.`];
    return { tone: "good", title: "Solved!", body, actions: [["Play another", onNew]] };
  }
  if (status in FLAWS) return flawCard(status, onEdit);
  if (!game.emptyCells.length) {
    const body = ["The grid is full, but the marked cells break a rule."];
    return { tone: "bad", title: "Not quite", body };
  }
  return { tone: "idle", title: game.dayTitle ?? "How to play", body: rulesOf(game.puzzle) };
}

function rulesOf({ digits, cages }) {
  const used = Object.keys(OPERATORS).filter((op) => cages.some((cage) => cage.op === op));
  return [
    `Put ${digitsInWords(digits)} once in each row and column. ` +
      "The digits in a cage must make its target with its operator.",
    ...used.map((op) => OPERATORS[op].rule),
    needsJoining(digits) &&
      `To pencil in ${digits.at(-1)} from the keyboard, type ${JOINING_KEY} before it.`,
  ];
}
