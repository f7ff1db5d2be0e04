import { escape as escapeGlob, unescape as unescapeGlob } from "minimatch";
import { compileGlob, type PathGlob } from "./path-glob.js";
import type { Project } from "./project.js";

/** An absolute glob, split at its slashes. A `**` may stand for no name at all. */
export type Segments = readonly string[];

/** A glob that matches anywhere starts with its own `**`, and any other with its folder. */
export function segmentsOf({ base, segments, anywhere }: PathGlob, project: Project): Segments {
  return [
    ...(anywhere ? [] : escapeGlob(project.absolute(base)).split("/")).filter(Boolean),
    ...segments,
    ...(segments.at(-1) === "**" ? ["*"] : []),
  ];
}

/** False when no path can match both globs. */
export function globsMayOverlap(first: Segments, second: Segments): boolean {
  const width = second.length + 1;
  const states = new Set([0]);
  for (const state of states) {
    const [own, other] = [first[Math.floor(state / width)], second[state % width]];
    if (own === undefined && other === undefined) return true;
    if (own === "**" || other === "**") {
      if (own !== undefined) states.add(state + width);
      if (other !== undefined) states.add(state + 1);
    } else if (own !== undefined && other !== undefined && namesMayOverlap(own, other)) {
      states.add(state + width + 1);
    }
  }
  return false;
}

function namesMayOverlap(first: string, second: string): boolean {
  if (first === "*" || second === "*") return true;
  const [a, b] = [first, second].map((name) => !/[*?[]/.test(name.replace(/\\./gs, "")));
  if (a && b) return unescapeGlob(first) === unescapeGlob(second);
  if (a) return compileGlob(second).match(unescapeGlob(first));
  return !b || compileGlob(first).match(unescapeGlob(second));
}
