// The card beside the grid, where hints and verdicts are told. Its size never depends on its words.

import { button, element } from "./dom.js";

export class Card {
  #root;
  // Long words scroll, and the keyboard must reach them.
  #words = element("div.words", { role: "status", tabIndex: 0 });
  #actions = element("div.actions.even");
  #onFocusLost;

  /** `onFocusLost` finds the focus a home when the button that had it goes and none replaces it. */
  constructor(root, onFocusLost) {
    this.#root = root;
    this.#onFocusLost = onFocusLost;
    root.tabIndex = -1;
    root.append(this.#words, this.#actions);
  }

  /** `tone` is idle, busy, hint, good or bad. Actions are [label, function], the main one first. */
  show({ tone, title, body = [], actions = [] }) {
    const hadFocus = this.#root.contains(document.activeElement);
    const isBusy = tone === "busy";
    const paragraph = (part) => (part instanceof Node ? part : element("p", part));
    const buttonOf = ([label, action], place) =>
      button(label, () => this.#run(action), place || isBusy ? "plain" : "primary");
    const parts = body.filter(Boolean).map(paragraph);
    const buttons = actions.filter(Boolean).map(buttonOf);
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
