import { LiteralIndex } from "../persona/matching/literal-index.js";
import { compileWildcard } from "../persona/matching/wildcard.js";
import type { Rule } from "../persona/rules/rule.js";
import { globsMayOverlap, type Segments, segmentsOf } from "./glob-overlap.js";
import { expandPathPattern, type RuleEffect } from "./path-glob.js";
import type { Project } from "./project.js";

interface Glob {
  readonly segments: Segments;
  readonly anywhere?: boolean;
}

/** Tests whether path rules match every path that another does. */
export function pathCover(
  rules: readonly Rule[],
  effect: RuleEffect,
  project: Project,
): (rule: Rule) => boolean {
  const globsOf = ({ scope }: Rule): Glob[] =>
    expandPathPattern(scope?.pattern ?? "**", effect, project).map((glob) => ({
      segments: segmentsOf(glob, project),
      anywhere: glob.anywhere,
    }));
  const root = segmentsOf({ base: "", segments: [] }, project);
  const covers = (outer: Glob, { segments, anywhere }: Glob): boolean => {
    if (!outer.anywhere || anywhere) return coversPath(outer.segments, segments);
    // Inside the project, a name that matches anywhere does not match the folders above it.
    if (root.every((name, at) => name === segments[at]))
      return coversPath(outer.segments, segments.slice(root.length));
    return coversPath(outer.segments, segments) && !globsMayOverlap(segments, [...root, "**"]);
  };
  const textOf = ({ segments }: Glob) => `/${segments.join("/")}/`;
  // A glob covers another only if its fixed parts are in the other's text.
  const index = new LiteralIndex(rules.flatMap(globsOf), (glob) => textOf(glob).split(/\*\*\/|\*/));
  return (rule) =>
    globsOf(rule).every((inner) => index.find(textOf(inner), (outer) => covers(outer, inner)));
}

/** Runs the outer glob over the inner one's segments, where only `**` takes a `**`. */
function coversPath(outer: Segments, inner: Segments): boolean {
  let positions = new Set([0]);
  for (const segment of inner) {
    const next = new Set<number>();
    for (const at of positions) {
      const own = outer[at];
      if (own === "**") {
        next.add(at);
        positions.add(at + 1);
      } else if (own !== undefined && segment !== "**" && coversName(own, segment)) {
        next.add(at + 1);
      }
    }
    if (next.size === 0) return false;
    positions = next;
  }
  return positions.has(outer.length);
}

function coversName(outer: string, inner: string): boolean {
  if (outer === inner || outer === "*") return true;
  return (
    !/[?[\\]/.test(outer) && compileWildcard(outer)(inner.replace(/[[\\].*[\]\\]|\\.|[?[]/gs, "*"))
  );
}
