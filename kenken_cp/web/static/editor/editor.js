// The Enter view: drawing cages and typing their clues.

import { Board } from "../board/board.js";
import { areNeighbours, cellName, owners } from "../puzzle/cells.js";
import { clueText, spokenClue } from "../puzzle/clues.js";
import { digitsText } from "../puzzle/digits.js";
import { OPERATORS, VISIBLE } from "../puzzle/operators.js";
import { drafts } from "../storage/saved.js";
import { Card } from "../ui/card.js";
import { announce, button, byId, onClick, range, setAvailable } from "../ui/dom.js";
import { keepFocusOnGrid, listenForKeys } from "../ui/keys.js";
import { dismiss } from "../ui/notices.js";
import { capitalised, counted } from "../ui/words.js";
import { ClueTyping, isClueKey } from "./clue-typing.js";
import { listenForDrags } from "./dragging.js";
import { paintPicture } from "./source-picture.js";
import { Verdict } from "./verdict.js";

const SIZES = range(29, 2);
const SMALLEST_CELL = 24;

export class Editor {
  #view = byId("editor");
  #board = new Board(this.#view, "Puzzle being entered", (cell) => this.#select(cell));
  #verdict = new Verdict(new Card(byId("editor-card"), () => this.#board.takeFocus()), this);
  #typing = new ClueTyping();
  #cursor = 0;
  // One drag, or one run of typing in a cage, is a gesture, and is undone as a whole.
  #gesture = Symbol();
  #isTyping = false;
  /** The cells that the present drag has crossed. */
  #stroke = [];
  draft;

  constructor({ onPlay }) {
    this.onPlay = onPlay;
    const undo = () => this.act((draft) => draft.undo());
    const redo = () => this.act((draft) => draft.redo());
    onClick({
      "editor-undo": undo,
      "editor-redo": redo,
      "remove-cell": () => this.#removeCell(),
      "remove-cage": () => this.#removeCage(),
      "editor-clear": () => this.act((draft) => draft.clear()),
      "editor-check": () => this.check(),
    });
    for (const part of this.#view.querySelectorAll(".controls, .messages, .caption")) {
      keepFocusOnGrid(part, this.#board);
    }
    listenForKeys(this.#view, { undo, redo, handle: (event) => this.#handleKey(event) });
    listenForDrags(this.#board, {
      onStart: (cell) => this.#select(cell),
      onEnter: (cell) => this.#dragTo(cell),
    });
    this.#connectFields();
    this.#buildPad();
    drafts.onChange(() => drafts.current(this.draft) !== this.draft && this.open(this.draft));
  }

  open(draft) {
    this.draft = drafts.current(draft);
    this.#newGesture();
    this.#display();
  }

  check() {
    const first = this.draft.unfinished[0] ?? this.draft.doubted[0]?.cells[0];
    if (first !== undefined) {
      this.#select(first);
      this.#board.focus();
    }
    this.#verdict.ask();
  }

  /** Make a change that is undone on its own. */
  act(edit) {
    this.#newGesture();
    this.#change(edit);
  }

  /** Paint again, and bring these cells into view, if any are given. */
  paint(cellsInView) {
    const { draft } = this;
    const cage = draft.cageAt(this.#cursor);
    const owner = owners(draft);
    const verdictOn = this.#verdict.looks();
    paintPicture(drafts.keyOf(draft), draft, this.#cursor);
    this.#board.paint(this.#cursor, (cell) => {
      const { flags, ...look } = verdictOn(cell);
      const chosen = cage?.cells.includes(cell) ?? cell === this.#cursor;
      const doubted = draft.cages[owner[cell]]?.doubted;
      const digit = draft.state.progress?.entries[cell];
      return { digit, ...look, flags: { loose: owner[cell] < 0, chosen, doubted, ...flags } };
    });
    if (cellsInView) this.#board.viewport.frame(cellsInView);
    const about = cage
      ? `${cage.clue || "no clue yet"} · ${counted(cage.cells.length, "cell")}`
      : "no cage";
    byId("editor-caption").textContent = `${cellName(this.#cursor, draft.size)} · ${about}`;
    if (byId("clue").value !== (cage?.clue ?? "")) byId("clue").value = cage?.clue ?? "";
    setAvailable("editor-undo", draft.canUndo);
    setAvailable("editor-redo", draft.canRedo);
    setAvailable("remove-cell", Boolean(cage));
    setAvailable("remove-cage", Boolean(cage));
  }

  /** Every change to the draft goes through here: it is made to the latest state, and saved. */
  #change(edit) {
    this.draft = drafts.current(this.draft);
    edit(this.draft);
    if (this.draft.isEdited || this.draft.cages.length) drafts.save(this.draft);
    else drafts.remove(this.draft);
    dismiss("passing");
    this.#display();
  }

  #display() {
    const { size, digits, state } = this.draft;
    const sizes = [...new Set([...SIZES, size])].sort((one, other) => one - other);
    const menu = byId("editor-size");
    if (menu.length !== sizes.length || !SIZES.includes(size)) {
      menu.replaceChildren(...sizes.map((n) => new Option(`${n}×${n}`, n)));
    }
    menu.value = size;
    byId("editor-digits").value = state.digits || digitsText(digits);
    byId("editor-digits").ariaInvalid = String(Boolean(this.draft.digitsFault));
    if (size !== this.#board.size) this.#cursor = 0;
    const cages = state.cages.map((cage) => this.#shown(cage));
    this.#board.setCages({ size, digits, cages }, SMALLEST_CELL);
    this.#verdict.reset();
    this.paint();
  }

  #shown(cage) {
    const { cells } = cage;
    const parsed = this.draft.parsed(cage);
    const size = counted(cells.length, "cell");
    if (!parsed) return { cells, clue: `…${cage.clue.trim()}`, spoken: `without a clue, ${size}` };
    return { cells, clue: clueText(parsed), spoken: `${spokenClue(parsed)}, ${size}` };
  }

  #connectFields() {
    byId("editor-size").addEventListener("change", ({ target }) => {
      this.act((draft) => draft.resize(Number(target.value)));
    });
    byId("editor-digits").addEventListener("change", ({ target }) => {
      this.act((draft) => draft.setDigits(target.value));
    });
    byId("clue").addEventListener("input", ({ target }) => {
      this.#typing.end();
      this.#setClue(target.value);
    });
    byId("clue").addEventListener("keydown", (event) => event.key === "Enter" && this.check());
  }

  #buildPad() {
    const digits = [..."1234567890"].map((digit) => button(digit, () => this.#type(digit), "key"));
    const signs = [...VISIBLE, "?"].map((op) => {
      const { sign, spoken } = OPERATORS[op];
      return button(sign, () => this.#type(op), "key.sign", capitalised(spoken));
    });
    const rubOut = button("⌫", () => this.#rubOut(), "key.rub-out", "Delete the last character");
    byId("clue-keys").append(...digits, ...signs, rubOut);
  }

  #handleKey({ key, shiftKey, target }) {
    const cell = this.#board.cellAfter(key);
    if (cell !== null) {
      if (shiftKey) this.#extend(cell);
      else this.#select(cell);
      this.#board.focus();
    } else if (isClueKey(key)) this.#type(key);
    else if (key === "Backspace") this.#rubOut();
    else if (key === "Delete" && shiftKey) this.#removeCell();
    else if (key === "Delete") this.#removeCage();
    else if (key === "Enter" && this.#board.grid.contains(target)) this.check();
    else if (key === "Escape") this.#board.focus();
    else return false;
    return true;
  }

  #newGesture() {
    this.#gesture = Symbol();
    this.#isTyping = false;
    this.#typing.end();
  }

  #select(cell) {
    this.#newGesture();
    this.#cursor = cell;
    this.#stroke = [cell];
    this.paint();
  }

  #touchesChosenCage(cell) {
    const cells = this.draft.cageAt(this.#cursor)?.cells ?? [this.#cursor];
    return cells.some((other) => other === cell || areNeighbours(other, cell, this.draft.size));
  }

  /** Bring `cell` into the cursor's cage. */
  #extend(cell) {
    const anchor = this.#cursor;
    if (cell === anchor) return;
    if (this.#isTyping) this.#newGesture();
    this.#cursor = cell;
    this.#change((draft) => draft.join(anchor, cell, this.#gesture));
  }

  /** The cage takes in the cells of the stroke. Going back along it gives them up again. */
  #dragTo(cell) {
    if (cell === this.#stroke.at(-2)) this.#stroke.pop();
    else if (cell !== this.#stroke.at(-1) && this.#touchesChosenCage(cell)) this.#stroke.push(cell);
    else return;
    const [anchor, ...crossed] = this.#stroke;
    this.#cursor = cell;
    this.#change((draft) => {
      draft.takeBack(this.#gesture);
      for (const other of crossed) draft.join(anchor, other, this.#gesture);
    });
  }

  #removeCell() {
    this.act((draft) => draft.release([this.#cursor]));
  }

  #removeCage() {
    this.act((draft) => draft.release(draft.cageAt(this.#cursor)?.cells ?? []));
  }

  #type(key) {
    this.#setClue(this.#typing.press(key, this.draft.cageAt(this.#cursor), this.draft.digits));
  }

  #rubOut() {
    const clue = this.draft.cageAt(this.#cursor)?.clue;
    if (clue) this.#setClue(this.#typing.rubOut(clue));
  }

  #setClue(clue) {
    if (!this.#isTyping) this.#gesture = Symbol();
    this.#isTyping = true;
    this.#change((draft) => draft.setClue(this.#cursor, clue, this.#gesture));
    announce(`Cage ${this.#shown(this.draft.cageAt(this.#cursor)).spoken}`);
  }
}
