// Stepping through reasoning: the whole explanation, or a hint's trial. It has a grid of its own,
// and never touches the game's entries.

import { cellName } from "../puzzle/cells.js";
import { printed } from "../puzzle/digits.js";
import { noProgress, toRecord } from "../puzzle/puzzle.js";
import { candidates } from "../puzzle/rules.js";
import { button, byId, element, setAvailable } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { levelName, listed, sentence, techniqueName } from "../ui/words.js";
import { flawCard } from "./standing.js";
import { stepLooks, stepOf, toRead } from "./steps.js";

export function explain(play) {
  const { puzzle } = play.game;
  const waiting = { title: say("Working it out…"), outlastsMoves: true };
  play.ask("explain", { body: toRecord(puzzle) }, waiting, (result) => {
    if (result.status === "unique")
      return new Walkthrough(play, explanationOf(result, puzzle)).open();
    const card = { tone: "bad", title: say("No explanation"), body: [sentence(result.message)] };
    play.tell(flawCard(result.status, play.onEdit) ?? card);
  });
}

export function playOut(play, trial) {
  const frames = framesOf(trial, play.game.puzzle, play.game.progress);
  const place = (step) => say("Step {step} of {all} of the trial", { step, all: frames.length });
  frames.forEach((frame, index) => (frame.place = place(index + 1)));
  new Walkthrough(play, frames, play.advice).open();
}

/**
 * A step's frame, after those of its chain if it is a trial. `progress` is what is known before the
 * step. `supposed` has the [cell, digit] of each open trial, and `settled` is known without them.
 */
function framesOf(step, puzzle, progress, supposed = [], settled = progress) {
  const frames = [];
  let known = progress;
  for (const inner of step.chain ?? []) {
    frames.push(...framesOf(inner, puzzle, known, [...supposed, ...step.chain[0].placed], settled));
    known = progressAfter(inner, puzzle, known);
  }
  return [...frames, { step, progress, supposed, settled }];
}

function progressAfter({ placed, struck }, puzzle, progress) {
  const [entries, marks] = [[...progress.entries], [...progress.marks]];
  for (const [cell, digit] of placed) entries[cell] = digit;
  for (const [cell, lost] of struck) {
    marks[cell] = candidates(puzzle, progress, cell).filter((digit) => !lost.includes(digit));
  }
  return { entries, marks };
}

/** The overview, and then every frame with its `place` in words. A key step's has a `keyTitle`. */
function explanationOf(result, puzzle) {
  const steps = result.steps.map((record) => stepOf(record, puzzle.size));
  let progress = noProgress(puzzle);
  const framesByStep = steps.map((step, index) => {
    const frames = framesOf(step, puzzle, progress);
    frames.forEach((frame, part) => {
      const values = { step: index + 1, part: part + 1, all: frames.length - 1 };
      frame.place = say("Step {step}, part {part} of {all}", values);
    });
    frames.at(-1).place = say("Step {step} of {all}", { step: index + 1, all: steps.length });
    progress = progressAfter(step, puzzle, progress);
    return frames;
  });
  for (const last of result.key_steps ?? []) {
    // The steps that lead up to a conclusion change nothing themselves.
    const first = steps.slice(0, last).findLastIndex(({ changed }) => changed.length) + 1;
    const values = { step: first + 1, technique: techniqueName(steps[last].technique) };
    framesByStep[first][0].keyTitle = say("Step {step}: {technique}", values);
  }
  return [{ stepCount: steps.length }, ...framesByStep.flat()];
}

class Walkthrough {
  #play;
  #frames;
  #hint;
  #index;

  /** A trial goes back to its `hint` when it is left. */
  constructor(play, frames, hint = null) {
    this.#play = play;
    this.#frames = frames;
    this.#hint = hint;
  }

  open() {
    byId("step-slider").max = this.#frames.length - 1;
    this.turnTo(0);
    byId("step-on").focus({ preventScroll: true });
  }

  turnTo(index) {
    const last = this.#frames.length - 1;
    this.#index = byId("step-slider").value = Math.max(0, Math.min(last, index));
    setAvailable("step-back", index > 0);
    setAvailable("step-on", index < last);
    setAvailable("step-key", this.#nextKeyStep > 0);
    const frame = this.#frames[this.#index];
    if (frame.step && !this.#hint) this.#play.update((game) => game.noteSolutionShown());
    this.#play.tell({
      ...(frame.step ? this.#adviceAt(frame) : this.#overview(frame)),
      tone: "hint",
      actions: [[say("Back to my game"), () => this.leave()]],
      walkthrough: this,
      outlastsMoves: !this.#hint,
    });
  }

  move(by) {
    this.turnTo(this.#index + by);
  }

  /** Go to the next of the steps that crack the puzzle. */
  skip() {
    if (this.#nextKeyStep > 0) this.turnTo(this.#nextKeyStep);
  }

  leave() {
    this.#play.tell(this.#hint);
    this.#play.board.takeFocus();
  }

  get #nextKeyStep() {
    return this.#frames.findIndex(({ keyTitle }, index) => keyTitle && index > this.#index);
  }

  #overview({ stepCount }) {
    const links = this.#frames.flatMap(({ keyTitle }, index) =>
      keyTitle ? button(keyTitle, () => this.turnTo(index), "link") : [],
    );
    const whole = sayPlural(
      "The whole solve takes {count} step.",
      "The whole solve takes {count} steps.",
      stepCount,
    );
    const crux = links.length
      ? sayPlural("This one cracks it:", "These {count} crack it:", links.length)
      : say("None is hard.");
    const body = [`${whole} ${crux}`, links.length > 0 && element("p.links", ...links)];
    return { title: say("Key steps"), body, caption: "" };
  }

  #adviceAt({ step, progress, supposed, settled, place, keyTitle }) {
    const { puzzle } = this.#play.game;
    const named = ([cell, digit]) => `${cellName(cell, puzzle.size)} = ${printed(digit)}`;
    const about = supposed.length
      ? say("supposing {entries}", { entries: listed(supposed.map(named)) })
      : levelName(step.level);
    const caption = [place, about, keyTitle && say("a key step")].filter(Boolean).join(" · ");
    const marks = progress.marks.map((own, cell) =>
      own.length ? candidates(puzzle, progress, cell) : own,
    );
    const lookOf = stepLooks(step, puzzle, { ...progress, marks });
    const looks = (cell) => {
      const look = lookOf(cell);
      const isSupposed = supposed.length > 0 && look.digit !== settled.entries[cell];
      return { ...look, flags: { ...look.flags, supposed: isSupposed, printed: true } };
    };
    const title = this.#play.techniqueLink(step.technique);
    return { title, body: [step.text], cells: step.cells, toRead: toRead(step), looks, caption };
  }
}
