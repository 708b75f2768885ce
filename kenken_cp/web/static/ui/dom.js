// Building elements. Strings become text nodes, so nothing is ever parsed as markup.

export const byId = (id) => document.getElementById(id);

/** `element("p.note", {id}, "text", child)`: a tag with classes, any properties, and children. */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const made = Object.assign(document.createElement(tag), properties);
  if (classes.length) made.classList.add(...classes);
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** `spoken` names a button whose label is only a sign. */
export const button = (label, action, kind = "plain", spoken = null) =>
  element(`button.${kind}`, { type: "button", ariaLabel: spoken, onclick: () => action() }, label);

export function setVariables({ style }, values) {
  for (const [name, value] of Object.entries(values)) style.setProperty(`--${name}`, value);
}

export function onClick(actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => action());
  }
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. Its action must be harmless. */
export function setAvailable(id, available) {
  byId(id).setAttribute("aria-disabled", String(!available));
}

/** Tell a screen reader of a change that is otherwise only seen. */
export function announce(text) {
  byId("announcer").textContent = text;
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);
