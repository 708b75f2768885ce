// How the editor's draft stands, and what the service makes of it: told on the card, and shown on
// the grid.

import { cellName, cellsAt } from "../puzzle/cells.js";
import { clueFault } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { codeOf } from "../puzzle/link.js";
import { toRecord } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { showsSpoilers } from "../site/settings.js";
import { button, element } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { levelName, listed, sentence } from "../ui/words.js";
import { finishingDialog } from "./finishing.js";
import { mendsForNone, waysToUnique } from "./mends.js";

// By the editor's layer.
const HOW_TO = {
  cages: say(
    "Drag across cells to make a cage, then type its clue, such as 12×. A drag that starts in a cage makes it larger. You can also paste a puzzle or a picture.",
  ),
  givens: say("Select a cell and type its printed digit. Delete takes it away."),
  regions: say(
    "Drag across cells to make a region. A drag that starts in a region makes it larger.",
  ),
  houses: say("Drag across cells in which no digit may repeat, such as a killer cage with no sum."),
  entries: say("Select a cell and type the player's digit. Delete takes it away."),
};

const cellsToGo = ({ length }) => sayPlural("{count} cell to go", "{count} cells to go", length);

export class Verdict {
  #request = new LatestRequest();
  #card;
  #editor;
  /** {solution, differing, suspect, conflict}: digits for every cell, a map, and lists of cells. */
  #overlay = {};
  #tags = new Map();
  /** The links of the puzzles whose solutions have been shown. */
  #revealed = new Set();
  /** Another way to finish the draft, while it is as the generator left it. */
  #tryAgain = null;
  #finish = finishingDialog((puzzle, tryAgain) => {
    this.#editor.act((draft) => draft.replace(puzzle));
    this.#tryAgain = tryAgain;
    this.ask();
  });

  constructor(card, editor) {
    this.#card = card;
    this.#editor = editor;
  }

  /** Drop whatever was said or asked about an earlier state of the draft. */
  reset() {
    const { draft, layer } = this.#editor;
    const { unfinished, uncaged, digitsFault, isBlank } = draft;
    this.#request.cancel();
    this.#tryAgain = null;
    if (digitsFault) {
      this.#tell({ tone: "bad", title: say("Check the digits"), body: [digitsFault] });
    } else if (draft.puzzle && !uncaged.length && layer === "cages") {
      const body = [say("Every cell has a cage and a clue.")];
      this.#tell({ tone: "idle", title: say("Ready to check"), body });
    } else {
      const left = unfinished.length ? cellsToGo(unfinished) : say("In progress");
      const title = isBlank ? say("Copy a puzzle in") : left;
      this.#tell({ tone: "idle", title, body: [HOW_TO[layer]], actions: [this.#finishing()] });
    }
  }

  ask() {
    const { puzzle, digitsFault, rulesFault } = this.#editor.draft;
    if (digitsFault) return this.reset();
    if (rulesFault) {
      const overlay = { conflict: rulesFault.cells };
      return this.#tell({ tone: "bad", title: say("Not ready"), body: [rulesFault.text], overlay });
    }
    if (!puzzle) return this.#tellUnfinished();
    const cancel = [say("Cancel"), () => this.reset()];
    this.#tell({ tone: "busy", title: say("Checking…"), body: [], actions: [cancel] });
    this.#request.run(
      (signal) => requestJson("check", { body: toRecord(puzzle), signal }),
      (result) => this.#tell({ ...this.#reading(result, puzzle), warnings: result.warnings }),
      ({ message }) => {
        const actions = [[say("Try again"), () => this.ask()]];
        this.#tell({ tone: "bad", title: say("Not checked"), body: [message], actions });
      },
    );
  }

  looks() {
    const { solution, differing = new Map(), suspect = [], conflict = [] } = this.#overlay;
    return (cell) => {
      const digit = differing.get(cell) ?? solution?.[cell];
      return {
        ...(digit !== undefined && { digit }),
        tag: this.#tags.get(cell),
        flags: {
          printed: Boolean(solution),
          differs: differing.has(cell),
          suspect: suspect.includes(cell),
          reason: conflict.includes(cell),
        },
      };
    };
  }

  /** The offer to finish a draft that is begun, and has cells left to cage or to clue. */
  #finishing() {
    const { isBlank, rulesFault, unfinished, uncaged, doubted, parts } = this.#editor.draft;
    const isOpen = !isBlank && !rulesFault && !doubted.length && unfinished.length + uncaged.length;
    return isOpen && [say("Finish it for me"), () => this.#finish(parts)];
  }

  /** What is left to settle about a reading: its doubts, and the entries that came with it. */
  #questions() {
    const editor = this.#editor;
    const { doubted, size, state } = editor.draft;
    const names = doubted.map(({ cells }) => cellName(cells[0], size));
    const doubts = sayPlural(
      "Compare with the picture: the clue at {cells}.",
      "Compare with the picture: the clues at {cells}.",
      names.length,
      { cells: listed(names) },
    );
    const confirm = button(say("This one is right (Space)"), () => editor.confirmDoubt(), "link");
    const change = button(say("Change the entries"), () => editor.chooseLayer("entries"), "link");
    const [[label, drop]] = this.#applying([
      [say("Leave them out"), (draft) => draft.dropProgress()],
    ]);
    return [
      names.length > 0 && element("p.doubt", doubts, " ", confirm),
      state.progress && element("p.links", change, button(label, drop, "link")),
    ];
  }

  #tell({ body, overlay = {}, warnings = [], ...content }) {
    const { cages, state } = this.#editor.draft;
    const all = [state.failure, ...state.notes, ...warnings.map(sentence)];
    const notes = [...new Set(all.filter(Boolean))];
    const [doubts, entries] = this.#questions();
    this.#overlay = overlay;
    this.#tags = citedCages([...body, ...notes].join(" "), cages);
    this.#editor.makeRoomForCard(content.tone !== "idle" && !doubts);
    this.#card.show({
      ...content,
      body: [doubts, ...body, entries, ...notes.map((note) => element("p.aside", note))],
    });
    const { suspect = [], conflict = [], differing = new Map() } = overlay;
    this.#editor.paint([...suspect, ...conflict, ...differing.keys()]);
  }

  #tellUnfinished() {
    const { draft } = this.#editor;
    const { unfinished, size, digits } = draft;
    const cage = draft.groupAt(unfinished[0]);
    const parsed = cage && draft.parsed(cage);
    const values = { cell: cellName(unfinished[0], size), clue: cage?.clue };
    let problem = say("{cell} is in no cage yet.", values);
    if (cage?.clue) {
      const fault = parsed ? clueFault(parsed, digits) : say("A clue looks like 12× or 3−.");
      problem = [say("The cage at {cell} has “{clue}”.", values), fault].join(" ");
    } else if (cage) problem = say("The cage at {cell} has no clue yet.", values);
    this.#tell({
      tone: "idle",
      title: cellsToGo(unfinished),
      body: [problem],
      actions: [this.#finishing()],
    });
  }

  #reading(result, puzzle) {
    const solutions = result.solutions.map((grid) => grid.flat());
    const anyway = [say("Play it anyway"), () => this.#play(puzzle)];
    if (result.status === "unique") {
      const sound = { puzzle, solution: solutions[0], warnings: result.warnings };
      return this.#sound({ ...sound, words: this.#graded(puzzle) }, false);
    }
    if (result.status === "none") {
      const { body, mends, overlay } = mendsForNone(result, puzzle, this.#editor.draft);
      return {
        tone: "bad",
        title: say("No solution"),
        body,
        actions: this.#applying(mends),
        overlay,
      };
    }
    if (result.status === "multiple") {
      const cells = cellsAt(result.differing_cells, puzzle.size);
      const both = (cell) => solutions.map((digits) => printed(digits[cell])).join("/");
      const { body, mends } = waysToUnique(result, puzzle);
      return {
        tone: "hint",
        title: say("More than one solution"),
        body: [
          say("Two of them differ in the {count} marked cells.", { count: cells.length }),
          ...body,
        ],
        actions: [...this.#applying(mends), this.#finishing(), anyway],
        overlay: { differing: new Map(cells.map((cell) => [cell, both(cell)])) },
      };
    }
    return {
      tone: "hint",
      title: say("No verdict"),
      body: [sentence(result.message)],
      actions: [anyway],
    };
  }

  /** A paragraph, to which the level is added once it is known. Grading can take much longer. */
  #graded(puzzle) {
    const words = element(
      "p",
      this.#editor.draft.doubted.length ? "" : say("The puzzle is sound."),
    );
    this.#request.run(
      (signal) => requestJson("grade", { body: toRecord(puzzle), signal }),
      ({ level }) =>
        level && words.append(" ", say("Its level is {level}.", { level: levelName(level) })),
    );
    return words;
  }

  /** The solution shows only on request: whoever typed the puzzle in may want to solve it. */
  #sound(sound, showsSolution) {
    const { puzzle, solution, warnings, words } = sound;
    const toggle = () => {
      this.#revealed.add(codeOf(puzzle));
      this.#tell({ ...this.#sound(sound, !showsSolution), warnings });
    };
    return {
      tone: "good",
      title: say("Exactly one solution"),
      body: [words],
      actions: [
        [say("Play it"), () => this.#play(puzzle)],
        showsSpoilers && [
          showsSolution ? say("Hide the solution") : say("Show the solution"),
          toggle,
        ],
        this.#tryAgain && [say("Another try"), this.#tryAgain],
      ],
      overlay: showsSolution ? { solution } : {},
    };
  }

  #play(puzzle) {
    const { progress } = this.#editor.draft.state;
    this.#editor.onPlay(puzzle, progress, this.#revealed.has(codeOf(puzzle)));
  }

  #applying(mends) {
    return mends.map(([label, edit]) => [
      label,
      () => {
        this.#editor.act(edit);
        this.ask();
      },
    ]);
  }
}

/** The service cites a cage by its number, so the grid shows that number while the text stands. */
function citedCages(text, cages) {
  const numbers = [...text.matchAll(/\b(?:cage|käfig|jaula|kooi) (\d+)(?= \(|:)/gi)].map(
    ([, number]) => Number(number),
  );
  const known = numbers.filter((number) => cages[number - 1]);
  return new Map(known.map((number) => [cages[number - 1].cells[0], number]));
}
