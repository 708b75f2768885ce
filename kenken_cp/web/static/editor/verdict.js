// How the editor's draft stands, and what the service makes of it: told on the card, and shown on
// the grid.

import { cellName, cellsAt } from "../puzzle/cells.js";
import { clueFault } from "../puzzle/clues.js";
import { printed } from "../puzzle/digits.js";
import { toRecord } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { element } from "../ui/dom.js";
import { counted, listed, sentence } from "../ui/words.js";
import { mendsForNone, waysToUnique } from "./mends.js";

const HOW_TO_DRAW =
  "Drag across cells to make a cage, then type its clue, such as 12×. " +
  "A drag that starts in a cage makes it larger. You can also paste a puzzle or a picture.";

export class Verdict {
  #request = new LatestRequest();
  #card;
  #editor;
  /** {solution, differing, suspect, conflict}: digits for every cell, a map, and lists of cells. */
  #overlay = {};
  #tags = new Map();

  constructor(card, editor) {
    this.#card = card;
    this.#editor = editor;
  }

  /** Drop whatever was said or asked about an earlier state of the draft. */
  reset() {
    const { cages, unfinished, digitsFault } = this.#editor.draft;
    this.#request.cancel();
    if (digitsFault) {
      this.#tell({ tone: "bad", title: "Check the digits", body: [digitsFault] });
    } else if (!unfinished.length) {
      this.#tell({
        tone: "idle",
        title: "Ready to check",
        body: ["Every cell has a cage and a clue."],
      });
    } else {
      const title = cages.length
        ? `${counted(unfinished.length, "cell")} to go`
        : "Copy a puzzle in";
      this.#tell({ tone: "idle", title, body: [HOW_TO_DRAW] });
    }
  }

  ask() {
    const { puzzle, digitsFault } = this.#editor.draft;
    if (digitsFault) return this.reset();
    if (!puzzle) return this.#tellUnfinished();
    const cancel = ["Cancel", () => this.reset()];
    this.#tell({ tone: "busy", title: "Checking…", body: [], actions: [cancel] });
    this.#request.run(
      (signal) => requestJson("check", { body: toRecord(puzzle), signal }),
      (result) => this.#tell({ ...this.#reading(result, puzzle), warnings: result.warnings }),
      ({ message }) => {
        const actions = [["Try again", () => this.ask()]];
        this.#tell({ tone: "bad", title: "Not checked", body: [message], actions });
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

  #tell({ body, overlay = {}, warnings = [], ...content }) {
    const { cages, doubted, size, state } = this.#editor.draft;
    const notes = [...new Set([...state.notes, ...warnings.map(sentence)])];
    const names = doubted.map(({ cells }) => cellName(cells[0], size));
    const doubts =
      names.length > 0 &&
      `Compare with the picture: the ${names.length > 1 ? "clues" : "clue"} at ${listed(names)}.`;
    this.#overlay = overlay;
    this.#tags = citedCages([...body, ...notes].join(" "), cages);
    this.#card.show({
      ...content,
      body: [
        doubts && element("p.doubt", doubts),
        ...body,
        ...notes.map((note) => element("p.aside", note)),
      ],
    });
    const { suspect = [], conflict = [], differing = new Map() } = overlay;
    this.#editor.paint([...suspect, ...conflict, ...differing.keys()]);
  }

  #tellUnfinished() {
    const { draft } = this.#editor;
    const { unfinished, size, digits } = draft;
    const cage = draft.cageAt(unfinished[0]);
    const parsed = cage && draft.parsed(cage);
    const name = cellName(unfinished[0], size);
    let problem = `${name} is in no cage yet.`;
    if (cage?.clue) {
      const fault = parsed ? `but ${clueFault(parsed, digits)}` : "but a clue looks like 12× or 3−";
      problem = `The cage at ${name} has “${cage.clue}”, ${fault}.`;
    } else if (cage) problem = `The cage at ${name} has no clue yet.`;
    this.#tell({
      tone: "idle",
      title: `${counted(unfinished.length, "cell")} to go`,
      body: [problem],
    });
  }

  #reading(result, puzzle) {
    const solutions = result.solutions.map((grid) => grid.flat());
    const anyway = ["Play it anyway", () => this.#play(puzzle)];
    if (result.status === "unique")
      return this.#sound(puzzle, solutions[0], result.warnings, false);
    if (result.status === "none") {
      const { body, mends, overlay } = mendsForNone(result, puzzle, this.#editor.draft);
      return { tone: "bad", title: "No solution", body, actions: this.#applying(mends), overlay };
    }
    if (result.status === "multiple") {
      const cells = cellsAt(result.differing_cells, puzzle.size);
      const both = (cell) => solutions.map((digits) => printed(digits[cell])).join("/");
      const { body, mends } = waysToUnique(result, puzzle);
      return {
        tone: "hint",
        title: "More than one solution",
        body: [`Two of them differ in the ${cells.length} marked cells.`, ...body],
        actions: [...this.#applying(mends), anyway],
        overlay: { differing: new Map(cells.map((cell) => [cell, both(cell)])) },
      };
    }
    return {
      tone: "hint",
      title: "No verdict",
      body: [sentence(result.message)],
      actions: [anyway],
    };
  }

  /** The solution shows only on request: whoever typed the puzzle in may want to solve it. */
  #sound(puzzle, solution, warnings, showsSolution) {
    const toggle = () =>
      this.#tell({ ...this.#sound(puzzle, solution, warnings, !showsSolution), warnings });
    return {
      tone: "good",
      title: "Exactly one solution",
      body: [!this.#editor.draft.doubted.length && "The puzzle is sound."],
      actions: [
        ["Play it", () => this.#play(puzzle)],
        [showsSolution ? "Hide the solution" : "Show the solution", toggle],
      ],
      overlay: showsSolution ? { solution } : {},
    };
  }

  #play(puzzle) {
    this.#editor.onPlay(puzzle, this.#editor.draft.state.progress);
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
  const numbers = [...text.matchAll(/\bcage (\d+)(?= \(|:)/gi)].map(([, number]) => Number(number));
  const known = numbers.filter((number) => cages[number - 1]);
  return new Map(known.map((number) => [cages[number - 1].cells[0], number]));
}
