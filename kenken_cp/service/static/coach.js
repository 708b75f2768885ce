// "Am I right so far?", and hints by degrees: where to look, why, and then the digit.

import { Errand, requestJson } from "./api.js";
import { element } from "./dom.js";
import { cellAt, cellName, toRecord } from "./puzzle.js";
import { capitalised, counted, sentence, typeset } from "./words.js";

const NO_HINT = { multiple: "Several solutions", none: "No solution", unknown: "Out of time" };

export class Coach {
  #errand = new Errand();
  #card;
  #play;
  #next = null;
  /** What to show on the grid: {reason, wrong}, lists of cells, and `revealed`, {cell, digit}. */
  overlay = {};

  constructor(card, play) {
    this.#card = card;
    this.#play = play;
  }

  /** Drop whatever was said or asked about other entries, and say how the game stands. */
  reset() {
    this.#errand.cancel();
    this.#next = null;
    this.overlay = {};
    this.#card.show(this.#standing());
  }

  check() {
    this.#ask("check", ({ message }) => {
      const left = this.#play.game.entries.filter((digit) => !digit).length;
      const title = message.replace(/\.$/, "");
      this.#tell({ tone: "good", title, body: [`${counted(left, "cell")} to go.`] });
    });
  }

  /** Each call goes one degree further. One request brings them all. */
  hint() {
    if (this.#next) this.#next();
    else this.#ask("digit", (hint) => this.#where(hint));
  }

  #standing() {
    const { game } = this.#play;
    if (game.isSolved) {
      const help = game.hints ? `, with ${counted(game.hints, "hint")}` : "";
      const body = [`Every row, column and cage is right${help}.`];
      return {
        tone: "good",
        title: "Solved!",
        body,
        actions: [["Play another", this.#play.onNew]],
      };
    }
    if (game.entries.every(Boolean)) {
      return {
        tone: "bad",
        title: "Not quite",
        body: ["The grid is full, but the marked cells break a rule."],
      };
    }
    const rules =
      `Put 1 to ${game.puzzle.size} once in each row and column. ` +
      "The digits in a cage must make its target with its operator.";
    const hidden =
      game.puzzle.cages.some(({ op }) => op === "?") && "A ? stands for any of + − × ÷.";
    return { tone: "idle", title: "How to play", body: [rules, hidden] };
  }

  #ask(depth, onRight) {
    const { puzzle, entries, isSolved } = this.#play.game;
    if (isSolved) return;
    this.#tell({ tone: "busy", title: "Thinking…" });
    this.#errand.run(
      (signal) =>
        requestJson("hint", { query: { depth }, body: toRecord(puzzle, entries), signal }),
      (result) => {
        if (result.status === "hint") onRight(result);
        else if (result.status === "mistake") this.#mistake(result);
        else this.#noHint(result);
      },
      (reason) => this.#tell({ tone: "bad", title: "No answer", body: [reason] }),
    );
  }

  #noHint({ status, message }) {
    const actions = status === "unknown" ? [] : [["Open in the editor", this.#play.onEdit]];
    this.#tell({
      tone: "bad",
      title: NO_HINT[status],
      body: [typeset(sentence(message))],
      actions,
    });
  }

  #mistake({ wrong_cells: pairs, message }) {
    const wrong = this.#cellsOf(pairs);
    const erase = () => this.#play.change((game) => game.erase(wrong));
    const actions = [[wrong.length > 1 ? "Erase them" : "Erase it", erase]];
    this.#tell({ tone: "bad", title: "Something is wrong", body: [message], actions }, { wrong });
  }

  #where(hint) {
    const reason = this.#cellsOf(hint.cells);
    const { size } = this.#play.game.puzzle;
    const names = reason.map((cell) => cellName(cell, size));
    const listed =
      names.length > 8 ? `, from ${names[0]} to ${names.at(-1)}` : `: ${names.join(", ")}`;
    this.#play.game.hints++;
    const body = [`Look at the highlighted ${reason.length > 1 ? "cells" : "cell"}${listed}.`];
    this.#degree("Where to look", body, ["Tell me why", () => this.#why(hint, reason)], { reason });
  }

  #why(hint, reason) {
    const next = ["Show the digit", () => this.#digit(hint)];
    this.#degree(capitalised(hint.technique), [typeset(hint.text)], next, { reason });
  }

  #digit({ steps }) {
    const { size } = this.#play.game.puzzle;
    const [row, column, digit] = steps.at(-1).placed[0];
    const cell = cellAt([row, column], size);
    const texts = steps.map(({ text }) => typeset(text));
    const body =
      texts.length > 1 ? [element("ol", ...texts.map((text) => element("li", text)))] : texts;
    const write = () =>
      this.#play.change((game) => {
        game.cursor = cell;
        return game.enter(cell, digit);
      });
    const reason = this.#cellsOf(steps.flatMap(({ cells }) => cells));
    const overlay = { reason, revealed: { cell, digit } };
    this.#degree(`${cellName(cell, size)} is ${digit}`, body, ["Write it in", write], overlay);
  }

  #degree(title, body, next, overlay) {
    const close = () => {
      this.reset();
      this.#play.refresh();
    };
    this.#tell({ tone: "hint", title, body, actions: [next, ["Close", close]] }, overlay);
    this.#next = next[1];
  }

  #tell(content, overlay = {}) {
    this.#next = null;
    this.overlay = overlay;
    this.#card.show(content);
    this.#play.refresh(overlay.revealed?.cell ?? (overlay.reason ?? overlay.wrong)?.[0]);
  }

  #cellsOf(pairs) {
    return pairs.map((pair) => cellAt(pair, this.#play.game.puzzle.size));
  }
}
