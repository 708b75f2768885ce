// "Right so far?", and hints. A hint is one step from the player's own entries and pencil marks,
// told by degrees: where to look, why, and then applied to the grid.

import { cellName, cellsAt } from "../puzzle/cells.js";
import { printed } from "../puzzle/digits.js";
import { isFilled, toRecord } from "../puzzle/puzzle.js";
import { requestJson } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { element } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { listed, sentence } from "../ui/words.js";
import { flawCard } from "./standing.js";
import { stepLooks, stepOf, toRead } from "./steps.js";

export class Coach {
  #request = new LatestRequest();
  #play;
  #told = null;

  constructor(play) {
    this.#play = play;
  }

  /**
   * What is being told, or null: a `card`, the `cells` that it is about, and their `looks`.
   * `toRead` has the cells whose marks it speaks of.
   */
  get told() {
    return this.#told;
  }

  /** Drop whatever was said or asked. */
  reset() {
    this.#request.cancel();
    this.#told = null;
  }

  check() {
    this.#ask("check", ({ message }) => {
      const body = [
        sayPlural("{count} cell to go.", "{count} cells to go.", this.#play.game.emptyCells.length),
      ];
      this.#tell({ card: { tone: "good", title: message.replace(/\.$/, ""), body } });
    });
  }

  /** Each call goes one degree further. One request brings them all. */
  hint() {
    if (this.#told?.next) return this.#told.next();
    this.#ask("digit", ({ text, steps }) => {
      const step = stepOf(steps[0], this.#play.game.puzzle.size);
      this.#play.update((game) => game.countHint(step));
      this.#where(step, text);
    });
  }

  #ask(depth, onRight) {
    const { puzzle, progress, isSolved } = this.#play.game;
    if (isSolved) return;
    const body = toRecord(puzzle, progress);
    const refuse = ({ message }) => {
      const actions = [[say("Try again"), () => this.#ask(depth, onRight)]];
      this.#tell({
        card: { tone: "bad", title: say("No answer"), body: [sentence(message)], actions },
      });
    };
    this.#tell({
      card: { tone: "busy", title: say("Thinking…"), actions: [this.#closing(say("Cancel"))] },
    });
    this.#request.run(
      (signal) => requestJson("hint", { query: { depth }, body, signal }),
      (result) => {
        const flaw = flawCard(result.status, this.#play.onEdit);
        if (result.status === "hint") onRight(result);
        else if (result.status === "mistake") this.#mistake(result);
        else if (flaw) this.#tell({ card: flaw });
        else refuse(result);
      },
      refuse,
    );
  }

  #mistake({ wrong_cells: pairs, message }) {
    const cells = cellsAt(pairs, this.#play.game.puzzle.size);
    const areMarks = !cells.some((cell) => isFilled(this.#play.game.entries[cell]));
    const label = areMarks
      ? say("Erase those marks")
      : sayPlural("Erase it", "Erase them", cells.length);
    const erase = [label, () => this.#play.move((game) => game.erase(cells))];
    const actions = [erase, this.#closing()];
    const card = { tone: "bad", title: say("Something is wrong"), body: [message], actions };
    this.#tell({ card, cells, looks: flagged("wrong", cells) });
  }

  #where(step, nudge) {
    const { puzzle, progress } = this.#play.game;
    const names = step.cells.map((cell) => cellName(cell, puzzle.size));
    const isBare = (cell) => !isFilled(progress.entries[cell]) && !progress.marks[cell].length;
    const hasNone = !progress.marks.some((marks) => marks.length);
    const isLong = Boolean(step.parts ?? step.chain) && step.cells.some(isBare);
    const aside = isLong
      ? say("This step is long, and is easier to follow with the pencil marks filled in.")
      : hasNone &&
        step.struck.size > 0 &&
        say("This step narrows pencil marks, and you have none yet.");
    const body = [
      nudge || say("Look at {cells}.", { cells: listed(names) }),
      aside && element("p.aside", aside),
    ];
    const fillMarks = () => {
      this.#play.move((game) => game.fillMarks(false));
      this.#where(step, nudge);
    };
    const next = [say("Tell me why"), () => this.#why(step, nudge, 0)];
    const offer = (hasNone || isLong) && [say("Fill in the marks"), fillMarks];
    const told = { cells: step.cells, looks: flagged("reason", step.cells) };
    this.#degree(say("Where to look"), body, [next, offer], told);
  }

  /** A long step is told part by part. Only the last part changes the grid. */
  #why(step, nudge, place) {
    const { puzzle, progress } = this.#play.game;
    const { chain, parts = [step] } = step;
    const part = parts[place];
    const isLast = place === parts.length - 1;
    const turnTo = (other) => () =>
      other < 0 ? this.#where(step, nudge) : this.#why(step, nudge, other);
    const next = isLast ? this.#applying(step) : [say("Go on"), turnTo(place + 1)];
    // Every part has the same three buttons, so that none moves under the finger.
    const back = parts.length > 1 && [say("Back"), turnTo(place - 1)];
    const trial = chain && [say("Play out the trial"), () => this.#play.walkThrough(step)];
    const text = chain ? `${chain[0].text} … ${chain.at(-1).text} ${step.text}` : part.text;
    const count =
      parts.length > 1
        ? [", ", say("{part} of {all}", { part: place + 1, all: parts.length })]
        : [];
    const title = [this.#play.techniqueLink(step.technique), ...count];
    const looks = stepLooks(part, puzzle, progress);
    const told = { cells: part.cells, toRead: toRead(part), looks };
    this.#degree(title, [text], [next, back, trial], told);
  }

  #applying({ placed, struck }) {
    const [cell, digit] = placed[0] ?? [];
    const apply = () =>
      this.#play.move((game) => {
        game.cursor = cell ?? [...struck.keys()][0];
        return game.applyStep(placed, struck);
      });
    return [
      placed.length ? say("Write in {digit}", { digit: printed(digit) }) : say("Update my marks"),
      apply,
    ];
  }

  #degree(title, body, actions, told) {
    const card = { tone: "hint", title, body, actions: [...actions, this.#closing()] };
    this.#tell({ card, ...told, next: actions[0][1] });
  }

  #closing(label = say("Close")) {
    return [label, () => this.#play.backToGame()];
  }

  #tell(told) {
    this.#told = told;
    this.#play.showAdvice();
  }
}

const flagged = (flag, cells) => (cell) => ({ flags: { [flag]: cells.includes(cell) } });
