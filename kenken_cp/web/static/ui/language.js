// The page's language. A message is written in English where it is used, as a whole sentence with
// named placeholders. `python -m tools.translations` collects those and the texts of index.html,
// but it cannot see a `say` within another, or within a template string.

import { site } from "../site/settings.js";

const KEY = "kenken-cp.language";
const ATTRIBUTES = ["alt", "aria-label", "placeholder", "title"];
const NAMES = { en: "English", de: "Deutsch", es: "Español", fr: "Français", nl: "Nederlands" };

function remembered() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

const wanted = [remembered(), site?.language, ...navigator.languages, "en"]
  .map((tag) => tag?.split("-")[0])
  .find((code) => Object.hasOwn(NAMES, code));

const texts = await (wanted !== "en" &&
  fetch(new URL(`../translations/${wanted}.json`, import.meta.url))
    .then((response) => response.json())
    .catch(() => null));

export const language = texts ? wanted : "en";

/** For dates and lists. The page's English is British. */
export const locale = language === "en" ? "en-GB" : language;

const plurals = new Intl.PluralRules(language);
const translations = new Map(Object.entries(texts || {}));
const filled = (text, values) => text.replace(/{(\w+)}/g, (_, name) => values[name]);

export const say = (message, values) => filled(translations.get(message) ?? message, values);

/** The context tells apart two meanings of the same English words. */
export const sayIn = (context, message) => translations.get(`${context}\x04${message}`) ?? message;

/** The form that this language uses for `count`, which is a placeholder too. */
export function sayPlural(one, many, count, values) {
  const forms = translations.get(one) ?? [one, many];
  return filled(forms.at(plurals.select(count) === "one" ? 0 : -1), { count, ...values });
}

export const languageOptions = () =>
  Object.entries(NAMES).map(([code, name]) =>
    Object.assign(new Option(name, code, false, code === language), { lang: code }),
  );

/** Everything else is saved, so the page is simply loaded again. It throws if storage is refused. */
export function switchLanguage(code) {
  localStorage.setItem(KEY, code);
  location.reload();
}

/** The English of the HTML is its own message. */
function translate(node) {
  if (node instanceof Text) {
    const message = node.data.trim().replace(/\s+/g, " ");
    if (translations.has(message)) node.data = say(message);
  } else if (node.translate !== false) {
    for (const { name, value } of node.attributes ?? []) {
      if (ATTRIBUTES.includes(name)) node.setAttribute(name, say(value));
    }
    (node instanceof HTMLTemplateElement ? node.content : node).childNodes.forEach(translate);
  }
}

document.documentElement.lang = language;
translate(document.body);
