// The keyboard, and the keys on screen.

import { button } from "./dom.js";

/** Whether a key or a paste is meant for a form field or a dialog, and not for the grid. */
export function isForControl({ target }) {
  return Boolean(
    document.querySelector("dialog[open]") || target.closest?.("input, select, textarea"),
  );
}

/** While `view` shows, give keys to `handle`, which returns whether it used the key. */
export function listenForKeys(view, { undo, redo, handle }) {
  addEventListener("keydown", (event) => {
    if (view.hidden || isForControl(event) || !event.key) return;
    let used = false;
    if (event.ctrlKey || event.metaKey) {
      const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
      action?.();
      used = Boolean(action);
    } else if (!event.altKey) {
      used = handle(event);
    }
    if (used) event.preventDefault();
  });
}

export function padKey(label, action, spoken) {
  const key = button(label, action, "key");
  if (spoken) key.setAttribute("aria-label", spoken);
  return key;
}

/** Clicks in `container` leave the focus on the grid, so that mouse and keyboard can be mixed. */
export function keepFocusOut(container) {
  container.addEventListener("mousedown", (event) => event.preventDefault());
}
