// The card beside the grid, where hints and verdicts are told.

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
    this.#words.setAttribute("role", "status");
    root.tabIndex = -1;
    root.append(this.#words, this.#actions);
  }

  /** The next buttons to be shown inherit the focus. */
  focus() {
    this.#root.focus({ preventScroll: true });
  }

  /** `tone` is idle, busy, hint, good or bad. Actions are [label, function], the main one first. */
  show({ tone, title, body = [], actions = [] }) {
    const hadFocus = this.#root.contains(document.activeElement);
    const parts = body
      .filter(Boolean)
      .map((part) => (part instanceof Node ? part : element("p", part)));
    const buttons = actions.map(([label, act], i) => button(label, act, i ? "plain" : "primary"));
    this.#root.dataset.tone = tone;
    this.#words.replaceChildren(element("h3", title), ...parts);
    this.#actions.replaceChildren(...buttons);
    if (hadFocus && buttons.length) buttons[0].focus({ preventScroll: true });
    else if (hadFocus && tone === "busy") this.focus();
    else if (hadFocus) this.#onFocusLost();
    if (tone !== "idle" && tone !== "busy") this.#root.scrollIntoView({ block: "nearest" });
  }
}
