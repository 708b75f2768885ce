// The Play view: it turns the player's input into moves, and the game into what the grid shows.

import { Errand, requestJson } from "./api.js";
import { Board } from "./board.js";
import { Card } from "./card.js";
import { Coach } from "./coach.js";
import { announce, byId, onClick, range, setAvailable } from "./dom.js";
import { keepFocusOut, listenForKeys, padKey } from "./keys.js";
import { dismiss } from "./notices.js";
import { cellName, clueText, shareLine, spokenClue, toRecord } from "./puzzle.js";
import { repeatedCells, unmetCells } from "./rules.js";
import { games } from "./saved.js";
import { Typing } from "./typing.js";
import { Walkthrough } from "./walkthrough.js";
import { counted } from "./words.js";

export class Play {
  #view = byId("play");
  #board = new Board(byId("play-board"), "Puzzle", (cell) => this.#moveCursor(cell));
  #card = new Card(byId("play-card"), () => this.#board.focus());
  #coach = new Coach(this.#card, this);
  #walkthrough = new Walkthrough(this.#card, (cell) => this.refresh(cell));
  #typing = new Typing();
  #grading = new Errand();
  game = null;

  constructor({ onNew, onEdit }) {
    this.onNew = onNew;
    this.onEdit = onEdit;
    const undo = () => this.change((game) => game.undo());
    const redo = () => this.change((game) => game.redo());
    onClick({
      undo,
      redo,
      erase: () => this.#erase(),
      pencil: () => this.#togglePencil(),
      restart: () => this.change((game) => game.restart()),
      check: () => this.#consult("check"),
      hint: () => this.#consult("hint"),
      explain: () => this.#explain(),
      "step-close": () => this.#backToGame(),
    });
    keepFocusOut(byId("play-input"));
    listenForKeys(this.#view, { undo, redo, handle: (event) => this.#handleKey(event) });
    games.watch(
      () => this.game,
      (game) => this.#display(game),
    );
  }

  open(game) {
    this.#display(game);
    games.save(game);
    if (!game.level) this.#grade(game);
  }

  /** Stands in for a game until there is one. */
  showWithoutGame(content) {
    if (!this.game) this.#card.show(content);
  }

  focus() {
    this.#board.focus();
  }

  /** Make a move. If the entries change, advice is withdrawn; pencil marks leave it standing. */
  change(move) {
    if (!this.game || this.#walkthrough.isOpen) return false;
    const before = String(this.game.entries);
    const changed = move(this.game);
    this.#typing.end();
    if (String(this.game.entries) !== before) {
      this.#walkthrough.close();
      this.#coach.reset();
    }
    this.refresh(this.game.cursor);
    dismiss("game");
    announce(this.#board.grid.querySelector("[aria-selected=true]").ariaLabel);
    return changed;
  }

  /** Save and paint, and bring a cell into view if one is given. */
  refresh(cellInView) {
    games.save(this.game);
    this.#paint();
    this.#board.bringIntoView(cellInView);
  }

  #display(game) {
    const { size, cages } = game.puzzle;
    this.game = game;
    this.#grading.cancel();
    this.#walkthrough.close();
    this.#typing.end();
    this.#view.classList.remove("empty");
    const described = (cage) => `${spokenClue(cage)}, ${counted(cage.cells.length, "cell")}`;
    const shown = cages.map((cage) => ({
      cells: cage.cells,
      clue: clueText(cage),
      spoken: described(cage),
    }));
    this.#board.setCages(size, shown);
    const pad = byId("digits");
    pad.replaceChildren(...range(size, 1).map((n) => padKey(String(n), () => this.#put(n))));
    pad.style.setProperty("--in-row", Math.ceil(size / Math.ceil(size / 9)));
    pad.style.setProperty("--in-block", size <= 5 ? size : Math.ceil(size / Math.ceil(size / 6)));
    this.#coach.reset();
    this.#paint();
  }

  /** The level is a nicety, so a refusal goes unmentioned. */
  #grade(game) {
    const onGrade = ({ level }) => {
      game.level = level;
      this.refresh();
    };
    const ask = (signal) => requestJson("grade", { body: toRecord(game.puzzle), signal });
    this.#grading.run(ask, onGrade, () => {});
  }

  #handleKey({ key, target }) {
    if (!this.game) return false;
    if (this.#walkthrough.isOpen) return this.#handleWalkthroughKey(key);
    const cell = this.#board.cellAfter(key);
    const isOnGrid = this.#board.grid.contains(target);
    if (cell !== null) {
      this.#moveCursor(cell);
      this.#board.focus();
    } else if (/^\d$/.test(key)) this.#type(Number(key));
    else if (key === "Backspace" || key === "Delete") this.#erase();
    else if (/^p$/i.test(key) || (key === " " && isOnGrid)) this.#togglePencil();
    else if (/^h$/i.test(key)) this.#consult("hint");
    else if (/^c$/i.test(key)) this.#consult("check");
    else if (key === "Escape") this.#backToGame();
    else return false;
    return true;
  }

  #handleWalkthroughKey(key) {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
    if (by) this.#walkthrough.move(by);
    else if (key === "Escape") this.#backToGame();
    else return false;
    return true;
  }

  #moveCursor(cell) {
    this.#typing.end();
    this.game.cursor = cell;
    this.refresh();
  }

  #type(digit) {
    this.#typing.press(
      digit,
      this.game.puzzle.size,
      (n) => this.#put(n),
      () => this.change((game) => game.undo()),
    );
  }

  #put(digit) {
    const { pencil, cursor } = this.game;
    return this.change((game) =>
      pencil ? game.toggleMark(cursor, digit) : game.enter(cursor, digit),
    );
  }

  #erase() {
    this.change((game) => game.erase([game.cursor]));
  }

  #togglePencil() {
    this.change((game) => (game.pencil = !game.pencil));
    announce(this.game.pencil ? "Pencil on" : "Pencil off");
  }

  #consult(question) {
    this.#walkthrough.close();
    this.#coach[question]();
  }

  #explain() {
    this.#coach.reset();
    this.#paint();
    this.#walkthrough.open(this.game.puzzle);
  }

  #backToGame() {
    this.#walkthrough.close();
    this.#coach.reset();
    this.#paint();
    this.#board.focus();
  }

  #paint() {
    const { game } = this;
    const { isOpen } = this.#walkthrough;
    this.#view.classList.toggle("explaining", isOpen);
    this.#view.classList.toggle("solved", game.isSolved && !isOpen);
    this.#view.classList.toggle("pencilling", game.pencil);
    this.#board.paint(game.cursor, isOpen ? this.#walkthrough.looks() : this.#looks());
    byId("play-title").textContent = game.title;
    byId("play-caption").textContent = this.#caption();
    byId("pencil").setAttribute("aria-pressed", String(game.pencil));
    setAvailable("undo", game.canUndo);
    setAvailable("redo", game.canRedo);
    setAvailable("check", !game.isSolved);
    setAvailable("hint", !game.isSolved);
    [...byId("digits").children].forEach((key, index) => {
      const placed = game.entries.filter((digit) => digit === index + 1).length;
      key.classList.toggle("spent", placed === game.puzzle.size);
    });
  }

  #caption() {
    const { puzzle, cursor } = this.game;
    const cage = puzzle.cages.find(({ cells }) => cells.includes(cursor));
    return [cellName(cursor, puzzle.size), clueText(cage), counted(cage.cells.length, "cell")].join(
      " · ",
    );
  }

  #looks() {
    const { puzzle, entries, marks, cursor } = this.game;
    const { reason = [], wrong = [], revealed } = this.#coach.overlay;
    const repeated = repeatedCells(entries, puzzle.size);
    const unmet = unmetCells(entries, puzzle.cages);
    return (cell) => ({
      digit: cell === revealed?.cell ? revealed.digit : entries[cell],
      marks: marks[cell],
      flags: {
        near: !reason.length && shareLine(cell, cursor, puzzle.size),
        chosen: cell === cursor,
        repeated: repeated.has(cell),
        unmet: unmet.has(cell),
        wrong: wrong.includes(cell),
        reason: reason.includes(cell),
        revealed: cell === revealed?.cell,
      },
    });
  }
}
