// The Enter view: drawing cages, regions and houses, and typing clues and digits. The menu beside
// the Clue field chooses the layer that the pointer and the keys work on.

import { Board } from "../board/board.js";
import { areNeighbours, cellName, cellsOf } from "../puzzle/cells.js";
import { digitsText } from "../puzzle/digits.js";
import { OPERATORS, VISIBLE } from "../puzzle/operators.js";
import { drafts } from "../storage/saved.js";
import { Card } from "../ui/card.js";
import { announce, button, byId, onClick, range, setAvailable } from "../ui/dom.js";
import { listenForKeys } from "../ui/keys.js";
import { say } from "../ui/language.js";
import { dismiss } from "../ui/notices.js";
import { capitalised, cellCount } from "../ui/words.js";
import { ClueTyping, isClueKey } from "./clue-typing.js";
import { listenForDrags } from "./dragging.js";
import { connectRules } from "./rules-dialog.js";
import { paintPicture } from "./source-picture.js";
import { Verdict } from "./verdict.js";

const SIZES = range(29, 2);
const SMALLEST_CELL = 24;
const DIGIT_LAYERS = ["givens", "entries"];

const sizeMenu = byId("editor-size");
const digitsField = byId("editor-digits");
const layerMenu = byId("editor-layer");
const clueField = byId("clue");

const sizeOption = (size) => new Option(`${size}×${size}`, size);

export class Editor {
  #view = byId("editor");
  #board = new Board(this.#view, say("Puzzle being entered"), (cell) => this.#select(cell));
  #verdict = new Verdict(new Card(byId("editor-card"), () => this.#board.takeFocus()), this);
  #cursor = 0;
  // The two gestures, each undone as a whole: the cells that a drag has crossed, and a run of keys.
  #stroke;
  #typing;
  draft;

  constructor({ onPlay, onNew }) {
    this.onPlay = onPlay;
    const undo = () => this.act((draft) => draft.undo());
    const redo = () => this.act((draft) => draft.redo());
    onClick({
      "editor-undo": undo,
      "editor-redo": redo,
      "remove-cell": () => this.#remove("cell"),
      "remove-cage": () => this.#remove("group"),
      "editor-new": onNew,
      "editor-check": () => this.check(),
    });
    const handle = (event) => this.#handleKey(event);
    listenForKeys(this.#view, this.#board, { undo, redo, handle });
    listenForDrags(this.#board, {
      onStart: (cell) => this.#select(cell),
      onEnter: (cell) => this.#dragTo(cell),
    });
    this.#connectFields();
    this.#buildPad();
    connectRules(this);
    drafts.onChange(() => drafts.current(this.draft) !== this.draft && this.open(this.draft));
  }

  open(draft) {
    const isSame = this.draft && drafts.keyOf(draft) === drafts.keyOf(this.draft);
    this.draft = drafts.current(draft);
    this.chooseLayer(isSame ? this.layer : "cages");
  }

  get layer() {
    return layerMenu.value;
  }

  chooseLayer(layer) {
    layerMenu.value = layer;
    this.#endGestures();
    this.#display();
  }

  confirmDoubt() {
    const doubt = this.#doubt;
    if (doubt.cells.includes(this.#cursor)) this.act((draft) => draft.confirm(doubt));
    this.check();
  }

  check() {
    const { unfinished, rulesFault } = this.draft;
    const first = unfinished[0] ?? this.#doubt?.cells[0];
    if (first !== undefined && !rulesFault) {
      const isGiven = !unfinished.length && "digit" in this.#doubt;
      this.chooseLayer(isGiven ? "givens" : "cages");
      this.#select(first);
      this.#board.focus();
    }
    this.#verdict.ask();
  }

  /** On a short screen a verdict covers the clue keys, until a cell is chosen. */
  makeRoomForCard(isNeeded) {
    this.#view.classList.toggle("judged", isNeeded);
  }

  /** Make a change that is undone on its own. */
  act(edit) {
    this.#endGestures();
    this.#change(edit);
  }

  /** Paint again, and bring these cells into view, if any are given. */
  paint(cellsInView) {
    const { draft } = this;
    const { cages, givens, progress } = draft.state;
    const group = draft.groupAt(this.#cursor, this.layer);
    const chosen = this.#chosenCells;
    const loose = new Set(cages.length || !givens.length ? draft.uncaged : []);
    const doubts = cellsOf(draft.doubted).flat();
    const own = (cell) => ({
      digit: draft.parts.givens[cell] ?? progress?.entries[cell],
      flags: {
        loose: loose.has(cell),
        chosen: chosen.includes(cell),
        doubted: doubts.includes(cell),
      },
    });
    paintPicture(drafts.keyOf(draft), draft, this.#cursor, () => this.paint());
    this.#board.paint(this.#cursor, own, (cell) => this.#verdict.lookOf(cell));
    if (cellsInView) this.#board.viewport.frame(cellsInView);
    const { clue = "", cells } = draft.groupAt(this.#cursor) ?? {};
    const about = cells ? [clue || say("no clue yet"), cellCount(cells.length)] : [say("no cage")];
    byId("editor-caption").textContent = [cellName(this.#cursor, draft.size), ...about].join(" · ");
    if (clueField.value !== clue) clueField.value = clue;
    setAvailable("editor-undo", draft.canUndo);
    setAvailable("editor-redo", draft.canRedo);
    for (const id of ["remove-cell", "remove-cage"]) setAvailable(id, Boolean(group));
  }

  /** The cursor, with the rest of its cage, region or house in the chosen layer. */
  get #chosenCells() {
    return this.draft.groupAt(this.#cursor, this.layer)?.cells ?? [this.#cursor];
  }

  /** The doubted cage or given that the next confirmation is for. */
  get #doubt() {
    const { doubted } = this.draft;
    return doubted.find(({ cells }) => cells.includes(this.#cursor)) ?? doubted[0];
  }

  /** Every change to the draft goes through here: it is made to the latest state, and saved. */
  #change(edit) {
    this.draft = drafts.current(this.draft);
    edit(this.draft);
    if (this.draft.isEdited || !this.draft.isBlank) drafts.save(this.draft);
    else drafts.remove(this.draft);
    dismiss("passing");
    this.#display();
  }

  #display() {
    const { size, digits, digitsFault, state, plan } = this.draft;
    if (size !== this.#board.size) this.#cursor = 0;
    // A file may bring a size that is too large or too small to draw.
    if (!sizeMenu.querySelector(`[value="${size}"]`)) sizeMenu.add(sizeOption(size));
    sizeMenu.value = size;
    digitsField.value = state.digits || digitsText(digits);
    digitsField.ariaInvalid = String(Boolean(digitsFault));
    layerMenu.lastElementChild.disabled = !state.progress;
    if (layerMenu.selectedOptions[0].disabled) layerMenu.value = "cages";
    clueField.disabled = this.layer !== "cages";
    this.#board.setPlan(plan, SMALLEST_CELL);
    this.#verdict.reset();
  }

  #connectFields() {
    sizeMenu.append(...SIZES.map(sizeOption));
    sizeMenu.onchange = () => this.act((draft) => draft.resize(Number(sizeMenu.value)));
    digitsField.onchange = () => this.act((draft) => draft.setDigits(digitsField.value));
    layerMenu.onchange = () => this.chooseLayer(this.layer);
    clueField.addEventListener("keydown", ({ key }) => key === "Enter" && this.check());
    clueField.oninput = () => {
      this.#typing.end();
      this.#setClue(clueField.value);
    };
  }

  #buildPad() {
    const digits = [..."1234567890"].map((digit) => button(digit, () => this.#type(digit), "key"));
    const signs = [...VISIBLE, "?"].map((op) => {
      const { sign, spoken } = OPERATORS[op];
      return button(sign, () => this.#type(op), "key.sign", capitalised(spoken));
    });
    const spoken = say("Delete the last character");
    const rubOut = button("⌫", () => this.#rubOut(), "key.rub-out", spoken);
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
    else if (key === "Delete") this.#remove(shiftKey ? "cell" : "group");
    else if (key === "Enter" && this.#board.grid.contains(target)) this.check();
    else if (key === " " && this.#doubt && !target.closest("button")) this.confirmDoubt();
    else if (key === "Escape") this.#board.focus();
    else return false;
    return true;
  }

  #endGestures() {
    this.#stroke = [this.#cursor];
    this.#typing = new ClueTyping();
  }

  #select(cell) {
    this.#cursor = cell;
    this.#endGestures();
    this.makeRoomForCard(false);
    this.paint();
  }

  /** Bring `cell` into the cursor's cage. */
  #extend(cell) {
    const anchor = this.#cursor;
    if (cell === anchor || DIGIT_LAYERS.includes(this.layer)) return;
    this.#typing = new ClueTyping();
    this.#cursor = cell;
    this.#change((draft) => draft.join(anchor, cell, this.layer, this.#stroke));
  }

  /** The cage takes in the cells of the stroke. Going back along it gives them up again. */
  #dragTo(cell) {
    if (DIGIT_LAYERS.includes(this.layer)) return;
    const stroke = this.#stroke;
    const touches = (other) => other === cell || areNeighbours(other, cell, this.draft.size);
    if (cell === stroke.at(-2)) stroke.pop();
    else if (cell !== stroke.at(-1) && this.#chosenCells.some(touches)) stroke.push(cell);
    else return;
    this.#cursor = cell;
    this.#change((draft) => {
      draft.takeBack(stroke);
      for (const other of stroke.slice(1)) draft.join(stroke[0], other, this.layer, stroke);
    });
  }

  /** Take the cursor's "cell", or its whole "group", out of the chosen layer. */
  #remove(what) {
    const cells = what === "cell" ? [this.#cursor] : this.#chosenCells;
    this.act((draft) => draft.release(cells, this.layer));
  }

  #type(key) {
    const { draft, layer } = this;
    if (layer === "cages") {
      this.#setClue(this.#typing.press(key, draft.groupAt(this.#cursor), draft.digits));
    } else if (DIGIT_LAYERS.includes(layer)) {
      const digit = this.#typing.pressForDigit(key, draft.digits);
      if (digit === undefined) return;
      this.#change((it) => it.setDigit(this.#cursor, digit, layer, this.#typing));
      announce(this.#board.cursorLabel);
    }
  }

  #rubOut() {
    const clue = this.draft.groupAt(this.#cursor)?.clue;
    if (this.layer !== "cages") this.#remove("cell");
    else if (clue) this.#setClue(this.#typing.rubOut(clue));
  }

  #setClue(clue) {
    this.#change((draft) => draft.setClue(this.#cursor, clue, this.#typing));
    const { spoken } = this.draft.plan.cages.find(({ cells }) => cells.includes(this.#cursor));
    announce(capitalised(say("cage {name}", { name: spoken })));
  }
}
