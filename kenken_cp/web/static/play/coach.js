// "Right so far?", and hints. A hint is one step from the player's own entries and pencil marks,
// told by degrees: where to look, why, and then applied to the grid.

import { cellName, cellsAt } from "../puzzle/cells.js";
import { printed } from "../puzzle/digits.js";
import { isFilled, toRecord } from "../puzzle/puzzle.js";
import { element } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { listed, sentence } from "../ui/words.js";
import { flawCard } from "./standing.js";
import { stepLooks, stepOf, toRead } from "./steps.js";
import { playOut } from "./walkthrough.js";

const flagged = (flag, cells) => (cell) => ({ flags: { [flag]: cells.includes(cell) } });
const closing = (play) => [say("Close"), () => play.backToGame()];

export function check(play) {
  ask(play, "check", ({ message }) => {
    const { length } = play.game.emptyCells;
    const body = [sayPlural("{count} cell to go.", "{count} cells to go.", length)];
    play.tell({ tone: "good", title: message.replace(/\.$/, ""), body });
  });
}

/** Each call goes one degree further. One request brings them all. */
export function hint(play) {
  if (play.advice?.goOn) return play.advice.goOn();
  ask(play, "digit", ({ text, steps }) => {
    const step = stepOf(steps[0], play.game.puzzle.size);
    play.update((game) => game.countHint(step));
    tellWhere(play, { ...step, nudge: text });
  });
}

function ask(play, depth, onRight, progress = play.game.progress) {
  const { puzzle, isSolved } = play.game;
  if (isSolved) return play.withdrawAdvice();
  const waiting = { title: say("Thinking…") };
  play.ask("hint", { query: { depth }, body: toRecord(puzzle, progress) }, waiting, (result) => {
    if (result.status === "hint") return onRight(result);
    if (result.status === "mistake") {
      const { entries } = progress;
      const cells = cellsAt(result.wrong_cells, puzzle.size);
      const filled = cells.filter((cell) => isFilled(entries[cell]));
      // A wrong entry rubs out right marks, which return when it goes. So entries are told first.
      const isMixed = filled.length > 0 && filled.length < cells.length;
      return isMixed ? ask(play, depth, onRight, { entries }) : tellMistake(play, cells, result);
    }
    const actions = [[say("Try again"), () => ask(play, depth, onRight)]];
    const card = { tone: "bad", title: say("No answer"), body: [sentence(result.message)] };
    play.tell(flawCard(result.status, play.onEdit) ?? { ...card, actions });
  });
}

function tellMistake(play, cells, { message }) {
  const label = isFilled(play.game.entries[cells[0]])
    ? sayPlural("Erase it", "Erase them", cells.length)
    : say("Erase those marks");
  const actions = [[label, () => play.move((game) => game.erase(cells))], closing(play)];
  const card = { tone: "bad", title: say("Something is wrong"), body: [message], actions };
  play.tell({ ...card, cells, looks: flagged("wrong", cells) });
}

function tellWhere(play, step) {
  const { puzzle, progress } = play.game;
  const { cells, nudge } = step;
  const isBare = (cell) => !isFilled(progress.entries[cell]) && !progress.marks[cell].length;
  const hasNoMarks = !progress.marks.some((marks) => marks.length);
  const isLong = Boolean(step.parts ?? step.chain) && cells.some(isBare);
  const names = listed(cells.map((cell) => cellName(cell, puzzle.size)));
  const body = [nudge || say("Look at {cells}.", { cells: names })];
  const addAside = (text) => body.push(element("p.aside", text));
  if (isLong)
    addAside(say("This step is long, and is easier to follow with the pencil marks filled in."));
  else if (hasNoMarks && step.struck.size)
    addAside(say("This step narrows pencil marks, and you have none yet."));
  const fillMarks = () => {
    play.move((game) => game.fillMarks(false));
    tellWhere(play, step);
  };
  const next = [say("Tell me why"), () => tellWhy(play, step, 0)];
  const offer = (hasNoMarks || isLong) && [say("Fill in the marks"), fillMarks];
  const advice = { title: say("Where to look"), body, cells, looks: flagged("reason", cells) };
  tellDegree(play, advice, [next, offer]);
}

/** A long step is told part by part. Only the last part changes the grid. */
function tellWhy(play, step, place) {
  if (place < 0) return tellWhere(play, step);
  const { chain, parts = [step] } = step;
  const [part, all] = [parts[place], parts.length];
  const turn = (by) => () => tellWhy(play, step, place + by);
  const next = place === all - 1 ? applying(play, step) : [say("Go on"), turn(1)];
  // Every part has the same three buttons, so that none moves under the finger.
  const back = all > 1 && [say("Back"), turn(-1)];
  const trial = chain && [say("Play out the trial"), () => playOut(play, step)];
  const title = [play.techniqueLink(step.technique)];
  if (all > 1) title.push(", ", say("{part} of {all}", { part: place + 1, all }));
  const body = [chain ? `${chain[0].text} … ${chain.at(-1).text} ${step.text}` : part.text];
  const looks = stepLooks(part, play.game.puzzle, play.game.progress);
  const advice = { title, body, cells: part.cells, toRead: toRead(part), looks };
  tellDegree(play, advice, [next, back, trial]);
}

function applying(play, { placed, struck, changed }) {
  const apply = (game) => {
    game.cursor = changed[0];
    return game.applyStep(placed, struck);
  };
  const label = placed.length
    ? say("Write in {digit}", { digit: printed(placed[0][1]) })
    : say("Update my marks");
  return [label, () => play.move(apply)];
}

/** Hint does what the first action does. */
function tellDegree(play, advice, actions) {
  const [[, goOn]] = actions;
  play.tell({ ...advice, tone: "hint", actions: [...actions, closing(play)], goOn });
}
