// Keys made into digits, some of which take several keys: 12, or -3.

const PAUSE_MS = 1200;
// With the pencil, 1 and then 2 are two marks. After this key they are the one mark 12.
export const JOINING_KEY = "+";

export const isDigitKey = (key) => /^[-\d]$/.test(key) || key === JOINING_KEY;

/** Whether some digit's keys are each a digit too, so that pencilling it needs the joining key. */
export const needsJoining = (digits) =>
  digits.some((digit) => digit > 9 && [...String(digit)].every((key) => digits.includes(+key)));

export class Typing {
  #run = null;

  /** `put(digit)` makes a move and returns whether it changed anything; `takeBack` undoes it. */
  press(key, { puzzle, pencil }, put, takeBack) {
    const time = performance.now();
    if (key === JOINING_KEY) return void (this.#run = { text: "", isJoined: true, time });
    const texts = puzzle.digits.map(String);
    const run = this.#run && time - this.#run.time < PAUSE_MS ? this.#run : null;
    const areTwoMarks =
      pencil && run && !run.isJoined && [run.text, key].every((text) => texts.includes(text));
    const continues = run && !areTwoMarks && texts.some((text) => text.startsWith(run.text + key));
    const text = continues ? run.text + key : key;
    const isDigit = texts.includes(text);
    if (isDigit && continues && run.hasMoved) takeBack();
    const hasMoved = isDigit ? put(Number(text)) : continues && run.hasMoved;
    this.#run = { text, hasMoved, isJoined: continues && run.isJoined, time };
  }

  /** Anything else that the player does ends the number. */
  end() {
    this.#run = null;
  }
}
