import { posix } from "node:path";
import { escapeGlob, unescapeGlob } from "../persona/matching/escape-glob.js";
import { expandBraces, expandGluedStars } from "../persona/rules/path-pattern.js";
import { Glob } from "./glob.js";
import { isInside, type PathKey, type Project } from "./project.js";

/** An allow matches only what it spells. A deny or an ask restricts every spelling of its paths. */
export type RuleEffect = "allow" | "restrict";

/** One brace-free alternative of a path pattern: a fixed folder, then glob segments. */
export interface PathGlob {
  readonly base: PathKey;
  readonly segments: readonly string[];
  /** Also matches outside the project. */
  readonly anywhere?: boolean;
  /** Starts at the project root, and so at each worktree inside it too. */
  readonly fromRoot?: boolean;
}

const MAGIC = /(?<!\\)[*?[]/;

/** A rule about one of these is about the machine, also on a system that lacks it. */
const SYSTEM_FOLDER =
  /^(?:bin|boot|dev|etc|home|lib|media|mnt|opt|private|proc|root|run|sbin|srv|sys|tmp|usr|var|Applications|Library|System|Users|Volumes)$/;

type Fold = (text: string) => string;

/** Some servers and file systems take two Unicode spellings, or two cases, for one name. */
export function foldFor(effect: RuleEffect, project: Project): Fold {
  if (effect === "allow") return (text) => text;
  const compose: Fold = (text) => (/[\u0300-\ufffe]/.test(text) ? text.normalize() : text);
  return project.ignoresCase ? (text) => compose(text).toLowerCase() : compose;
}

/** The glob from the top of the file system. One that matches anywhere starts with its own `**`. */
export function absoluteGlob(glob: PathGlob, project: Project, fold: Fold = (text) => text): Glob {
  const base = glob.anywhere ? "" : escapeGlob(project.absolute(glob.base));
  return new Glob([...base.split("/").filter(Boolean), ...glob.segments].map(fold));
}

/** The same glob as it starts in each of these worktrees, if it does. */
export function inWorktrees(glob: PathGlob, starts: readonly PathKey[]): PathGlob[] {
  if (!glob.fromRoot) return [];
  return starts.map((start) => ({ ...glob, base: glob.base ? `${start}/${glob.base}` : start }));
}

/** Everything that a rule's path pattern stands for in this project. */
export function expandPathPattern(
  pattern: string,
  effect: RuleEffect,
  project: Project,
): PathGlob[] {
  const globs: PathGlob[] = [];
  const alternatives = expandBraces(pattern).flatMap(expandGluedStars).flatMap(withLiteralBrackets);
  if (effect === "restrict")
    alternatives.push(...alternatives.flatMap((each) => asInGitignore(each, project)));
  for (const alternative of alternatives) {
    const isRelative = !/^(?:\/|~(?:\/|$))/.test(alternative);
    for (const each of anchor(alternative, effect, project)) {
      const isAnchored = each.base === "" ? each.segments[0] !== "**" : isInside(each.base);
      const glob = isRelative && isAnchored ? { ...each, fromRoot: true } : each;
      globs.push(...(effect === "allow" ? [glob] : withFolderAndContents(glob)));
    }
  }
  return globs;
}

/**
 * What an exception to a deny or an ask leaves out. Like an allow, it matches only what it spells,
 * so that no link opens another place. A pattern for any depth goes as far as its rule does.
 */
export function expandException(pattern: string, project: Project): PathGlob[] {
  return expandPathPattern(pattern, "allow", project).flatMap((glob) => {
    const anywhere = glob.base === "" && glob.segments[0] === "**" && !/^\.(?:\/|$)/.test(pattern);
    return withFolderAndContents(anywhere ? { ...glob, anywhere } : glob);
  });
}

/** `app/[id]/*` is far more often a folder's name than a character class. */
function withLiteralBrackets(pattern: string): string[] {
  const literal = (text: string): string => text.replace(/(?<!\\)[[\]]/g, "\\$&");
  if (literal(pattern) === pattern) return [pattern];
  // In `app/[id]/[a-z]*.ts`, the folder is a name and the file has a class.
  const last = pattern.lastIndexOf("/") + 1;
  const mixed = literal(pattern.slice(0, last)) + pattern.slice(last);
  return [...new Set([pattern, literal(pattern), mixed])];
}

/** In a `.gitignore`, `/secrets` starts at the project. That is meant when the machine has no such place. */
function asInGitignore(pattern: string, { fs }: Project): string[] {
  const first = /^\/(\.?[^/*.][^/]*|\*\.[^/]+)/.exec(pattern)?.[1];
  if (!first || SYSTEM_FOLDER.test(first) || fs.stat(`/${unescapeGlob(first)}`)) return [];
  return [`.${pattern}`];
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
