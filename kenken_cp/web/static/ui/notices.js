// Messages about the page as a whole. They share the card's room, so they cover and move nothing.

import { button, byId, element } from "./dom.js";
import { say } from "./language.js";

const notices = byId("notices");

/** A notice replaces any earlier one on its topic. `action` is an optional [label, function]. */
export function notify(topic, text, action) {
  dismiss(topic);
  const notice = element("div.notice.line", element("p", text));
  notice.dataset.topic = topic;
  if (action) notice.append(button(...action, "link"));
  notice.append(button("×", () => dismiss(topic), "quiet.close", say("Dismiss")));
  notices.prepend(notice);
}

export function dismiss(topic) {
  [...notices.children].find((notice) => notice.dataset.topic === topic)?.remove();
}

export function showNoticesIn(view) {
  const room = view.querySelector(".messages");
  if (notices.parentNode !== room) room.prepend(notices);
}
