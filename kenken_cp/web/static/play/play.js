// The Play view: it turns the player's input into moves, and the game into what the grid shows.

import { Board } from "../board/board.js";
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
import { check, hint } from "./coach.js";
import { captionOf, layersOf } from "./looks.js";
import { buildPad, paintPad } from "./pad.js";
import { standing } from "./standing.js";
import { Timer } from "./timer.js";
import { Typing, isDigitKey } from "./typing.js";
import { explain } from "./walkthrough.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const progressText = (game) => JSON.stringify(game.progress);

export class Play {
  #view = byId("play");
  #card = new Card(byId("play-card"), () => this.board.takeFocus());
  #timer = new Timer(this);
  #typing = new Typing();
  #asking = new LatestRequest();
  #grading = new LatestRequest();
  /** The service's verdict on a puzzle that did not come from the generator, once it is known. */
  #status = null;
  board = new Board(this.#view, say("Puzzle"), (cell) => this.#moveCursor(cell));
  game = null;
  /**
   * What is being told, or null. It is a card, and may have: the `cells` that it is about, those
   * whose marks are `toRead`, and their `looks`; the function to `goOn` with a hint; or its
   * `walkthrough` and `caption`. A move in another tab ends it, unless it `outlastsMoves`.
   */
  advice = null;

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
      check: () => check(this),
      hint: () => hint(this),
      explain: () => explain(this),
      "step-back": () => this.#walkthrough.move(-1),
      "step-on": () => this.#walkthrough.move(1),
      "step-key": () => this.#walkthrough.skip(),
    });
    const slider = byId("step-slider");
    slider.addEventListener("input", () => this.#walkthrough?.turnTo(slider.valueAsNumber));
    const handle = (event) => this.game && this.#handleKey(event);
    listenForKeys(this.#view, this.board, { undo, redo, handle });
    games.onChange(() => this.#catchUp());
    connectAids(() => this.tell(this.advice));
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
    this.board.showPuzzle(puzzle);
    this.update();
    this.withdrawAdvice();
    // In a frame, nothing is asked until the player asks: on a site it would load Python.
    if (!level && !isCompact) this.#grade();
  }

  /** Stands in for a game until there is one. */
  showWithoutGame(content) {
    if (!this.game) this.#card.show(content);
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
    if (!this.game || this.#walkthrough) return false;
    const hasChanged = this.update(makeMove);
    this.#typing.end();
    dismiss("passing");
    if (hasChanged) this.withdrawAdvice();
    this.board.viewport.scrollTo([this.game.cursor]);
    announce(this.board.cursorLabel);
    return hasChanged;
  }

  /** With null for the advice, the card says how the game stands. */
  tell(advice) {
    this.advice = advice;
    if (advice) dismiss("passing");
    this.#paint();
    this.#card.show(advice ?? this.#standing());
    this.board.viewport.frame(advice?.cells ?? [], advice?.toRead);
  }

  /** Tell what is `waiting` until the service answers. A refusal is a result with no status. */
  ask(route, options, waiting, onResult) {
    this.tell({ ...waiting, tone: "busy", actions: [[say("Cancel"), () => this.backToGame()]] });
    this.#asking.run((signal) => requestJson(route, { ...options, signal }), onResult, onResult);
  }

  /** Drop whatever was said or asked. */
  withdrawAdvice() {
    this.#asking.cancel();
    this.tell(null);
  }

  backToGame() {
    this.withdrawAdvice();
    this.board.focus();
  }

  /** A technique's name, which opens its place in the guide. */
  techniqueLink(name) {
    const title = capitalised(techniqueName(name));
    if (name === "placed digit") return title; // It only tidies marks, and has no entry.
    const entry = ["supposition", "contradiction"].includes(name) ? "trial" : name;
    const link = button(title, () => this.onGuide(entry), "link");
    return Object.assign(link, { title: say("Read about this technique") });
  }

  get #walkthrough() {
    return this.advice?.walkthrough;
  }

  #standing() {
    return standing(this, this.#status, !this.#timer.isHidden);
  }

  /** Take up what another tab has saved of this game. */
  #catchUp() {
    const seen = this.game;
    this.game &&= games.current(seen);
    if (this.game === seen) return;
    const hasMoved = progressText(this.game) !== progressText(seen);
    if (hasMoved) this.#typing.end();
    if (hasMoved && !this.advice?.outlastsMoves) this.withdrawAdvice();
    else this.#paint();
  }

  /** This also finds out a puzzle that is not fit to play. A refusal goes unmentioned. */
  #grade() {
    const body = toRecord(this.game.puzzle);
    const onGrade = ({ status, level = null }) => {
      this.#status = status;
      this.update((game) => (game.level = level));
      if (this.advice) this.#paint();
      else this.tell(null);
    };
    this.#grading.run((signal) => requestJson("grade", { body, signal }), onGrade);
  }

  #handleKey({ key, target }) {
    if (this.#walkthrough) return this.#handleWalkthroughKey(key);
    const cell = this.board.cellAfter(key);
    const isOnControl = Boolean(target.closest?.("button, a"));
    if (cell !== null) {
      this.#moveCursor(cell);
      this.board.focus();
    } else if (isDigitKey(key)) this.#type(key);
    else if (key === "Backspace" || key === "Delete") this.#erase();
    else if (/^p$/i.test(key) || (key === " " && !isOnControl)) this.#togglePencil();
    else if (/^m$/i.test(key)) this.#fillMarks();
    else if (/^h$/i.test(key)) hint(this);
    else if (/^c$/i.test(key)) check(this);
    else if (key === "Escape") this.backToGame();
    else return false;
    return true;
  }

  #handleWalkthroughKey(key) {
    if (key in STEP_KEYS) this.#walkthrough.move(STEP_KEYS[key]);
    else if (key === "Escape") this.#walkthrough.leave();
    else return false;
    return true;
  }

  #moveCursor(cell) {
    if (this.#walkthrough) return;
    this.#typing.end();
    this.update((game) => (game.cursor = cell));
    this.#paint();
    if (aids().combinations && !this.advice) this.#card.show(this.#standing());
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

  #paint() {
    const { game, advice } = this;
    const { puzzle, isSolved } = game;
    const isExplaining = Boolean(this.#walkthrough);
    this.#view.classList.toggle("explaining", isExplaining);
    this.#timer.tick();
    this.#view.classList.toggle("solved", isSolved && !isExplaining);
    this.#view.classList.toggle("pencilling", game.pencil);
    const layers = isExplaining ? [advice.looks] : layersOf(game, advice?.looks);
    this.board.paint(game.cursor, ...layers.filter(Boolean));
    paintPad(puzzle, game.entries);
    byId("play-title").textContent = game.title;
    byId("play-caption").textContent = advice?.caption ?? captionOf(game);
    byId("play-rules").textContent = ruleLabels(puzzle).join(" · ");
    byId("pencil").ariaPressed = String(game.pencil);
    setAvailable("undo", game.canUndo);
    setAvailable("redo", game.canRedo);
    for (const id of ["check", "hint", "fill-marks"]) setAvailable(id, !isSolved);
  }
}
