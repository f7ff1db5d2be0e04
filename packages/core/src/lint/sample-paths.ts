import { unescape as unescapeGlob } from "minimatch";
import { expandPathPattern, globText } from "../paths/path-glob.js";
import type { PathKey, Project } from "../paths/project.js";

/** A name that only a `*` matches. */
const ANY_NAME = "\uffff".repeat(8);
const DEPTHS = [0, 1, 8];

/** Paths that stand for all that an allow's pattern matches: a rule that covers them covers it. */
export function samplePaths(pattern: string, project: Project, anyName = ANY_NAME): PathKey[] {
  const samples = expandPathPattern(pattern, "allow", project).flatMap((glob) => {
    const text = globText(glob).replace(/(?<=^|\/)\*\*$/, "**/*");
    return DEPTHS.map((depth) =>
      unescapeGlob(
        text
          .replace(/(?<=^|\/)\*\*\//g, `${ANY_NAME}/`.repeat(depth))
          .replace(/(?<!\\)[*?]/g, anyName),
      ),
    );
  });
  return [...new Set(samples)];
}
