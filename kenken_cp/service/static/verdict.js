// What the service makes of the editor's puzzle: told on the card, shown on the grid, and mended.

import { Errand, requestJson } from "./api.js";
import { byId, element } from "./dom.js";
import { cellAt, cellName, clueText, parseClue, toRecord } from "./puzzle.js";
import { prefer, preferences } from "./saved.js";
import { counted, sentence, typeset } from "./words.js";

const SUSPECTS_OFFERED = 3;
const HOW_TO_DRAW =
  "Drag across cells to make a cage, then type its clue, such as 12×. " +
  "A drag that starts in a cage makes it larger.";

const clueAt = (cage, size) => `${clueText(cage)} at ${cellName(cage.cells[0], size)}`;

export class Verdict {
  #errand = new Errand();
  #card;
  #editor;
  #overlay = {};

  constructor(card, editor) {
    this.#card = card;
    this.#editor = editor;
    const toggle = byId("show-solution");
    toggle.checked = preferences.solution;
    toggle.addEventListener("change", () => {
      prefer({ solution: toggle.checked });
      editor.paint();
    });
  }

  /** Drop whatever was said or asked about an earlier state of the draft. */
  reset() {
    const { cages, unfinished } = this.#editor.draft;
    this.#errand.cancel();
    this.#overlay = {};
    if (!unfinished.length) {
      this.#card.show({
        tone: "idle",
        title: "Ready to check",
        body: ["Every cell has a cage and a clue."],
      });
    } else {
      const title = cages.length
        ? `${counted(unfinished.length, "cell")} to go`
        : "Copy a puzzle in";
      this.#card.show({ tone: "idle", title, body: [HOW_TO_DRAW] });
    }
  }

  /** `readingWarnings` are what the service noticed when it read a pasted or dropped puzzle. */
  ask(readingWarnings = []) {
    const { puzzle } = this.#editor.draft;
    if (!puzzle) return this.#tellUnfinished();
    const tell = ({ body, overlay, ...content }, warnings = []) => {
      const notes = [...new Set([...readingWarnings, ...warnings])].map((text) =>
        element("p.aside", sentence(text)),
      );
      this.#overlay = overlay ?? {};
      this.#card.show({ ...content, body: [...body, ...notes] });
      this.#editor.paint((overlay?.suspect ?? overlay?.differs)?.[0]);
    };
    tell({ tone: "busy", title: "Checking…", body: [] });
    this.#errand.run(
      (signal) => requestJson("check", { body: toRecord(puzzle), signal }),
      (result) => tell(this.#reading(result, puzzle), result.warnings),
      (reason) => tell({ tone: "bad", title: "Not checked", body: [reason] }),
    );
  }

  looks() {
    const { solutions = [], differs = [], suspect = [], conflict = [] } = this.#overlay;
    return (cell) => {
      const isDiffering = differs.includes(cell);
      const agreed = preferences.solution ? solutions[0]?.[cell] : 0;
      return {
        digit: isDiffering ? solutions.map((digits) => digits[cell]).join("/") : agreed,
        flags: {
          differs: isDiffering,
          suspect: suspect.includes(cell),
          reason: conflict.includes(cell),
        },
      };
    };
  }

  #tellUnfinished() {
    const { draft } = this.#editor;
    const { unfinished, size } = draft;
    const cage = draft.cageAt(unfinished[0]);
    const name = cellName(unfinished[0], size);
    let problem = `${name} is in no cage yet.`;
    if (cage?.clue)
      problem = `The cage at ${name} has “${cage.clue}”; a clue looks like 12× or 3−.`;
    else if (cage) problem = `The cage at ${name} has no clue yet.`;
    this.#card.show({
      tone: "idle",
      title: `${counted(unfinished.length, "cell")} to go`,
      body: [problem],
    });
  }

  #reading(result, puzzle) {
    const solutions = result.solutions.map((grid) => grid.flat());
    const play = () => this.#editor.onPlay(puzzle, this.#editor.draft.entries);
    if (result.status === "unique") {
      return {
        tone: "good",
        title: "Exactly one solution",
        body: ["The puzzle is sound."],
        actions: [["Play it", play]],
        overlay: { solutions },
      };
    }
    if (result.status === "none") {
      const actions = this.#mends(result, puzzle);
      const { body, overlay } = blame(result, puzzle);
      if (result.misplaced) body.push(this.#lostOperator(result.misplaced));
      return { tone: "bad", title: "No solution", body, actions, overlay };
    }
    const anyway = ["Play it anyway", play];
    if (result.status === "multiple") {
      const differs = result.differing_cells.map((pair) => cellAt(pair, puzzle.size));
      const fixes = result.fix ? [this.#fix(result.fix, puzzle)] : [];
      const body = [
        `Two of them differ in the ${differs.length} marked cells, which show both digits.`,
        result.fix && "One change leaves exactly one:",
      ];
      const title = "More than one solution";
      return {
        tone: "hint",
        title,
        body,
        actions: [...fixes, anyway],
        overlay: { solutions, differs },
      };
    }
    return {
      tone: "hint",
      title: "No verdict",
      body: [sentence(result.message)],
      actions: [anyway],
    };
  }

  /** Actions that undo a likely slip in copying. */
  #mends({ suspects, misplaced }, puzzle) {
    const mends = suspects
      .slice(0, SUSPECTS_OFFERED)
      .map((suspect) => this.#newClue(suspect, puzzle));
    return misplaced ? [this.#move(misplaced, puzzle), ...mends] : mends;
  }

  #newClue(proposal, { size, cages }) {
    const cage = cages[proposal.cage];
    const label = `Change ${clueAt(cage, size)} to ${clueText(proposal)}`;
    return this.#action(label, (draft) => draft.setClue(cage.cells[0], clueText(proposal)));
  }

  #move(misplaced, { size, cages }) {
    const [cell, cage] = [cellAt(misplaced.cell, size), cages[misplaced.cage]];
    const label = `Move ${cellName(cell, size)} into the cage ${clueAt(cage, size)}`;
    return this.#action(label, (draft) => draft.join(cage.cells[0], cell));
  }

  /** A pair that lost a cell reads as a given, and has no operator unless one was typed. */
  #lostOperator(misplaced) {
    const { clue, cells } = this.#editor.draft.cages[misplaced.cage];
    const grown = parseClue(clue, cells.length + 1);
    if (cells.length > 1 || grown.op !== "?") return null;
    return `The other cage has no operator, so it will show ${clueText(grown)} until you type one.`;
  }

  #fix(fix, puzzle) {
    if (fix.rest_op === undefined) return this.#newClue(fix, puzzle);
    const given = cellAt(fix.cells[0], puzzle.size);
    const rest = puzzle.cages[fix.cage].cells.filter((cell) => cell !== given);
    const restClue = clueText({ op: fix.rest_op, target: fix.rest_target });
    const restText =
      rest.length > 1
        ? `the rest of its cage ${restClue}`
        : `${cellName(rest[0], puzzle.size)} a given ${fix.rest_target}`;
    const label = `Make ${cellName(given, puzzle.size)} a given ${fix.target}, and ${restText}`;
    return this.#action(label, (draft) => {
      const gesture = Symbol();
      draft.release([given], gesture);
      draft.setClue(given, clueText(fix), gesture);
      draft.setClue(rest[0], restClue, gesture);
    });
  }

  #action(label, edit) {
    const apply = () => {
      this.#editor.change(edit);
      this.ask();
      this.#card.focus();
    };
    return [label, apply];
  }
}

/** Why there is no solution. The service's message numbers the cages; the page can point. */
function blame({ suspects, misplaced, conflict, message }, { size, cages }) {
  if (misplaced) {
    const body = ["The marked cell is probably in the wrong cage."];
    return { body, overlay: { suspect: [cellAt(misplaced.cell, size)] } };
  }
  if (suspects.length) {
    const [likeliest] = suspects;
    const cage = cages[likeliest.cage];
    const text =
      `The clue ${clueAt(cage, size)} is the likeliest slip. ` +
      `With ${clueText(likeliest)} there is ${likeliest.unique ? "exactly one" : "a"} solution.`;
    return { body: [text], overlay: { suspect: cage.cells } };
  }
  const reason = message?.replace(/^no solution[.:]?\s*/i, "") || "No grid meets all the clues";
  const marked = (conflict ?? []).flatMap((index) => cages[index].cells);
  return { body: [typeset(sentence(reason))], overlay: { conflict: marked } };
}
