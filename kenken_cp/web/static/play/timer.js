// The time spent on a game. It runs only while the game is on screen and unsolved,
// and not during an explanation.

import { prefer, preferences } from "../storage/saved.js";
import { byId } from "../ui/dom.js";
import { say } from "../ui/language.js";
import { duration } from "../ui/words.js";

const TICK_MS = 500;
// Ticks further apart than this mean that the tab was frozen, or the machine asleep.
const LONGEST_GAP_MS = 5000;

export class Timer {
  #button = byId("timer");
  #isHidden = preferences().hidesTimer === true;
  #play;
  #lastTick = null;
  #uncounted = 0;

  constructor(play) {
    this.#play = play;
    setInterval(() => this.tick(), TICK_MS);
    const pause = () => this.#uncounted && play.update(); // which collects the time, and saves it
    document.addEventListener("visibilitychange", () => {
      this.tick();
      if (document.hidden) pause();
    });
    addEventListener("pagehide", pause);
    this.#button.addEventListener("click", () => {
      this.#isHidden = !this.#isHidden;
      prefer({ hidesTimer: this.#isHidden });
      this.tick();
    });
  }

  get isHidden() {
    return this.#isHidden;
  }

  /** The seconds that have run since the last call. */
  collect() {
    this.tick();
    const seconds = this.#uncounted;
    this.#uncounted = 0;
    return seconds;
  }

  tick() {
    const { game } = this.#play;
    const now = performance.now();
    const gap = now - (this.#lastTick ?? now);
    if (gap < LONGEST_GAP_MS) this.#uncounted += gap / 1000;
    const isOnScreen = !document.hidden && !this.#button.closest("[hidden], .explaining");
    this.#lastTick = isOnScreen && game && !game.isSolved ? now : null;
    const time = duration((game?.seconds ?? 0) + this.#uncounted);
    this.#button.lastElementChild.textContent = this.#isHidden ? "" : time;
    this.#button.title = this.#isHidden ? say("Show the timer") : say("Hide the timer");
    this.#button.ariaLabel = this.#isHidden ? this.#button.title : `${time}. ${this.#button.title}`;
  }
}
