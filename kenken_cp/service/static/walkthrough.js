// Stepping through the whole explanation. It has a grid of its own, and never touches the game.

import { Errand, requestJson } from "./api.js";
import { byId, element, onClick, range, setAvailable } from "./dom.js";
import { cellAt, shareLine, toRecord } from "./puzzle.js";
import { capitalised, sentence, typeset } from "./words.js";

export class Walkthrough {
  #errand = new Errand();
  #card;
  #onChange;
  #size = 0;
  #steps = [];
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
    this.#go(Math.max(0, Math.min(this.#steps.length - 1, this.#index + by)));
  }

  /** Each cell's look at this step. Candidates are shown once a step has narrowed them. */
  looks() {
    const step = this.#steps[this.#index];
    const { digits, candidates } = this.#knownBefore();
    const struck = digits.map(() => []);
    const reason = new Set(step.cells.map((pair) => cellAt(pair, this.#size)));
    const placed = new Map(this.#located(step.placed));
    for (const [cell, digit] of this.#located(step.eliminated)) struck[cell].push(digit);
    return (cell) => ({
      digit: placed.get(cell) ?? digits[cell],
      marks: candidates[cell].narrowed || struck[cell].length ? [...candidates[cell].left] : [],
      struck: struck[cell],
      flags: { reason: reason.has(cell), revealed: placed.has(cell), printed: true },
    });
  }

  #begin(size, steps) {
    this.#size = size;
    this.#steps = steps;
    this.isOpen = true;
    byId("step-slider").max = steps.length;
    this.#go(0);
    byId("step-on").focus({ preventScroll: true });
  }

  #go(index) {
    const step = this.#steps[index];
    this.#index = index;
    byId("step-slider").value = index + 1;
    setAvailable("step-back", index > 0);
    setAvailable("step-on", index < this.#steps.length - 1);
    this.#onChange(cellAt(step.placed[0] ?? step.cells[0] ?? [0, 0], this.#size));
    const count = element("p.aside", `Step ${index + 1} of ${this.#steps.length} · ${step.level}`);
    this.#card.show({
      tone: "hint",
      title: capitalised(step.technique),
      body: [typeset(step.text), count],
    });
  }

  #knownBefore() {
    const size = this.#size;
    const digits = Array(size * size).fill(0);
    const candidates = digits.map(() => ({ left: new Set(range(size, 1)), narrowed: false }));
    for (const { placed, eliminated } of this.#steps.slice(0, this.#index)) {
      for (const [cell, digit] of this.#located(eliminated)) {
        candidates[cell].left.delete(digit);
        candidates[cell].narrowed = true;
      }
      for (const [cell, digit] of this.#located(placed)) {
        digits[cell] = digit;
        candidates.forEach(({ left }, other) => shareLine(cell, other, size) && left.delete(digit));
      }
    }
    return { digits, candidates };
  }

  #located(triples) {
    return triples.map((triple) => [cellAt(triple, this.#size), triple[2]]);
  }
}
