// Digit keys made into numbers: above size 9, a quick 1 and then 2 in one cell is 12.

const PAUSE_MS = 1200;

export class Typing {
  #last = null;

  /** `put(number)` makes a move and returns whether it changed anything; `takeBack` undoes it. */
  press(digit, size, put, takeBack) {
    const last = this.#last;
    const longer = last && performance.now() - last.time < PAUSE_MS ? last.number * 10 + digit : 0;
    const continues = longer > 0 && longer <= size;
    const number = continues ? longer : digit;
    if (number < 1 || number > size) return;
    if (continues && last.changed) takeBack();
    const changed = put(number);
    this.#last = { number, changed, time: performance.now() };
  }

  /** Anything else that the player does ends the number. */
  end() {
    this.#last = null;
  }
}
