// The first tap of two often replaces its button, or closes its dialog. The second tap is then not
// meant for whatever has come under the finger.

const INTERVAL_MS = 350;
const REACH_PX = 24;

const controlAt = (node) => node?.closest("button, label, a");

// Quick taps on two neighbouring keys are both meant.
const hasGone = ({ control, x, y }) => controlAt(document.elementFromPoint(x, y)) !== control;

export function ignoreStraySecondTaps() {
  let isTouch = false;
  let first = null;

  // Not every browser counts taps in `detail`, as they all count clicks.
  const isSecond = ({ detail, timeStamp, clientX, clientY }) =>
    Math.hypot(clientX - first.x, clientY - first.y) < REACH_PX &&
    (detail > 1 || (isTouch && timeStamp - first.time < INTERVAL_MS));

  function sift(event) {
    if (!event.detail) return; // The keyboard made it.
    const control = controlAt(event.target);
    if (first?.control && control !== first.control && isSecond(event) && hasGone(first)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      first = { control, time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  }

  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  // A cell is chosen, and a field takes the focus, already at mousedown.
  for (const type of ["mousedown", "click"]) addEventListener(type, sift, true);
}
