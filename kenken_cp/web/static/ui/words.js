// Small pieces of wording.

import { locale, say, sayIn, sayPlural } from "./language.js";

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const cellCount = (count) => sayPlural("{count} cell", "{count} cells", count);

/** The catalogue has the techniques' names as the hints do. */
export const techniqueName = (name) => say(name);

export const levelName = (level) => LEVEL_NAMES[level];

const LEVEL_NAMES = {
  easy: sayIn("level", "easy"),
  medium: sayIn("level", "medium"),
  hard: sayIn("level", "hard"),
  expert: sayIn("level", "expert"),
  extreme: sayIn("level", "extreme"),
  any: sayIn("level", "any"),
};

const LIST = new Intl.ListFormat(locale);

/** `a, b and c`, cut short after `most` of them. */
export function listed(names, most = 8) {
  const rest = names.length - most;
  if (rest <= 1) return LIST.format(names);
  return say("{names} and {count} more", { names: names.slice(0, most).join(", "), count: rest });
}

/** The service's errors and warnings are phrases; the page shows sentences. */
export function sentence(phrase) {
  const begun = /^r\d+c\d/.test(phrase) ? phrase : capitalised(phrase);
  return /[.!?]$/.test(begun) ? begun : `${begun}.`;
}

/** `4:07`, or `1:04:07`. */
export function duration(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(Math.floor(seconds % 60))}`;
}
