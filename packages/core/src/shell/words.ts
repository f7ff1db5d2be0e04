/**
 * A word after quote removal. Each part that is known only at run time is one marker character,
 * so words stay plain strings, and no fixed part of a pattern can equal an unknown one.
 */
export type Word = string;

/** How much is known about a value that appears only at run time, from most to least. */
export const Trust = {
  /** Digits, perhaps none. */
  number: 0,
  /** Like `plain`, and never an absolute path: what `find .` prints. */
  relative: 1,
  /** Names that cannot pass for options: paths from `mktemp`, hashes from `git rev-parse`. */
  plain: 2,
  /** From the user's environment. The line did not choose it, but it could be anything. */
  inherited: 3,
  /** The line itself can make it anything. */
  wild: 4,
} as const;

/** One of the levels of `Trust`. */
export type Trust = (typeof Trust)[keyof typeof Trust];

/** The lesser trust of two. */
export function leastTrust(a: Trust, b: Trust): Trust {
  return a > b ? a : b;
}

/** The marker of an unknown value. One that `splits` may become any number of words. */
export function unknown(trust: Trust, splits = false): Word {
  return String.fromCharCode(trust === Trust.number ? 0 : trust * 2 - (splits ? 0 : 1));
}

// The markers: 0 number, 1 relative, 3 plain, 5 inherited, 7 wild. One more if it splits.
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: the markers are control characters
/** Matches one marker. */
export const MARKER = /[\0-\x08]/;
const MARKERS = /[\0-\x08]+/g;
const SPLITTING = /[\x02\x04\x06\x08]/;
const WHOLE = /[\x01\x03\x05\x07]/g;
const ANY_WORDS = /[\x06\x08]/;
const UNTRUSTED = /[\x05-\x08]/;
const MAY_BE_OPTION =
  /^[\0-\x08]*[\x05\x07]|[\x06\x08]|(?:^[\0-\x08]+|[\x02\x04][\0\x01\x03\x05\x07]*)-/;
const CHOSEN_OPTION = /^[\0-\x08]*\x07|\x08|(?:^[\0-\x08]+|[\x02\x04\x06][\0\x01\x03\x05\x07]*)-/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: the markers are control characters

/** Whether a word has no part that may be arbitrary text. */
export function isTrusted(word: Word): boolean {
  return !UNTRUSTED.test(word);
}

/** Whether all of a word is known before the line runs. */
export function isKnown(word: Word): boolean {
  return !MARKER.test(word);
}

/** Whether a word may become no word, or several. */
export function maySplit(word: Word): boolean {
  return SPLITTING.test(word);
}

/** Whether a word may become any words at all. */
export function mayBeAnyWords(word: Word): boolean {
  return ANY_WORDS.test(word);
}

/** Whether an unknown part may turn a word into an option. */
export function mayBeOption(word: Word): boolean {
  return MAY_BE_OPTION.test(word);
}

/** Whether the line itself can turn a word into an option, as in `git log $(echo --output=f)`. */
export function mayBeChosenOption(word: Word): boolean {
  return CHOSEN_OPTION.test(word);
}

/** A stored word as it is when used without quotes, where its unknown parts may split. */
export function unquoted(word: Word): Word {
  return word.replace(WHOLE, (marker) => String.fromCharCode(marker.charCodeAt(0) + 1));
}

/** Stands for an unknown part in a path that rules are tried on. Only a wildcard matches it. */
export const UNKNOWN_NAME = "\uffff";

/** Replaces each run of unknown parts. */
export function fillUnknown(word: Word, filler: string): string {
  return word.replace(MARKERS, filler);
}

/** How far a word can be trusted once it is stored in a variable or printed, and then used again. */
export function trustOf(word: Word): Trust {
  const known = fillUnknown(word, "");
  let trust: Trust = /^\d*$/.test(known)
    ? Trust.number
    : known.startsWith("/")
      ? Trust.plain
      : Trust.relative;
  // `read` and `xargs` take quotes off, and `declare` parses a list again.
  if (/^[-'"\\(]|[*?[\s]/.test(known)) return Trust.wild;
  for (const markers of word.match(MARKERS) ?? []) {
    for (const marker of markers)
      trust = leastTrust(trust, ((marker.charCodeAt(0) + 1) >> 1) as Trust);
  }
  return trust;
}
