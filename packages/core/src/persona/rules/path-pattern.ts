import { braceExpand } from "minimatch";
import { LIMITS } from "../../limits.js";
import { escapeGlob } from "../matching/escape-glob.js";

/** The patterns that `{a,b}` stands for. One more than the limit means too many. */
export function expandBraces(pattern: string): string[] {
  if (!pattern.includes("{")) return [pattern];
  return braceExpand(pattern, { braceExpandMax: LIMITS.braceAlternatives + 1 });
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
  [/\\(?![[\]{}()? ])/, "Separate folders with /, not \\."],
  [/[*?].*\/\.\.(?:\/|$)/, 'Remove the ".." that follows a wildcard.'],
];

/** Why a path pattern cannot be used, with the cure. */
export function pathPatternProblem(pattern: string): string | undefined {
  const mistake = MISTAKES.find(([spelling]) => spelling.test(pattern));
  if (mistake) return mistake[1];
  if (pattern.split("{").length !== pattern.split("}").length) return "Balance its braces.";
  if (expandBraces(pattern).length <= LIMITS.braceAlternatives) return undefined;
  return `Its braces give more than ${LIMITS.braceAlternatives} patterns. Use * or split the rule.`;
}
