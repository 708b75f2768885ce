// Small pieces of wording.

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

// The service's messages are the command line's, and a player has no flags to give.
const FOR_FLAGS = [
  [/give --letter-is (\w+)/, "choose “the $1” under Paste or open"],
  [/with --input-format/, "the format under Paste or open"],
];

/** The service's errors and warnings are phrases; the page shows sentences. */
export function sentence(phrase) {
  const text = FOR_FLAGS.reduce((said, [flag, words]) => said.replace(flag, words), phrase);
  const begun = /^r\d+c\d/.test(text) ? text : capitalised(text);
  return /[.!?]$/.test(begun) ? begun : `${begun}.`;
}

/** The service writes arithmetic in ASCII; the grid shows real signs, and the text should match. */
export function typeset(text) {
  return text
    .replace(/([\d)] ?)\*/g, "$1×")
    .replace(/([\d)] ?)\//g, "$1÷")
    .replace(/(\d)-(?![a-z])/gi, "$1−");
}
