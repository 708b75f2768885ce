// The guide to the techniques. Each has its explanation, an example on a grid, and a drill.

import { Board } from "../board/board.js";
import { Game } from "../play/game.js";
import { stepLooks, stepOf, toRead } from "../play/steps.js";
import { fromRecord, progressIn } from "../puzzle/puzzle.js";
import { randomSeed, requestJson } from "../remote/api.js";
import { LEVELS } from "../remote/levels.js";
import { byId, element } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { capitalised, levelName } from "../ui/words.js";
import { FormDialog } from "./form-dialog.js";

/** The service's position: a puzzle, the progress made on it, and the step that comes next. */
function positionOf({ puzzle: record, step }) {
  const puzzle = fromRecord(record);
  const { entries, marks } = progressIn({ ...record, grid: step.grid, marks: step.marks });
  const progress = { entries: entries.map((entry, cell) => entry ?? puzzle.givens[cell]), marks };
  return { puzzle, progress, step: stepOf(step, puzzle.size) };
}

async function drillOf(technique, signal) {
  const answer = await requestJson("drill", { query: { technique, seed: randomSeed() }, signal });
  const { puzzle, progress } = positionOf(answer);
  return Object.assign(new Game(puzzle, { generated: true, drill: technique }), progress);
}

/** Returns {show, drill}: each takes a technique's name. `onGame` receives a drill. */
export function guideDialog(onGame) {
  const dialog = new FormDialog("guide-dialog", () => drill(menu.value));
  const menu = dialog.form.elements.technique;
  const example = byId("guide-example");
  const board = new Board(example, say("Example"));
  let techniques = [];

  function menuGroup(level) {
    const members = techniques.filter((technique) => technique.level === level);
    const options = members.map(({ name, title }) => new Option(capitalised(title), name));
    return element("optgroup", { label: capitalised(levelName(level)) }, ...options);
  }

  function describe(wanted) {
    const technique = techniques.find(({ name }) => name === wanted) ?? techniques[0];
    const { puzzle, progress, step } = positionOf(technique.example);
    dialog.open();
    menu.value = technique.name;
    byId("guide-summary").textContent = technique.summary;
    byId("guide-step").textContent = [...(step.chain ?? []), step].map((it) => it.text).join(" ");
    example.hidden = byId("guide-drill").hidden = false;
    board.showPuzzle(puzzle);
    board.paint(step.cells[0], stepLooks(step, puzzle, progress));
    board.viewport.frame(step.cells, toRead(step));
  }

  function show(name = menu.value) {
    dialog.open();
    if (techniques.length) return describe(name);
    dialog.work(
      say("Opening the guide…"),
      (signal) => requestJson("techniques", { signal }),
      (answer) => {
        techniques = answer.techniques;
        menu.replaceChildren(...LEVELS.map(menuGroup));
        describe(name);
      },
    );
  }

  function drill(name) {
    dialog.workThenClose(say("Making a drill…"), (signal) => drillOf(name, signal), onGame);
  }

  menu.addEventListener("change", () => describe(menu.value));
  return { show, drill };
}
