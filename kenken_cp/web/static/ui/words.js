// Small pieces of wording.

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

const LIST = new Intl.ListFormat("en-GB");

/** `a, b and c`, cut short after `most` of them. */
export function listed(names, most = 8) {
  const rest = names.length - most;
  return LIST.format(rest > 1 ? [...names.slice(0, most), `${rest} more`] : names);
}

/** The service's errors and warnings are phrases; the page shows sentences. */
export function sentence(phrase) {
  const begun = /^r\d+c\d/.test(phrase) ? phrase : capitalised(phrase);
  return /[.!?]$/.test(begun) ? begun : `${begun}.`;
}

/** `4:07`, or `1:04:07`. */
export function duration(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}
