// The card beside the grid, where hints and verdicts are told. Its size never depends on its words.

import { button, element } from "./dom.js";

export class Card {
  #root;
  #words = element("div.words");
  #actions = element("div.actions");
  #onFocusLost;

  /** `onFocusLost` finds the focus a home when the button that had it goes and none replaces it. */
  constructor(root, onFocusLost) {
    this.#root = root;
    this.#onFocusLost = onFocusLost;
    this.#words.role = "status";
    this.#words.tabIndex = 0; // Long words scroll, and the keyboard must reach them.
    root.tabIndex = -1;
    root.append(this.#words, this.#actions);
  }

  /** `tone` is idle, busy, hint, good or bad. Actions are [label, function], the main one first. */
  show({ tone, title, body = [], actions = [] }) {
    const hadFocus = this.#root.contains(document.activeElement);
    const isBusy = tone === "busy";
    const parts = body
      .filter(Boolean)
      .map((part) => (part instanceof Node ? part : element("p", part)));
    const buttons = actions
      .filter(Boolean)
      .map(([label, act], place) =>
        button(label, () => this.#run(act), place || isBusy ? "plain" : "primary"),
      );
    this.#root.dataset.tone = tone;
    this.#words.replaceChildren(element("h3", ...[title].flat()), ...parts);
    this.#words.scrollTop = 0;
    this.#actions.replaceChildren(...buttons);
    if (!hadFocus) return;
    // While busy the card itself holds the focus, for the buttons that come next.
    const heir = isBusy ? this.#root : buttons[0];
    if (heir) heir.focus({ preventScroll: true });
    else this.#onFocusLost();
  }

  /** An action may pass through a card with no buttons on its way to a busy one. */
  #run(action) {
    const hadFocus = this.#root.contains(document.activeElement);
    action();
    if (hadFocus && this.#root.dataset.tone === "busy") this.#root.focus({ preventScroll: true });
  }
}
