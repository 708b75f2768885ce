// The Enter view: drawing cages, regions and houses, and typing clues and digits. The menu beside
// the Clue field chooses the layer that the pointer and the keys work on.

import { Board } from "../board/board.js";
import { areNeighbours, cellName } from "../puzzle/cells.js";
import { clueText, spokenClue } from "../puzzle/clues.js";
import { digitsText, printed } from "../puzzle/digits.js";
import { OPERATORS, VISIBLE } from "../puzzle/operators.js";
import { isKiller } from "../puzzle/variant.js";
import { drafts } from "../storage/saved.js";
import { Card } from "../ui/card.js";
import { announce, button, byId, onClick, range, setAvailable } from "../ui/dom.js";
import { listenForKeys } from "../ui/keys.js";
import { say } from "../ui/language.js";
import { dismiss } from "../ui/notices.js";
import { capitalised, cellCount } from "../ui/words.js";
import { ClueTyping, isClueKey, lastDigitIn } from "./clue-typing.js";
import { listenForDrags } from "./dragging.js";
import { connectRules } from "./rules-dialog.js";
import { paintPicture } from "./source-picture.js";
import { Verdict } from "./verdict.js";

const SIZES = range(29, 2);
const SMALLEST_CELL = 24;
const DIGIT_LAYERS = ["givens", "entries"];

export class Editor {
  #view = byId("editor");
  #board = new Board(this.#view, say("Puzzle being entered"), (cell) => this.#select(cell));
  #verdict = new Verdict(new Card(byId("editor-card"), () => this.#board.takeFocus()), this);
  #typing = new ClueTyping();
  #cursor = 0;
  // One drag, or one run of typing in a cage, is a gesture, and is undone as a whole.
  #gesture = Symbol();
  #isTyping = false;
  /** The keys typed so far for a given or an entry. */
  #digitKeys = "";
  /** The cells that the present drag has crossed. */
  #stroke = [];
  draft;

  constructor({ onPlay, onNew }) {
    this.onPlay = onPlay;
    const undo = () => this.act((draft) => draft.undo());
    const redo = () => this.act((draft) => draft.redo());
    onClick({
      "editor-undo": undo,
      "editor-redo": redo,
      "remove-cell": () => this.#removeCell(),
      "remove-cage": () => this.#removeCage(),
      "editor-new": onNew,
      "editor-check": () => this.check(),
    });
    listenForKeys(this.#view, this.#board, {
      undo,
      redo,
      handle: (event) => this.#handleKey(event),
    });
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
    if (this.draft && drafts.keyOf(draft) !== drafts.keyOf(this.draft))
      byId("editor-layer").value = "cages";
    this.draft = drafts.current(draft);
    this.#newGesture();
    this.#display();
  }

  get layer() {
    return byId("editor-layer").value;
  }

  chooseLayer(layer) {
    byId("editor-layer").value = layer;
    this.#newGesture();
    this.#display();
  }

  /** The doubted cage or given that the next confirmation is for. */
  get doubt() {
    const { doubted } = this.draft;
    return doubted.find(({ cells }) => cells.includes(this.#cursor)) ?? doubted[0];
  }

  confirmDoubt() {
    const { doubt } = this;
    if (!doubt) return;
    if (doubt.cells.includes(this.#cursor)) this.act((draft) => draft.confirm(doubt));
    this.check();
  }

  check() {
    const { unfinished, rulesFault } = this.draft;
    const first = unfinished[0] ?? this.doubt?.cells[0];
    if (first !== undefined && !rulesFault) {
      const isGiven = !unfinished.length && "digit" in this.doubt;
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
    this.#newGesture();
    this.#change(edit);
  }

  /** Paint again, and bring these cells into view, if any are given. */
  paint(cellsInView) {
    const { draft } = this;
    const cage = draft.groupAt(this.#cursor);
    const group = this.#chosenGroup;
    const verdictOn = this.#verdict.looks();
    const loose = new Set(draft.cages.length || !draft.state.givens.length ? draft.uncaged : []);
    const { givens } = draft.parts;
    const doubts = draft.doubted.flatMap(({ cells }) => cells);
    paintPicture(drafts.keyOf(draft), draft, this.#cursor, () => this.paint());
    this.#board.paint(this.#cursor, (cell) => {
      const { flags, ...look } = verdictOn(cell);
      const own = {
        loose: loose.has(cell),
        chosen: group?.cells.includes(cell) ?? cell === this.#cursor,
        doubted: doubts.includes(cell),
        given: givens[cell] !== null,
      };
      const digit = givens[cell] ?? draft.state.progress?.entries[cell];
      return { digit, ...look, flags: { ...own, ...flags } };
    });
    if (cellsInView) this.#board.viewport.frame(cellsInView);
    const about = cage
      ? [cage.clue || say("no clue yet"), cellCount(cage.cells.length)]
      : [say("no cage")];
    byId("editor-caption").textContent = [cellName(this.#cursor, draft.size), ...about].join(" · ");
    if (byId("clue").value !== (cage?.clue ?? "")) byId("clue").value = cage?.clue ?? "";
    setAvailable("editor-undo", draft.canUndo);
    setAvailable("editor-redo", draft.canRedo);
    setAvailable("remove-cell", Boolean(group));
    setAvailable("remove-cage", Boolean(group));
  }

  /** The cage, region, house or digit under the cursor, in the chosen layer. */
  get #chosenGroup() {
    if (this.layer !== "entries") return this.draft.groupAt(this.#cursor, this.layer);
    return this.draft.state.progress.entries[this.#cursor] === null
      ? undefined
      : { cells: [this.#cursor] };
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
    const layers = byId("editor-layer");
    layers.lastElementChild.disabled = !state.progress;
    if (layers.selectedOptions[0].disabled) layers.value = "cages";
    byId("clue").disabled = this.layer !== "cages";
    const isBare = isKiller(this.draft.parts);
    const cages = state.cages.map((cage) => this.#shown(cage, isBare));
    this.#board.setPlan({ ...this.draft.plan, digits, cages }, SMALLEST_CELL);
    this.#verdict.reset();
    this.paint();
  }

  #shown(cage, isBare) {
    const { cells } = cage;
    const parsed = this.draft.parsed(cage);
    const spoken = [
      parsed ? spokenClue(parsed) : say("without a clue"),
      cellCount(cells.length),
    ].join(", ");
    if (!parsed) return { cells, clue: `…${cage.clue.trim()}`, spoken };
    return { cells, clue: isBare ? printed(parsed.target) : clueText(parsed), spoken };
  }

  #connectFields() {
    byId("editor-layer").addEventListener("change", ({ target }) => this.chooseLayer(target.value));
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
    const rubOut = button(
      "⌫",
      () => this.#rubOut(),
      "key.rub-out",
      say("Delete the last character"),
    );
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
    else if (key === " " && this.doubt && !target.closest("button")) this.confirmDoubt();
    else if (key === "Escape") this.#board.focus();
    else return false;
    return true;
  }

  #newGesture() {
    this.#gesture = Symbol();
    this.#isTyping = false;
    this.#digitKeys = "";
    this.#typing.end();
  }

  #select(cell) {
    this.#newGesture();
    this.#cursor = cell;
    this.#stroke = [cell];
    this.#view.classList.remove("judged");
    this.paint();
  }

  #touchesChosenGroup(cell) {
    const cells = this.#chosenGroup?.cells ?? [this.#cursor];
    return cells.some((other) => other === cell || areNeighbours(other, cell, this.draft.size));
  }

  /** Bring `cell` into the cursor's cage. */
  #extend(cell) {
    const anchor = this.#cursor;
    if (cell === anchor || DIGIT_LAYERS.includes(this.layer)) return;
    if (this.#isTyping) this.#newGesture();
    this.#cursor = cell;
    this.#change((draft) => draft.join(anchor, cell, this.#gesture, this.layer));
  }

  /** The cage takes in the cells of the stroke. Going back along it gives them up again. */
  #dragTo(cell) {
    if (DIGIT_LAYERS.includes(this.layer)) return;
    if (cell === this.#stroke.at(-2)) this.#stroke.pop();
    else if (cell === this.#stroke.at(-1) || !this.#touchesChosenGroup(cell)) return;
    else this.#stroke.push(cell);
    const [anchor, ...crossed] = this.#stroke;
    this.#cursor = cell;
    this.#change((draft) => {
      draft.takeBack(this.#gesture);
      for (const other of crossed) draft.join(anchor, other, this.#gesture, this.layer);
    });
  }

  #removeCell() {
    this.#release([this.#cursor]);
  }

  #removeCage() {
    this.#release(this.#chosenGroup?.cells ?? []);
  }

  #release(cells) {
    const { layer } = this;
    if (DIGIT_LAYERS.includes(layer))
      this.act((it) => it.setDigit(this.#cursor, null, null, layer));
    else this.act((draft) => draft.release(cells, null, layer));
  }

  #type(key) {
    const { draft, layer } = this;
    if (layer === "cages") {
      this.#setClue(this.#typing.press(key, draft.groupAt(this.#cursor), draft.digits));
    } else if (DIGIT_LAYERS.includes(layer)) {
      this.#digitKeys = lastDigitIn(this.#digitKeys + key, draft.digits);
      const digit = draft.digits.find((each) => String(each) === this.#digitKeys);
      if (digit === undefined) return;
      this.#change((it) => it.setDigit(this.#cursor, digit, this.#gesture, layer));
      announce(this.#board.cursorLabel);
    }
  }

  #rubOut() {
    const clue = this.draft.groupAt(this.#cursor)?.clue;
    if (this.layer !== "cages") this.#removeCell();
    else if (clue) this.#setClue(this.#typing.rubOut(clue));
  }

  #setClue(clue) {
    if (!this.#isTyping) this.#gesture = Symbol();
    this.#isTyping = true;
    this.#change((draft) => draft.setClue(this.#cursor, clue, this.#gesture));
    const { spoken } = this.#shown(this.draft.groupAt(this.#cursor));
    announce(capitalised(say("cage {name}", { name: spoken })));
  }
}
