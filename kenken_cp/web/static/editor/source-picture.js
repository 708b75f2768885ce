// The picture that a draft was read from, shown beside it. The grid fills the picture exactly.
// It is kept for this tab alone: a few dozen pictures would fill the storage that the games need.

import { position } from "../puzzle/cells.js";
import { byId } from "../ui/dom.js";

const KEY = "kenken-cp.picture";

const frame = byId("picture");
const [image, overlay] = frame.firstElementChild.children;
let kept = recalled();

function recalled() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function keepPicture(draftKey, url) {
  kept = { draftKey, url };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // It then lasts until a reload, and the draft does not depend on it.
  }
}

/** Show this draft's picture, if it has one, with the cursor and the cages in doubt marked. */
export function paintPicture(draftKey, { size, doubted }, cursor) {
  frame.hidden = kept?.draftKey !== draftKey;
  if (frame.hidden) return;
  if (image.getAttribute("src") !== kept.url) image.src = kept.url;
  const square = (cell) => `M${position(cell, size).reverse().join(" ")}h1v1h-1z`;
  const [doubts, chosen] = overlay.children;
  overlay.setAttribute("viewBox", `0 0 ${size} ${size}`);
  doubts.setAttribute("d", doubted.flatMap(({ cells }) => cells.map(square)).join(""));
  chosen.setAttribute("d", square(cursor));
  // On a phone only a strip of it shows, which follows the cursor.
  const [row] = position(cursor, size);
  frame.scrollTop = ((row + 0.45) / size) * frame.scrollHeight - frame.clientHeight / 2;
}
