// Stepping through the whole explanation. It has a grid of its own, and never touches the game.

import { Errand, requestJson } from "./api.js";
import { byId, element, onClick, range, setAvailable } from "./dom.js";
import { cellAt, cellName, shareLine, toRecord } from "./puzzle.js";
import { capitalised, sentence, typeset } from "./words.js";

/**
 * One frame for each step, a trial's chain coming before the trial. `before` is the last frame
 * whose result still stands, and `supposed` the [row, column, digit] of each trial that is open.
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

/** A trial's text begins with those of its chain, which have had their own frames. */
function ownText({ text, chain = [] }) {
  return text.slice(chain.reduce((length, inner) => length + inner.text.length + 1, 0));
}

export class Walkthrough {
  #errand = new Errand();
  #card;
  #onChange;
  #size = 0;
  #frames = [];
  #index = 0;
  isOpen = false;

  /** `onChange(cell)` asks for the grid to be painted again, with that cell in view. */
  constructor(card, onChange) {
    this.#card = card;
    this.#onChange = onChange;
    onClick({ "step-back": () => this.move(-1), "step-on": () => this.move(1) });
    byId("step-slider").addEventListener("input", ({ target }) =>
      this.#go(target.valueAsNumber - 1),
    );
  }

  open(puzzle) {
    const refuse = (reason) =>
      this.#card.show({ tone: "bad", title: "No explanation", body: [reason] });
    this.#card.show({ tone: "busy", title: "Working it out…" });
    this.#errand.run(
      (signal) => requestJson("explain", { body: toRecord(puzzle), signal }),
      ({ status, message, steps }) => {
        if (status === "unique") this.#begin(puzzle.size, steps);
        else refuse(typeset(sentence(message)));
      },
      refuse,
    );
  }

  close() {
    this.#errand.cancel();
    this.isOpen = false;
  }

  move(by) {
    this.#go(Math.max(0, Math.min(this.#frames.length - 1, this.#index + by)));
  }

  /** Each cell's look at this step. Candidates are shown once a step has narrowed them. */
  looks() {
    const { step, before, supposed } = this.#frames[this.#index];
    const { digits, candidates, tentative } = this.#knownAfter(before);
    const struck = digits.map(() => []);
    const reason = new Set(step.cells.map((pair) => cellAt(pair, this.#size)));
    const placed = new Map(this.#located(step.placed));
    for (const [cell, digit] of this.#located(step.eliminated)) struck[cell].push(digit);
    return (cell) => ({
      digit: placed.get(cell) ?? digits[cell],
      marks: candidates[cell].narrowed || struck[cell].length ? [...candidates[cell].left] : [],
      struck: struck[cell],
      flags: {
        reason: reason.has(cell),
        revealed: placed.has(cell),
        supposed: placed.has(cell) ? supposed.length > 0 : tentative.has(cell),
        printed: true,
      },
    });
  }

  #begin(size, steps) {
    this.#size = size;
    this.#frames = [...framesOf(steps)];
    this.isOpen = true;
    byId("step-slider").max = this.#frames.length;
    this.#go(0);
    byId("step-on").focus({ preventScroll: true });
  }

  #go(index) {
    const { step, number, supposed } = this.#frames[index];
    this.#index = index;
    byId("step-slider").value = index + 1;
    setAvailable("step-back", index > 0);
    setAvailable("step-on", index < this.#frames.length - 1);
    this.#onChange(cellAt(step.placed[0] ?? step.cells[0] ?? [0, 0], this.#size));
    const suppositions = this.#located(supposed).map(
      ([cell, digit]) => `${cellName(cell, this.#size)} is ${digit}`,
    );
    const about = supposed.length ? `supposing ${suppositions.join(" and ")}` : step.level;
    const count = `Step ${number.join(".")} of ${this.#frames.at(-1).number[0]} · ${about}`;
    this.#card.show({
      tone: "hint",
      title: capitalised(step.technique),
      body: [typeset(ownText(step)), element("p.aside", count)],
    });
  }

  #knownAfter(last) {
    const size = this.#size;
    const digits = Array(size * size).fill(0);
    const candidates = digits.map(() => ({ left: new Set(range(size, 1)), narrowed: false }));
    const tentative = new Set();
    for (let frame = last; frame; frame = frame.before) {
      for (const [cell, digit] of this.#located(frame.step.eliminated)) {
        candidates[cell].left.delete(digit);
        candidates[cell].narrowed = true;
      }
      for (const [cell, digit] of this.#located(frame.step.placed)) {
        digits[cell] = digit;
        if (frame.supposed.length) tentative.add(cell);
        candidates.forEach(({ left }, other) => shareLine(cell, other, size) && left.delete(digit));
      }
    }
    return { digits, candidates, tentative };
  }

  #located(triples) {
    return triples.map((triple) => [cellAt(triple, this.#size), triple[2]]);
  }
}
