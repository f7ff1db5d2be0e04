import { isKnown, type Word } from "../words.js";

/** Yes, no, or `undefined` for "cannot tell before the line runs". */
export type Maybe = boolean | undefined;

/** Tests a name or a path. */
export type NameTest = (name: string) => Maybe;

/** Longer patterns are not evaluated, which bounds the work for each file. */
const MAX_PATTERN = 512;
const MAX_ALTERNATIVES = 64;
const PART = /\\.|\[[!^]?\]?[^\]]*\]|./gsu;

/** An `fnmatch` pattern as find, grep and tar use it: `*` also matches `/` and a leading dot. */
export function namePattern(pattern: Word, ignoreCase = false): NameTest {
  if (!isKnown(pattern) || pattern.length > MAX_PATTERN) return () => undefined;
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const parts = fold(pattern).match(PART) ?? [];
  // Named classes and escapes in brackets differ between programs and locales.
  if (parts.some((part) => /^\[(?:.*[[\\]|[!^]?\]$)/s.test(part))) return () => undefined;
  return (name) => matchInOrder(parts, [...fold(name)], "*", matchesCharacter);
}

function matchesCharacter(part: string, character: string): boolean {
  if (part === "?") return true;
  if (part.length === 1 || !part.startsWith("["))
    return part.replace(/^\\(?=.)/s, "") === character;
  const negated = part[1] === "!" || part[1] === "^";
  const ranges = [...part.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  return (
    negated !== ranges.some(([, low = "", high = low]) => low <= character && character <= high)
  );
}

/** Only the latest star is ever retried, so no pattern takes exponential time. */
function matchInOrder(
  parts: readonly string[],
  items: readonly string[],
  star: string,
  matches: (part: string, item: string) => boolean,
): boolean {
  let part = 0;
  let lastStar = -1;
  let retry = 0;
  for (let at = 0; at < items.length; ) {
    if (parts[part] === star) {
      lastStar = part++;
      retry = at;
    } else if (part < parts.length && matches(parts[part] as string, items[at] as string)) {
      part++;
      at++;
    } else if (lastStar < 0) {
      return false;
    } else {
      part = lastStar + 1;
      at = ++retry;
    }
  }
  return parts.slice(part).every((rest) => rest === star);
}

/** A glob as rg and fd use it: with braces and `**`, and at any depth unless it holds a slash. */
export function pathPattern(
  pattern: Word,
  ignoreCase = false,
): (path: string, isFolder: boolean) => Maybe {
  const alternatives =
    isKnown(pattern) && pattern.length <= MAX_PATTERN && alternativesOf(pattern.replace(/\/$/, ""));
  if (!alternatives) return () => undefined;
  const anchored = pattern.slice(0, -1).includes("/");
  const globs = alternatives.map((glob) =>
    (anchored ? glob.replace(/^\//, "") : `**/${glob}`).replace(/\/\*\*$/, "/**/*").split("/"),
  );
  const tests = new Map(globs.flat().map((part) => [part, namePattern(part, ignoreCase)]));
  if ([...tests.values()].some((test) => test("") === undefined)) return () => undefined;
  return (path, isFolder) =>
    (isFolder || !pattern.endsWith("/")) &&
    globs.some((glob) =>
      matchInOrder(glob, path.split("/"), "**", (part, name) => tests.get(part)?.(name) === true),
    );
}

function alternativesOf(pattern: string): string[] | undefined {
  if (pattern.includes("{") && /[\\[]/.test(pattern)) return undefined;
  let all = [""];
  for (const [at, piece] of pattern.split(/\{([^{}]*)\}/).entries()) {
    all = all.flatMap((start) => (at % 2 ? piece.split(",") : [piece]).map((end) => start + end));
    if (all.length > MAX_ALTERNATIVES || /[{}]/.test(piece)) return undefined;
  }
  return all;
}
