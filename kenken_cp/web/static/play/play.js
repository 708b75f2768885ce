// The Play view: it turns the player's input into moves, and the game into what the grid shows.

import { Board } from "../board/board.js";
import { showPuzzle } from "../board/puzzle-board.js";
import { isFilled, toRecord } from "../puzzle/puzzle.js";
import { ruleLabels } from "../puzzle/variant.js";
import { requestJson } from "../remote/api.js";
import { LatestRequest } from "../remote/latest-request.js";
import { isCompact } from "../site/settings.js";
import { games } from "../storage/saved.js";
import { Card } from "../ui/card.js";
import { announce, button, byId, onClick, setAvailable } from "../ui/dom.js";
import { listenForKeys } from "../ui/keys.js";
import { say } from "../ui/language.js";
import { dismiss, notify } from "../ui/notices.js";
import { capitalised, techniqueName } from "../ui/words.js";
import { aids, connectAids } from "./aids.js";
import { Coach } from "./coach.js";
import { captionOf, looksOf } from "./looks.js";
import { buildPad, paintPad } from "./pad.js";
import { standing } from "./standing.js";
import { Timer } from "./timer.js";
import { Typing, isDigitKey } from "./typing.js";
import { Walkthrough } from "./walkthrough.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const progressText = (game) => JSON.stringify(game.progress);

export class Play {
  #view = byId("play");
  #board = new Board(this.#view, say("Puzzle"), (cell) => this.#moveCursor(cell));
  #card = new Card(byId("play-card"), () => this.#board.takeFocus());
  #coach = new Coach(this);
  #walkthrough = new Walkthrough(this);
  #timer = new Timer(
    () => this.game,
    () => this.update(),
  );
  #typing = new Typing();
  #grading = new LatestRequest();
  /** The service's verdict on a puzzle that did not come from the generator, once it is known. */
  #status = null;
  game = null;

  constructor({ onNew, onEdit, onGuide, onDrill }) {
    Object.assign(this, { onNew, onEdit, onGuide, onDrill });
    const undo = () => this.move((game) => game.undo());
    const redo = () => this.move((game) => game.redo());
    onClick({
      undo,
      redo,
      erase: () => this.#erase(),
      pencil: () => this.#togglePencil(),
      "fill-marks": () => this.#fillMarks(),
      restart: () => this.move((game) => game.restart()),
      check: () => this.#consult("check"),
      hint: () => this.#consult("hint"),
      explain: () => this.#explain(),
      "step-key": () => this.#walkthrough.skip(),
    });
    listenForKeys(this.#view, this.#board, {
      undo,
      redo,
      handle: (event) => this.#handleKey(event),
    });
    games.onChange(() => this.#catchUp());
    connectAids(() => this.showAdvice());
  }

  open(game) {
    if (this.game) this.update();
    this.game = games.current(game);
    this.#status = null;
    this.#grading.cancel();
    this.#typing.end();
    this.#view.classList.remove("empty");
    const { puzzle, level } = this.game;
    buildPad(puzzle.digits, (digit) => this.#put(digit));
    showPuzzle(this.#board, puzzle);
    this.update();
    this.#withdrawAdvice();
    // In a frame, nothing is asked until the player asks: on a site it would load Python.
    if (!level && !isCompact) this.#grade();
  }

  /** Stands in for a game until there is one. */
  showWithoutGame(content) {
    if (!this.game) this.#card.show(content);
  }

  focus() {
    this.#board.focus();
  }

  /** Every change to the game goes through here: it is made to the latest state, and saved. */
  update(change = () => {}) {
    this.#catchUp();
    this.game.seconds += this.#timer.collect();
    const outcome = change(this.game);
    games.save(this.game);
    this.#timer.tick();
    return outcome;
  }

  /** Make a move, and return whether it changed anything. If so, advice no longer holds. */
  move(makeMove) {
    if (!this.game || this.#walkthrough.isOpen) return false;
    const hasChanged = this.update(makeMove);
    this.#typing.end();
    dismiss("passing");
    if (hasChanged) this.#withdrawAdvice();
    this.#board.viewport.follow(this.game.cursor);
    announce(this.#board.cursorLabel);
    return hasChanged;
  }

  /** Show what the walkthrough or the coach has to tell, or else how the game stands. */
  showAdvice() {
    const told = this.#told;
    if (told) dismiss("passing");
    this.#paint();
    this.#card.show(told?.card ?? this.#standing());
    this.#board.viewport.frame(told?.cells ?? [], told?.toRead);
  }

  /** A technique's name, which opens its place in the guide. */
  techniqueLink(name) {
    const title = capitalised(techniqueName(name));
    if (name === "placed digit") return title; // It only tidies marks, and has no entry.
    const link = button(title, () => this.onGuide(name), "link");
    return Object.assign(link, { title: say("Read about this technique") });
  }

  walkThrough(trial) {
    this.#walkthrough.playOut(this.game.puzzle, this.game.progress, trial);
  }

  /** The hint that a trial was played out from is still there. */
  leaveWalkthrough() {
    this.#walkthrough.close();
    this.showAdvice();
    this.#board.takeFocus();
  }

  backToGame() {
    this.#withdrawAdvice();
    this.#board.focus();
  }

  get #told() {
    return this.#walkthrough.told ?? this.#coach.told;
  }

  #standing() {
    const { onNew, onEdit, onDrill } = this;
    const state = { status: this.#status, showsTime: !this.#timer.isHidden, aids: aids() };
    return standing(this.game, { ...state, onNew, onEdit, onDrill });
  }

  #withdrawAdvice() {
    this.#walkthrough.close();
    this.#coach.reset();
    this.showAdvice();
  }

  /** Take up what another tab has saved of this game. An explanation does not depend on that. */
  #catchUp() {
    const seen = this.game;
    if (!seen) return;
    this.game = games.current(seen);
    if (this.game === seen) return;
    if (progressText(this.game) === progressText(seen)) return this.#paint();
    this.#typing.end();
    this.#coach.reset();
    this.showAdvice();
  }

  /** This also finds out a puzzle that is not fit to play. A refusal goes unmentioned. */
  #grade() {
    const body = toRecord(this.game.puzzle);
    const onGrade = ({ status, level = null }) => {
      this.#status = status;
      this.update((game) => (game.level = level));
      if (this.#told) this.#paint();
      else this.showAdvice();
    };
    this.#grading.run((signal) => requestJson("grade", { body, signal }), onGrade);
  }

  #handleKey({ key, target }) {
    if (!this.game) return false;
    if (this.#walkthrough.isOpen) return this.#handleWalkthroughKey(key);
    const cell = this.#board.cellAfter(key);
    const isOnControl = Boolean(target.closest?.("button, a"));
    if (cell !== null) {
      this.#moveCursor(cell);
      this.#board.focus();
    } else if (isDigitKey(key)) this.#type(key);
    else if (key === "Backspace" || key === "Delete") this.#erase();
    else if (/^p$/i.test(key) || (key === " " && !isOnControl)) this.#togglePencil();
    else if (/^m$/i.test(key)) this.#fillMarks();
    else if (/^h$/i.test(key)) this.#consult("hint");
    else if (/^c$/i.test(key)) this.#consult("check");
    else if (key === "Escape") this.backToGame();
    else return false;
    return true;
  }

  #handleWalkthroughKey(key) {
    if (key in STEP_KEYS) this.#walkthrough.move(STEP_KEYS[key]);
    else if (key === "Escape") this.leaveWalkthrough();
    else return false;
    return true;
  }

  #moveCursor(cell) {
    if (this.#walkthrough.isOpen) return;
    this.#typing.end();
    this.update((game) => (game.cursor = cell));
    this.#paint();
    if (aids().combinations && !this.#told) this.#card.show(this.#standing());
  }

  #type(key) {
    const takeBack = () => this.move((game) => game.undo());
    this.#typing.press(key, this.game, (digit) => this.#put(digit), takeBack);
  }

  #put(digit) {
    const { puzzle, pencil, cursor, entries } = this.game;
    const hasChanged = this.move((game) =>
      pencil ? game.toggleMark(cursor, digit) : game.enter(cursor, digit),
    );
    if (isFilled(puzzle.givens[cursor]))
      notify("passing", say("A printed digit cannot be changed."));
    else if (pencil && isFilled(entries[cursor]))
      notify("passing", say("Erase this cell's digit before you pencil in it."));
    return hasChanged;
  }

  #fillMarks() {
    this.move((game) => game.fillMarks(aids().cageMarks));
  }

  #erase() {
    this.move((game) => game.erase([game.cursor]));
  }

  #togglePencil() {
    this.#typing.end();
    this.update((game) => (game.pencil = !game.pencil));
    this.#paint();
    announce(this.game.pencil ? say("Pencil on") : say("Pencil off"));
  }

  #consult(question) {
    if (this.#walkthrough.told) this.#withdrawAdvice();
    this.#coach[question]();
  }

  #explain() {
    this.#coach.reset();
    this.#walkthrough.explain(this.game.puzzle);
  }

  #paint() {
    const { game } = this;
    const { puzzle, isSolved } = game;
    const { isOpen, told } = this.#walkthrough;
    this.#view.classList.toggle("explaining", isOpen);
    this.#timer.tick();
    this.#view.classList.toggle("solved", isSolved && !isOpen);
    this.#view.classList.toggle("pencilling", game.pencil);
    const looks = isOpen ? told.looks : looksOf(game, this.#coach.told?.looks, aids().errors);
    this.#board.paint(game.cursor, looks);
    paintPad(puzzle, game.entries);
    byId("play-title").textContent = game.title;
    byId("play-caption").textContent = isOpen ? (told.caption ?? "") : captionOf(game);
    byId("play-rules").textContent = ruleLabels(puzzle).join(" · ");
    byId("pencil").ariaPressed = String(game.pencil);
    setAvailable("undo", game.canUndo);
    setAvailable("redo", game.canRedo);
    for (const id of ["check", "hint", "fill-marks"]) setAvailable(id, !isSolved);
  }
}
