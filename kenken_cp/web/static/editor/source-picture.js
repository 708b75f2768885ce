// The picture that a draft was read from, shown beside it. The grid fills the picture exactly.
// Pictures are kept in IndexedDB: a few dozen would fill the storage that the games need.

import { squaresPath } from "../board/lines.js";
import { cellsOf, position } from "../puzzle/cells.js";
import { byId } from "../ui/dom.js";

const NAME = "kenken-cp.pictures";

const frame = byId("picture");
const [image, overlay] = frame.firstElementChild.children;
/** By a draft's key, its picture's address, once the database has been asked. */
const known = new Map();

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Where the browser refuses, a picture lasts until a reload. No draft depends on its picture. */
async function inStore(ask) {
  try {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    const database = await finished(opening);
    const request = ask(database.transaction(NAME, "readwrite").objectStore(NAME));
    database.close();
    return await finished(request);
  } catch {
    return undefined;
  }
}

export function keepPicture(draftKey, url) {
  known.set(draftKey, url);
  inStore((store) => store.put(url, draftKey));
}

export async function forgetPictures(isKept) {
  for (const key of (await inStore((store) => store.getAllKeys())) ?? []) {
    if (!isKept(key)) inStore((store) => store.delete(key));
  }
}

/**
 * Show this draft's picture, if it has one, with the cursor and the cages in doubt marked. A
 * picture that must first be fetched calls `repaint`.
 */
export function paintPicture(draftKey, { size, doubted }, cursor, repaint) {
  if (!known.has(draftKey)) {
    known.set(draftKey, null);
    inStore((store) => store.get(draftKey)).then((url) => {
      if (!url) return;
      known.set(draftKey, url);
      repaint();
    });
  }
  const url = known.get(draftKey);
  frame.hidden = !url;
  if (!url) return;
  if (image.getAttribute("src") !== url) image.src = url;
  const [doubts, chosen] = overlay.children;
  overlay.setAttribute("viewBox", `0 0 ${size} ${size}`);
  doubts.setAttribute("d", squaresPath(cellsOf(doubted).flat(), size));
  chosen.setAttribute("d", squaresPath([cursor], size));
  // On a phone only a strip of it shows, which follows the cursor.
  const [row] = position(cursor, size);
  frame.scrollTop = ((row + 0.45) / size) * frame.scrollHeight - frame.clientHeight / 2;
}
