import { posix } from "node:path";
import { leastTrust, Trust, trustOf } from "../../words.js";

/** What zsh takes as part of a `$name` where bash sees plain text, such as the `:l` of `$name:l`. */
export interface Modifiers {
  /** How many characters of the text after the name it takes. */
  readonly length: number;
  /** Changes a value that the variable is known to hold. */
  readonly apply: (value: string) => string;
  /** How far the result can be trusted. */
  readonly trust: (before: Trust) => Trust;
}

const same = (value: string): string => value;
const EXTENSION = /\.([^./]*)$/;

const CHANGES: Readonly<Record<string, (value: string) => string>> = {
  a: posix.normalize,
  A: posix.normalize,
  P: same,
  c: same,
  e: (value) => EXTENSION.exec(value)?.[1] ?? "",
  h: posix.dirname,
  l: (value) => value.toLowerCase(),
  q: same,
  Q: (value) => value.replace(/\\(.)|['"]/gs, "$1"),
  r: (value) => value.replace(EXTENSION, ""),
  t: (value) => posix.basename(value),
  u: (value) => value.toUpperCase(),
};

/** `g`, `f` and `w` say how often the modifier after them applies. */
const MODIFIER = /^:([gfw]*)([aAPcehlqQrtus&FW])/;
const MAX_MODIFIERS = 8;

/**
 * Reads the modifiers at the start of `text`, the plain text after a `$name`. `rest` is what follows
 * that text in the word. Undefined when they are of a form that is not followed.
 */
export function readModifiers(text: string, rest: string): Modifiers | undefined {
  const changes: ((value: string) => string)[] = [];
  let length = 0;
  let atBest: Trust = Trust.number;
  let cutsStart = false;
  for (let match = MODIFIER.exec(text); match; match = MODIFIER.exec(text.slice(length))) {
    const [whole, repeats = "", letter = ""] = match;
    if (letter === "&" || changes.length === MAX_MODIFIERS) return undefined;
    const change = CHANGES[letter];
    if (change) {
      changes.push(change);
      length += whole.length;
      atBest = leastTrust(atBest, /[aAPch]/.test(letter) ? Trust.plain : Trust.relative);
      cutsStart ||= /[etQ]/.test(letter);
      continue;
    }
    // `s`, `F` and `W` take arguments between delimiters. With no closing delimiter, `s` is an error
    // that stops the command, and the other two are plain text.
    const after = text.slice(length + whole.length);
    const delimiter = (after + rest).charAt(0);
    if (/^[\w./-]$/.test(delimiter) && !(after + rest).includes(delimiter, 1)) break;
    if (after + rest === "") break;
    const [, from, to, end] = after.split(delimiter, 4);
    if (letter !== "s" || repeats || !from || to === undefined) return undefined;
    if ((end === undefined && rest !== "") || /[\\&#%]/.test(delimiter + from + to))
      return undefined;
    changes.push((value) => value.replace(from, () => to));
    length += whole.length + from.length + to.length + (end === undefined ? 2 : 3);
    atBest = leastTrust(atBest, trustOf(to));
    cutsStart ||= to === "";
  }
  return {
    length,
    apply: (value) => changes.reduce((changed, change) => change(changed), value),
    // Cutting the start off a value that the line chose can bring a dash to the front.
    trust: (before) =>
      cutsStart && before !== Trust.inherited && before !== Trust.number
        ? Trust.wild
        : leastTrust(before, atBest),
  };
}
