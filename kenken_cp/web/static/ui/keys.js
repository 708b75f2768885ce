// The keyboard, and how it mixes with the mouse.

const isInDialog = () => Boolean(document.querySelector("dialog[open]"));

/**
 * While `view` shows, give keys to `handle`, which returns whether it used the key. A form field
 * keeps all its keys but Escape.
 */
export function listenForKeys(view, board, { undo, redo, handle }) {
  addEventListener("keydown", (event) => {
    const isForField = event.target.closest?.("input, select") && event.key !== "Escape";
    if (view.hidden || isInDialog() || isForField || !event.key) return;
    let used = false;
    if (event.getModifierState("AltGraph")) {
      used = handle(event); // Many keyboards need it for | and ^, and report it as Ctrl+Alt.
    } else if (event.ctrlKey || event.metaKey) {
      const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
      action?.();
      used = Boolean(action);
    } else if (!event.altKey) {
      used = handle(event);
    }
    if (used) event.preventDefault();
  });

  // A clicked button hands the focus to the grid, or Space and Enter would press it again.
  view.addEventListener("mousedown", (event) => {
    if (!event.target.closest(":is(.controls, .messages, .caption) button")) return;
    event.preventDefault();
    board.takeFocus();
  });
}
