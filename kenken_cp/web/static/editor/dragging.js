// Dragging across a board with a mouse, a pen or a finger.

const STRIDE_PX = 2;

/** Calls `onStart(cell)`, then `onEnter(cell)` for each cell that the pointer crosses. */
export function listenForDrags(board, { onStart, onEnter }) {
  let last = null;
  let fingerDraws = false;

  board.grid.addEventListener("pointerdown", (event) => {
    const { isPrimary, button, target, clientX: x, clientY: y } = event;
    fingerDraws = getComputedStyle(target).touchAction === "none";
    const cell = board.cellUnder(x, y);
    if (!isPrimary || button !== 0 || cell === null) return;
    last = { x, y, cell };
    onStart(cell);
  });

  addEventListener("pointermove", ({ isPrimary, clientX: x, clientY: y }) => {
    if (!last || !isPrimary) return;
    // A quick stroke reports points that are cells apart, so walk the line between them.
    const strides = Math.ceil(Math.hypot(x - last.x, y - last.y) / STRIDE_PX);
    let { cell } = last;
    for (let stride = 1; stride <= strides; stride++) {
      const along = (from, to) => from + ((to - from) * stride) / strides;
      const under = board.cellUnder(along(last.x, x), along(last.y, y));
      if (under !== null && under !== cell) onEnter((cell = under));
    }
    last = { x, y, cell };
  });

  // Whatever `touch-action` says, Chromium makes a fling of a quick stroke, and then spends the
  // next tap on stopping it: the first digit of the clue would be lost.
  const preventFling = (event) => fingerDraws && event.cancelable && event.preventDefault();
  board.grid.addEventListener("touchmove", preventFling, { passive: false });

  for (const ending of ["pointerup", "pointercancel"])
    addEventListener(ending, () => (last = null));
}
