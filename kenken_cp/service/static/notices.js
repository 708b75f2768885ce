// Messages about the page as a whole, shown until they are dismissed.

import { button, byId, element } from "./dom.js";

/** A notice replaces any earlier one on its topic. `action` is an optional [label, function]. */
export function notify(topic, text, action) {
  dismiss(topic);
  const notice = element("div.notice", element("p", text));
  notice.dataset.topic = topic;
  if (action) notice.append(button(...action, "quiet"));
  const close = button("×", () => dismiss(topic), "quiet.close");
  close.setAttribute("aria-label", "Dismiss");
  notice.append(close);
  byId("notices").append(notice);
}

export function dismiss(topic) {
  [...byId("notices").children].find((notice) => notice.dataset.topic === topic)?.remove();
}
