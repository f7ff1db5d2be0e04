import { patternOf } from "@personakit/core/internal";

/** A run's temporary folder. Its name ends in a random part. */
const HOME = /^(.*\/personakit-)[\da-f]{12}-([\da-f]{12})\//;

/**
 * A pattern for the temporary folders of all runs but the one that holds the workspace `dir`, those
 * that start later included. There is none if the project itself lies in one.
 */
export function otherRunsPattern(dir: string, root: string): string | undefined {
  const [, start, own] = HOME.exec(dir) ?? [];
  if (!start || !own || HOME.test(root)) return undefined;
  // Every other name differs from ours first at one of these places.
  const others = [...own].map((digit, at) => `${own.slice(0, at)}[^${digit}]*`);
  return `${patternOf(start)}${"?".repeat(12)}-{${others.join(",")}}`;
}
