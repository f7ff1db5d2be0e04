import { braceExpand } from "minimatch";
import { LIMITS } from "../../limits.js";
import { escapeGlob } from "../matching/escape-glob.js";

/** The patterns that `{a,b}` stands for. One more than the limit means too many. */
export function expandBraces(pattern: string): string[] {
  if (!pattern.includes("{")) return [pattern];
  return braceExpand(pattern, { braceExpandMax: LIMITS.braceAlternatives + 1 });
}

/** `**` beside other text, which a glob would take for `*`. */
const GLUED_STARS = /(?<=[^/*])\*{2,}|\*{2,}(?=[^/*])|\*{3,}/g;
const MAX_GLUED_STARS = 3;

/** The patterns that a brace-free one stands for when its glued `**` cross folders, as in `src/**.ts`. */
export function expandGluedStars(pattern: string): string[] {
  const at = pattern.search(GLUED_STARS);
  if (at < 0) return [pattern];
  const [before, after] = [pattern.slice(0, at), pattern.slice(at).replace(/^\*+/, "")];
  const starts = before === "" || before.endsWith("/");
  const ends = after === "" || after.startsWith("/");
  const deep = `${starts ? "" : "*/"}**${ends ? "" : "/*"}`;
  const stars = starts ? [deep] : ["*", deep];
  return stars.flatMap((each) => expandGluedStars(before + each + after));
}

/** A path as a pattern, in which none of its characters is special. */
export function patternOf(path: string): string {
  return escapeGlob(path, { magicalBraces: true });
}

/** Spellings that a glob would take literally, so that the rule would silently match nothing. */
const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^!/, 'Negation is not supported. Put the path under "deny" instead.'],
  [/[?*+@!]\([^)]*\|/, "Extended globs are not supported. Write alternatives as {a,b}."],
  [/^(["']).*\1$/, "Remove the quotes around the path; spaces need none."],
  [
    /^\$(?:\{|[A-Z_]+(?:\/|$))/,
    "Variables are not expanded. Use ~/ or a path from the project root.",
  ],
  [/^~[^/*]+\//, "Only ~/ is expanded. Write another user's folder as an absolute path."],
  [
    /\\[.+dsw]\W|\\\.\w+\$/,
    "This is a glob, not a regular expression: use * and **, with /, and a plain dot.",
  ],
  [
    /\\(?![[\]{}()?!$|^ ])/,
    "Separate folders with /, not \\. A dot needs no escape, and [*] is a star.",
  ],
  [/[*?].*\/\.\.(?:\/|$)/, 'Remove the ".." that follows a wildcard.'],
];

/** Why a path pattern cannot be used, with the cure. */
export function pathPatternProblem(pattern: string): string | undefined {
  const mistake = MISTAKES.find(([spelling]) => spelling.test(pattern));
  if (mistake) return mistake[1];
  if ((pattern.match(GLUED_STARS)?.length ?? 0) > MAX_GLUED_STARS)
    return "Give each ** a place of its own between slashes.";
  if (pattern.split("{").length !== pattern.split("}").length) return "Balance its braces.";
  if (expandBraces(pattern).length <= LIMITS.braceAlternatives) return undefined;
  return `Its braces give more than ${LIMITS.braceAlternatives} patterns. Use * or split the rule.`;
}

/** Whether an entry of a shell allow's `except` is `!PATH`: it leaves out all that no such entry matches. */
export const isNegated = (exception: string): boolean => exception.startsWith("!");
