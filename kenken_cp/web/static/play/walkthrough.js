// Stepping through reasoning: the whole explanation, or a hint's trial. It has a grid of its own,
// and never touches the game.

import { cellName } from "../puzzle/cells.js";
import { printed } from "../puzzle/digits.js";
import { isFilled, noProgress, toRecord } from "../puzzle/puzzle.js";
import { candidates } from "../puzzle/rules.js";
import { requestJson } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { button, byId, element, onClick, setAvailable } from "../ui/dom.js";
import { say, sayPlural } from "../ui/language.js";
import { levelName, listed, sentence, techniqueName } from "../ui/words.js";
import { flawCard } from "./standing.js";
import { stepLooks, stepOf, toRead } from "./steps.js";

/**
 * One frame for each step, a trial's chain coming before the trial. `before` is the last frame
 * whose result still stands, and `supposed` the [cell, digit] of each trial that is open.
 */
function* framesOf(steps, outer = [], supposed = [], before = null) {
  for (const [index, step] of steps.entries()) {
    const number = [...outer, index + 1];
    const { chain } = step;
    if (chain) yield* framesOf(chain, number, [...supposed, ...chain[0].placed], before);
    before = { step, number, supposed, before };
    yield before;
  }
}

/** The steps that lead up to a conclusion change nothing themselves. Numbers count from 1. */
function startOfArgument(steps, last) {
  const first = steps.slice(0, last).findLastIndex(({ changed }) => changed.length) + 1;
  return { number: first + 1, technique: steps[last].technique };
}

export class Walkthrough {
  #request = new LatestRequest();
  #play;
  #puzzle;
  #start;
  /** A frame without a step is the overview, with which an explanation opens. */
  #frames = [];
  #keySteps = [];
  #keyFrames = [];
  #index = 0;
  /** What is being told, or null, as for the Coach. */
  told = null;

  constructor(play) {
    this.#play = play;
    onClick({ "step-back": () => this.move(-1), "step-on": () => this.move(1) });
    byId("step-slider").addEventListener("input", ({ target }) => this.#go(target.valueAsNumber));
  }

  get isOpen() {
    return this.#frames.length > 0;
  }

  explain(puzzle) {
    const refuse = ({ status, message }) => {
      const card = { tone: "bad", title: say("No explanation"), body: [sentence(message)] };
      this.#tell({ card: flawCard(status, this.#play.onEdit) ?? card });
    };
    this.close();
    const actions = [[say("Cancel"), () => this.#play.backToGame()]];
    this.#tell({ card: { tone: "busy", title: say("Working it out…"), actions } });
    this.#request.run(
      (signal) => requestJson("explain", { body: toRecord(puzzle), signal }),
      (result) => {
        if (result.status !== "unique") return refuse(result);
        const steps = result.steps.map((record) => stepOf(record, puzzle.size));
        const keySteps = (result.key_steps ?? []).map((index) => startOfArgument(steps, index));
        this.#begin(puzzle, noProgress(puzzle), [{}, ...framesOf(steps)], keySteps);
      },
      refuse,
    );
  }

  playOut(puzzle, progress, trial) {
    this.#begin(puzzle, progress, [...framesOf([trial])], []);
  }

  close() {
    this.#request.cancel();
    this.#frames = [];
    this.told = null;
  }

  move(by) {
    this.#go(Math.max(0, Math.min(this.#frames.length - 1, this.#index + by)));
  }

  #begin(puzzle, start, frames, keySteps) {
    this.#puzzle = puzzle;
    this.#start = start;
    this.#frames = frames;
    this.#keySteps = keySteps;
    this.#keyFrames = keySteps.map((key) =>
      frames.find(({ number }) => number?.[0] === key.number),
    );
    byId("step-slider").max = frames.length - 1;
    this.#go(0);
    byId("step-on").focus({ preventScroll: true });
  }

  #go(index) {
    const frame = this.#frames[index];
    this.#index = index;
    byId("step-slider").value = index;
    setAvailable("step-back", index > 0);
    setAvailable("step-on", index < this.#frames.length - 1);
    setAvailable("step-key", Boolean(this.#nextKeyFrame()));
    const actions = [[say("Back to my game"), () => this.#play.leaveWalkthrough()]];
    if (frame.step && this.#isWholeSolve) this.#play.update((game) => game.noteSolutionShown());
    const { card, ...rest } = frame.step ? this.#stepTold(frame) : this.#overview();
    this.#tell({ card: { ...card, tone: "hint", actions }, ...rest });
  }

  /** Go to the next of the steps that crack the puzzle. */
  skip() {
    const frame = this.#nextKeyFrame();
    if (frame) this.#go(this.#frames.indexOf(frame));
  }

  #nextKeyFrame() {
    return this.#keyFrames.find((frame) => this.#frames.indexOf(frame) > this.#index);
  }

  get #isWholeSolve() {
    return !this.#frames[0].step;
  }

  /** Where a frame stands: in the whole solve, or among the steps of a hint's trial. */
  #placeOf(frame) {
    const [step, ...within] = frame.number;
    if (!this.#isWholeSolve)
      return say("Step {step} of {all} of the trial", {
        step: this.#index + 1,
        all: this.#frames.length,
      });
    if (!within.length) return say("Step {step} of {all}", { step, all: this.#stepCount });
    const trial = this.#frames.filter(({ number }) => number?.[0] === step);
    return say("Step {step}, part {part} of {all}", {
      step,
      part: trial.indexOf(frame) + 1,
      all: trial.length - 1,
    });
  }

  get #stepCount() {
    return this.#frames.at(-1).number[0];
  }

  #overview() {
    const links = this.#keySteps.map(({ number, technique }, place) => {
      const go = () => this.#go(this.#frames.indexOf(this.#keyFrames[place]));
      return button(
        say("Step {step}: {technique}", { step: number, technique: techniqueName(technique) }),
        go,
        "link",
      );
    });
    const whole = sayPlural(
      "The whole solve takes {count} step.",
      "The whole solve takes {count} steps.",
      this.#stepCount,
    );
    const crux = links.length
      ? sayPlural("This one cracks it:", "These {count} crack it:", links.length)
      : say("None is hard.");
    const body = [`${whole} ${crux}`, links.length > 0 && element("p.links", ...links)];
    return {
      card: { title: say("Key steps"), body },
      looks: (cell) => {
        const digit = this.#puzzle.givens[cell];
        return { digit, flags: { given: isFilled(digit) } };
      },
    };
  }

  #stepTold(frame) {
    const { step, supposed, before } = frame;
    const { size } = this.#puzzle;
    const suppositions = supposed.map(
      ([cell, digit]) => `${cellName(cell, size)} = ${printed(digit)}`,
    );
    const about = [
      this.#placeOf(frame),
      supposed.length
        ? say("supposing {entries}", { entries: listed(suppositions) })
        : levelName(step.level),
      ...(this.#keyFrames.includes(frame) ? [say("a key step")] : []),
    ];
    const { progress, tentative } = this.#knownAfter(before);
    const lookOf = stepLooks(step, this.#puzzle, progress);
    const looks = (cell) => {
      const { flags, ...look } = lookOf(cell);
      const isSupposed = flags.revealed ? supposed.length > 0 : tentative.has(cell);
      return { ...look, flags: { ...flags, supposed: isSupposed, printed: true } };
    };
    const card = { title: this.#play.techniqueLink(step.technique), body: [step.text] };
    return { card, cells: step.cells, toRead: toRead(step), looks, caption: about.join(" · ") };
  }

  #knownAfter(last) {
    const standing = [];
    for (let frame = last; frame; frame = frame.before) standing.unshift(frame);
    const progress = structuredClone(this.#start);
    const tentative = new Set();
    for (const { step, supposed } of standing) {
      for (const [cell, lost] of step.struck) {
        const left = candidates(this.#puzzle, progress, cell);
        progress.marks[cell] = left.filter((digit) => !lost.includes(digit));
      }
      for (const [cell, digit] of step.placed) {
        progress.entries[cell] = digit;
        if (supposed.length) tentative.add(cell);
      }
    }
    progress.marks = progress.marks.map((marks, cell) =>
      marks.length ? candidates(this.#puzzle, progress, cell) : marks,
    );
    return { progress, tentative };
  }

  #tell(told) {
    this.told = told;
    this.#play.showAdvice();
  }
}
