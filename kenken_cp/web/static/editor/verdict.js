// How the editor's draft stands, and what the service makes of it: told on the card, and shown on
// the grid.

import { cellName } from "../puzzle/cells.js";
import { clueFault } from "../puzzle/clues.js";
import { codeOf } from "../puzzle/link.js";
import { toRecord } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { showsSpoilers } from "../site/settings.js";
import { button, element } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { levelName, listed, sentence } from "../ui/words.js";
import { finishingDialog } from "./finishing.js";
import { whyNoSolution, whySeveralSolutions } from "./mends.js";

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
  /** Its `cells` have its `flag`, and show their `digitOf` if it has one. */
  #overlay;
  /** By cell, the number of a cage that the card cites. */
  #tags;
  /** The links of the puzzles whose solutions have been shown. */
  #revealed = new Set();
  /** Another way to finish the draft, while it is as the generator left it. */
  #tryAgain = null;
  #finish = finishingDialog((puzzle, tryAgain) => {
    this.#mend((draft) => draft.replace(puzzle));
    this.#tryAgain = tryAgain;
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
    const { draft } = this.#editor;
    const { puzzle, digitsFault, rulesFault, unfinished } = draft;
    if (digitsFault) return this.reset();
    if (rulesFault) {
      const overlay = { flag: "reason", cells: rulesFault.cells };
      return this.#tell({ tone: "bad", title: say("Not ready"), body: [rulesFault.text], overlay });
    }
    if (!puzzle) {
      const [body, actions] = [[whyUnfinished(unfinished[0], draft)], [this.#finishing()]];
      return this.#tell({ tone: "idle", title: cellsToGo(unfinished), body, actions });
    }
    const cancel = [say("Cancel"), () => this.reset()];
    this.#tell({ tone: "busy", title: say("Checking…"), body: [], actions: [cancel] });
    this.#request.run(
      (signal) => requestJson("check", { body: toRecord(puzzle), signal }),
      (result) => this.#tellResult(result, puzzle),
      ({ message }) => {
        const actions = [[say("Try again"), () => this.ask()]];
        this.#tell({ tone: "bad", title: say("Not checked"), body: [message], actions });
      },
    );
  }

  /** As a layer of the board. */
  lookOf(cell) {
    const { cells, flag, digitOf } = this.#overlay;
    const tag = this.#tags.get(cell);
    if (!cells.includes(cell)) return { tag };
    return { tag, flags: { [flag]: true }, ...(digitOf && { digit: digitOf(cell) }) };
  }

  #tellResult(result, puzzle) {
    const { status, message, warnings } = result;
    const tell = (tone, title, told, ...actions) =>
      this.#tell({ tone, title, ...told, actions, warnings });
    const anyway = [say("Play it anyway"), () => this.#play(puzzle)];
    if (status === "unique") {
      this.#tellUnique(result, puzzle, this.#graded(puzzle));
    } else if (status === "none") {
      tell("bad", say("No solution"), whyNoSolution(result, puzzle, this.#editor.draft));
    } else if (status === "multiple") {
      const why = whySeveralSolutions(result, puzzle);
      tell("hint", say("More than one solution"), why, this.#finishing(), anyway);
    } else tell("hint", say("No verdict"), { body: [sentence(message)] }, anyway);
  }

  /** The solution shows only on request: whoever typed the puzzle in may want to solve it. */
  #tellUnique(result, puzzle, words, isShown = false) {
    const solution = isShown ? result.solutions[0].flat() : [];
    const toggle = () => {
      this.#revealed.add(codeOf(puzzle));
      this.#tellUnique(result, puzzle, words, !isShown);
    };
    this.#tell({
      tone: "good",
      title: say("Exactly one solution"),
      body: [words],
      warnings: result.warnings,
      actions: [
        [say("Play it"), () => this.#play(puzzle)],
        showsSpoilers && [isShown ? say("Hide the solution") : say("Show the solution"), toggle],
        this.#tryAgain && [say("Another try"), this.#tryAgain],
      ],
      overlay: { flag: "printed", cells: [...solution.keys()], digitOf: (cell) => solution[cell] },
    });
  }

  /** A paragraph, to which the level is added once it is known. Grading can take much longer. */
  #graded(puzzle) {
    const words = element("p");
    if (!this.#editor.draft.doubted.length) words.append(say("The puzzle is sound."));
    this.#request.run(
      (signal) => requestJson("grade", { body: toRecord(puzzle), signal }),
      ({ level }) =>
        level && words.append(" ", say("Its level is {level}.", { level: levelName(level) })),
    );
    return words;
  }

  #tell({ tone, title, body, mends = [], actions = [], overlay = { cells: [] }, warnings = [] }) {
    const { cages, failure, notes } = this.#editor.draft.state;
    const asides = [...new Set([failure, ...notes, ...warnings.map(sentence)].filter(Boolean))];
    const [doubts, entries] = this.#questions();
    this.#overlay = overlay;
    this.#tags = citedCages([...body, ...asides].join(" "), cages);
    this.#editor.makeRoomForCard(tone !== "idle" && !doubts);
    this.#card.show({
      tone,
      title,
      body: [doubts, ...body, entries, ...asides.map((text) => element("p.aside", text))],
      actions: [...mends.map(([label, edit]) => [label, () => this.#mend(edit)]), ...actions],
    });
    this.#editor.paint(overlay.flag === "printed" ? [] : overlay.cells);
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
    const drop = () => this.#mend((draft) => draft.change({ progress: null }));
    return [
      names.length > 0 && element("p.doubt", doubts, " ", confirm),
      state.progress && element("p.links", change, button(say("Leave them out"), drop, "link")),
    ];
  }

  /** The offer to finish a draft that is begun, and has cells left to cage or to clue. */
  #finishing() {
    const { isBlank, rulesFault, unfinished, uncaged, doubted, parts } = this.#editor.draft;
    const isOpen = !isBlank && !rulesFault && !doubted.length && unfinished.length + uncaged.length;
    return isOpen && [say("Finish it for me"), () => this.#finish(parts)];
  }

  #mend(edit) {
    this.#editor.act(edit);
    this.ask();
  }

  #play(puzzle) {
    const { progress } = this.#editor.draft.state;
    this.#editor.onPlay(puzzle, progress, this.#revealed.has(codeOf(puzzle)));
  }
}

function whyUnfinished(cell, draft) {
  const cage = draft.groupAt(cell);
  const words = { cell: cellName(cell, draft.size), clue: cage?.clue };
  if (!cage) return say("{cell} is in no cage yet.", words);
  if (!cage.clue) return say("The cage at {cell} has no clue yet.", words);
  const parsed = draft.parts.cages.find(({ cells }) => cells.includes(cell));
  const fault = parsed.op ? clueFault(parsed, draft.digits) : say("A clue looks like 12× or 3−.");
  return [say("The cage at {cell} has “{clue}”.", words), fault].join(" ");
}

/** The service cites a cage by its number, so the grid shows that number while the text stands. */
function citedCages(text, cages) {
  const numbers = [...text.matchAll(/\b(?:cage|käfig|jaula|kooi) (\d+)(?= \(|:)/gi)];
  return new Map(numbers.map(([, number]) => [cages[number - 1]?.cells[0], number]));
}
