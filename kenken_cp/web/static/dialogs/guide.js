// The guide to the techniques. Each has its explanation, an example on a grid, and a drill.

import { Board } from "../board/board.js";
import { showPuzzle } from "../board/puzzle-board.js";
import { Game } from "../play/game.js";
import { stepLooks, stepOf, toRead } from "../play/steps.js";
import { fromRecord, progressIn } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { byId, element } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { randomSeed } from "./fields.js";
import { FormDialog } from "./form-dialog.js";

// A technique keeps its example, so that a reader can come back to it.
const EXAMPLE_SEED = 1;

/** A puzzle at the position where the technique is needed, and the `step` that uses it. */
async function drillOf(technique, seed, signal) {
  const record = await requestJson("drill", { query: { technique, seed }, signal });
  const puzzle = fromRecord(record.puzzle);
  const game = new Game(puzzle, { level: record.level, generated: true, drill: technique });
  const { entries, marks } = progressIn(record.puzzle);
  game.entries = entries.map((entry, cell) => entry ?? puzzle.givens[cell]);
  game.marks = marks;
  return { game, step: stepOf(record.step, puzzle.size) };
}

/** Returns {show, drill}: each takes a technique's name. `onGame` receives a drill. */
export function guideDialog(onGame) {
  const dialog = new FormDialog("guide-dialog", (fields) => drill(fields.get("technique")));
  const menu = dialog.form.elements.technique;
  const example = byId("guide-example");
  const board = new Board(example, "Example", () => {});
  let techniques = [];

  function fillMenu() {
    const groups = Map.groupBy(techniques, ({ level }) => level);
    const groupOf = ([level, members]) => {
      const options = members.map(({ name }) => new Option(capitalised(name), name));
      return Object.assign(element("optgroup", ...options), { label: capitalised(level) });
    };
    menu.replaceChildren(...[...groups].map(groupOf));
  }

  function describe(wanted) {
    const { name, summary, has_drill } =
      techniques.find((it) => it.name === wanted) ?? techniques[0];
    menu.value = name;
    byId("guide-summary").textContent = summary;
    byId("guide-drill").hidden = !has_drill;
    example.hidden = true;
    if (!has_drill) return dialog.open();
    dialog.work(
      "Finding an example…",
      (signal) => drillOf(name, EXAMPLE_SEED, signal),
      showExample,
    );
  }

  function showExample({ game: { puzzle, progress }, step }) {
    dialog.report("", "idle");
    example.hidden = false;
    showPuzzle(board, puzzle);
    board.paint(step.cells[0], stepLooks(step, puzzle, progress));
    board.viewport.frame(step.cells, toRead(step));
    byId("guide-step").textContent = [...(step.chain ?? []), step].map((it) => it.text).join(" ");
  }

  function show(name = menu.value) {
    dialog.open();
    if (techniques.length) return describe(name);
    dialog.work(
      "Opening the guide…",
      (signal) => requestJson("techniques", { signal }),
      (answer) => {
        techniques = answer.techniques;
        fillMenu();
        describe(name);
      },
    );
  }

  function drill(name) {
    dialog.open();
    dialog.work(
      "Making a drill…",
      (signal) => drillOf(name, randomSeed(), signal),
      ({ game }) => {
        dialog.close();
        onGame(game);
      },
    );
  }

  menu.addEventListener("change", () => describe(menu.value));
  return { show, drill };
}
