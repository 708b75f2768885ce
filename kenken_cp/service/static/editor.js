// The Enter view: drawing cages and typing their clues.

import { Board } from "./board.js";
import { Card } from "./card.js";
import { announce, byId, onClick, range, setAvailable } from "./dom.js";
import { Draft } from "./draft.js";
import { listenForDrags } from "./dragging.js";
import { keepFocusOut, listenForKeys, padKey } from "./keys.js";
import {
  areNeighbours,
  cellName,
  clueText,
  owners,
  parseClue,
  spokenClue,
  typedSign,
} from "./puzzle.js";
import { drafts } from "./saved.js";
import { Verdict } from "./verdict.js";
import { counted } from "./words.js";

const SIZES = range(29, 2);
const SIGN_NAMES = { "+": "Plus", "−": "Minus", "×": "Times", "÷": "Divide" };

export class Editor {
  #board = new Board(byId("editor-board"), "Puzzle being entered", (cell) => this.#select(cell));
  #card = new Card(byId("editor-card"), () => this.#board.focus());
  #verdict = new Verdict(this.#card, this);
  #cursor = 0;
  // One drag, or one run of typing in a cage, is a gesture, and is undone as a whole.
  #gesture = Symbol();
  #isTyping = false;
  draft = drafts.latest() ?? new Draft();

  constructor({ onPlay }) {
    this.onPlay = onPlay;
    const undo = () => this.#act((draft) => draft.undo());
    const redo = () => this.#act((draft) => draft.redo());
    onClick({
      "editor-undo": undo,
      "editor-redo": redo,
      "remove-cell": () => this.#removeCell(),
      "remove-cage": () => this.#removeCage(),
      "editor-clear": () => this.#act((draft) => draft.load({ size: draft.size, cages: [] })),
      "editor-check": () => this.check(),
    });
    listenForKeys(byId("editor"), { undo, redo, handle: (event) => this.#handleKey(event) });
    listenForDrags(this.#board, {
      onStart: (cell) => this.#select(cell),
      onEnter: (cell) => this.#extend(cell),
    });
    this.#connectFields();
    this.#buildPad();
    drafts.watch(
      () => this.draft,
      (draft) => this.#display((this.draft = draft)),
    );
    this.#display();
  }

  /** What was in the editor stays one Undo away. */
  load(puzzle, { entries, warnings } = {}) {
    this.#act((draft) => draft.load(puzzle, entries));
    this.check(warnings);
  }

  check(warnings) {
    const [first] = this.draft.unfinished;
    if (first !== undefined) {
      this.#select(first);
      this.#board.focus();
    }
    this.#verdict.ask(warnings);
  }

  change(edit) {
    edit(this.draft);
    drafts.save(this.draft);
    this.#display();
  }

  /** Paint again, and bring a cell into view if one is given. */
  paint(cellInView) {
    const { draft } = this;
    const cage = draft.cageAt(this.#cursor);
    const owner = owners(draft);
    const verdictOn = this.#verdict.looks();
    this.#board.paint(this.#cursor, (cell) => {
      const { digit, flags } = verdictOn(cell);
      const chosen = cage?.cells.includes(cell) ?? cell === this.#cursor;
      return { digit, flags: { loose: owner[cell] < 0, chosen, printed: true, ...flags } };
    });
    this.#board.bringIntoView(cellInView);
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

  #display() {
    const { size, cages } = this.draft;
    const sizes = [...new Set([...SIZES, size])].sort((one, other) => one - other);
    const menu = byId("editor-size");
    if (menu.length !== sizes.length || !SIZES.includes(size)) {
      menu.replaceChildren(...sizes.map((n) => new Option(`${n}×${n}`, n)));
    }
    menu.value = size;
    if (size !== this.#board.size) this.#cursor = 0;
    this.#board.setCages(
      size,
      cages.map((cage) => ({ cells: cage.cells, ...shownClue(cage) })),
    );
    this.#verdict.reset();
    this.paint();
  }

  #connectFields() {
    byId("editor-size").addEventListener("change", ({ target }) => {
      this.#act((draft) => draft.resize(Number(target.value)));
    });
    byId("clue").addEventListener("input", ({ target }) => this.#setClue(target.value));
    byId("clue").addEventListener("keydown", (event) => event.key === "Enter" && this.check());
  }

  #buildPad() {
    const typing = (key, spoken) => padKey(key, () => this.#type(key), spoken);
    const digits = [..."1234567890"].map((digit) => typing(digit));
    const signs = Object.entries(SIGN_NAMES).map(([sign, name]) => typing(sign, name));
    const rubOut = padKey("⌫", () => this.#rubOut(), "Delete the last character");
    byId("clue-keys").append(...digits, ...signs, rubOut);
    keepFocusOut(byId("editor-input"));
  }

  #handleKey({ key, shiftKey, target }) {
    const cell = this.#board.cellAfter(key);
    if (cell !== null) {
      if (shiftKey) this.#extend(cell);
      else this.#select(cell);
      this.#board.focus();
    } else if (/^\d$/.test(key) || typedSign(key)) this.#type(key);
    else if (key === "Backspace") this.#rubOut();
    else if (key === "Delete" && shiftKey) this.#removeCell();
    else if (key === "Delete") this.#removeCage();
    else if (key === "Enter" && this.#board.grid.contains(target)) this.check();
    else return false;
    return true;
  }

  #newGesture() {
    this.#gesture = Symbol();
    this.#isTyping = false;
  }

  #act(edit) {
    this.#newGesture();
    this.change(edit);
  }

  #select(cell) {
    this.#newGesture();
    this.#cursor = cell;
    this.paint();
  }

  /** Bring `cell` into the cursor's cage, if it touches it. */
  #extend(cell) {
    const anchor = this.#cursor;
    const cells = this.draft.cageAt(anchor)?.cells ?? [anchor];
    if (this.#isTyping) this.#newGesture();
    if (cells.includes(cell)) {
      this.#cursor = cell;
      this.paint();
    } else if (cells.some((other) => areNeighbours(other, cell, this.draft.size))) {
      this.#cursor = cell;
      this.change((draft) => draft.join(anchor, cell, this.#gesture));
    }
  }

  #removeCell() {
    this.#act((draft) => draft.release([this.#cursor]));
  }

  #removeCage() {
    this.#act((draft) => draft.release(draft.cageAt(this.#cursor)?.cells ?? []));
  }

  #clueParts() {
    const clue = this.draft.cageAt(this.#cursor)?.clue ?? "";
    return { digits: clue.replace(/\D/g, ""), sign: [...clue].map(typedSign).find(Boolean) ?? "" };
  }

  /** A digit starts the clue afresh, unless one is being typed. A sign replaces the sign. */
  #type(key) {
    const { digits, sign } = this.#clueParts();
    if (typedSign(key)) this.#setClue(digits + typedSign(key), Boolean(digits));
    else if (this.#isTyping) this.#setClue(digits + key + sign);
    else this.#setClue(key);
  }

  #rubOut() {
    const cage = this.draft.cageAt(this.#cursor);
    if (cage?.clue) this.#setClue(cage.clue.slice(0, -1));
    else if (cage) this.#removeCage();
  }

  #setClue(clue, isFinished = false) {
    if (!this.#isTyping) this.#newGesture();
    this.#isTyping = !isFinished;
    this.change((draft) => draft.setClue(this.#cursor, clue, this.#gesture));
    announce(`Cage ${shownClue(this.draft.cageAt(this.#cursor)).spoken}`);
  }
}

function shownClue({ clue, cells }) {
  const parsed = parseClue(clue, cells.length);
  const size = counted(cells.length, "cell");
  if (!parsed) return { clue: `…${clue.trim()}`, spoken: `without a clue, ${size}` };
  return { clue: clueText(parsed), spoken: `${spokenClue(parsed)}, ${size}` };
}
