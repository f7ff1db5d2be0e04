import { posix } from "node:path";
import { escape as escapeGlob, Minimatch, unescape as unescapeGlob } from "minimatch";
import { expandBraces } from "../persona/rules/path-pattern.js";
import { childOf, isInside, type PathKey, type Project } from "./project.js";

/** An allow reaches only as far as it says. A deny or an ask reaches every spelling of it. */
export type RuleEffect = "allow" | "restrict";

/** One brace-free alternative of a path pattern: a fixed folder, then glob segments. */
export interface PathGlob {
  readonly base: PathKey;
  readonly segments: readonly string[];
  /** Also matches outside the project. */
  readonly anywhere?: boolean;
}

const OPTIONS = { dot: true, nonegate: true, nocomment: true, noext: true, nobrace: true };
const MAGIC = /(?<!\\)[*?[]/;

/** A matcher in which only `*`, `**`, `?` and `[…]` are special, and dot files are ordinary. */
export function compileGlob(glob: string): Minimatch {
  return new Minimatch(glob, OPTIONS);
}

/** A glob's whole text, to match against a key. */
export function globText({ base, segments }: PathGlob): string {
  return segments.length === 0 ? escapeGlob(base) : childOf(escapeGlob(base), segments.join("/"));
}

/** Everything that a rule's path pattern stands for in this project. */
export function expandPathPattern(
  pattern: string,
  effect: RuleEffect,
  project: Project,
): PathGlob[] {
  return expandBraces(pattern)
    .flatMap(withLiteralBrackets)
    .flatMap((alternative) => anchor(alternative, effect, project))
    .flatMap((glob) => (effect === "restrict" ? withFolderAndContents(glob) : glob));
}

/** `app/[id]/*` is far more often a folder's name than a character class. */
function withLiteralBrackets(pattern: string): string[] {
  const literal = pattern.replace(/(?<!\\)[[\]]/g, "\\$&");
  return literal === pattern ? [pattern] : [pattern, literal];
}

function anchor(pattern: string, effect: RuleEffect, project: Project): PathGlob[] {
  const fromHome = pattern === "~" || pattern.startsWith("~/");
  const parts = pattern
    .split("/")
    .filter((part, at) => part && part !== "." && !(fromHome && at === 0));
  const contents = pattern.endsWith("/") || parts.length === 0 ? ["**"] : [];
  const firstGlob = parts.findIndex((part) => MAGIC.test(part));
  const fixed = firstGlob < 0 ? parts : parts.slice(0, firstGlob);
  const start = fromHome ? project.home : pattern.startsWith("/") ? "/" : project.root;
  const base = project.keyOf(posix.resolve(start, ...fixed.map((part) => unescapeGlob(part))));
  const segments = [...parts.slice(fixed.length), ...contents];

  const oneName = parts.length === 1 && parts[0] !== "..";
  if (effect === "allow") {
    if (oneName && pattern === parts[0]) return [{ base: "", segments: ["**", pattern] }];
    // Outside the project, the rule's own folder may be a link, as /tmp is on macOS.
    return [{ base: isInside(base) ? base : project.follow(base), segments }];
  }
  if (pattern.startsWith("**/")) return [{ base: "", segments, anywhere: true }];
  const real = project.follow(base);
  const spelt: PathGlob =
    oneName && pattern.replace(/\/$/, "") === parts[0]
      ? { base: "", segments: ["**", ...parts, ...contents], anywhere: true }
      : { base, segments };
  return real === base ? [spelt] : [spelt, { base: real, segments }];
}

/** A deny on `dist` covers what is in it, and one on `dist/**` covers the folder itself. */
function withFolderAndContents(glob: PathGlob): PathGlob[] {
  const last = glob.segments.at(-1);
  if (last === "**") return [glob, { ...glob, segments: glob.segments.slice(0, -1) }];
  // `*.js` is about files, and must not cover all of a folder called `chart.js`.
  if (last === undefined || last.endsWith("*") || !MAGIC.test(last)) {
    return [glob, { ...glob, segments: [...glob.segments, "**"] }];
  }
  return [glob];
}

/** The globs, relative to the absolute `folder`, that the absolute glob `segments` leaves for it. */
export function remainders(segments: readonly string[], folder: string): string[][] {
  let positions = new Set([0]);
  for (const name of folder.split("/").filter(Boolean)) {
    const next = new Set<number>();
    for (const at of positions) {
      const segment = segments[at];
      if (segment === "**") {
        next.add(at);
        positions.add(at + 1);
      } else if (segment !== undefined && compileGlob(segment).match(name)) {
        next.add(at + 1);
      }
    }
    positions = next;
  }
  return [...positions].map((at) => segments.slice(at)).filter((rest) => rest.length > 0);
}
