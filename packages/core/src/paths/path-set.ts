import { escapeGlob } from "../persona/matching/escape-glob.js";
import { LiteralIndex } from "../persona/matching/literal-index.js";
import type { Rule } from "../persona/rules/rule.js";
import { Glob } from "./glob.js";
import {
  absoluteGlob,
  expandException,
  expandPathPattern,
  foldFor,
  type PathGlob,
  type RuleEffect,
} from "./path-glob.js";
import { childOf, isInside, type PathKey, type Project } from "./project.js";

interface Entry {
  readonly rule: Rule;
  readonly glob: Glob;
  /** The paths that the rule leaves out. */
  readonly except: PathSet | undefined;
}

type GlobTest = (entry: Entry, names: readonly string[]) => boolean;

/** Path rules, compiled and indexed for one project. */
export class PathSet {
  readonly #project: Project;
  readonly #fold: (text: string) => string;
  readonly #inside: LiteralIndex<Entry>;
  readonly #outside: LiteralIndex<Entry>;
  /** The absolute globs that start above the project and may reach into it. */
  readonly #spanning: LiteralIndex<Entry> | undefined;
  readonly #globs: { glob: PathGlob; except: PathSet | undefined }[] = [];
  readonly #effect: RuleEffect | "except";
  readonly #bases = new Set<string>();
  readonly #aboveBases = new Set<string>();

  constructor(
    readonly rules: readonly Rule[],
    effect: RuleEffect | "except",
    project: Project,
  ) {
    this.#project = project;
    this.#effect = effect;
    this.#fold = foldFor(effect === "restrict" ? effect : "allow", project);
    const inside: Entry[] = [];
    const outside: Entry[] = [];
    const spanning: Entry[] = [];
    for (const rule of rules) {
      const pattern = rule.scope?.pattern ?? "**";
      const except = rule.except && exceptionsOf(rule, effect === "allow", project);
      const globs =
        effect === "except"
          ? expandException(pattern, project)
          : expandPathPattern(pattern, effect, project);
      for (const glob of globs) {
        const text = [escapeGlob(glob.base), ...glob.segments].reduce(childOf);
        const entry = { rule, glob: new Glob(this.#fold(text).split("/")), except };
        const base = glob.anywhere ? "/" : project.absolute(glob.base);
        if (isInside(glob.base)) inside.push(entry);
        else if (project.realRoot.startsWith(childOf(base, ""))) spanning.push(entry);
        if (glob.anywhere || !isInside(glob.base)) outside.push(entry);
        this.#globs.push({ glob, except });
        this.#bases.add(this.#fold(base));
      }
    }
    for (const base of this.#bases)
      for (const above of foldersTo(base)) this.#aboveBases.add(above);
    this.#inside = indexGlobs(inside);
    this.#outside = indexGlobs(outside);
    this.#spanning = spanning.length > 0 ? indexGlobs(spanning) : undefined;
  }

  /** A rule that covers this path. Its exceptions are judged where the path `leadsTo`. */
  match(key: PathKey, leadsTo?: readonly PathKey[]): Rule | undefined {
    return this.#find(
      key,
      ({ glob, except }, names) =>
        glob.matches(names) && !(except && (leadsTo ?? [key]).every((real) => except.match(real))),
    );
  }

  /** A rule that covers every entry of this folder, or with `deep` everything beneath it. */
  matchEntries(folder: PathKey, deep = false): Rule | undefined {
    // The `*` only puts the key inside the folder, for the index. The test leaves it out.
    const inside = childOf(folder, "*");
    return this.#find(
      inside,
      (entry, names) =>
        entry.glob.matchesAllIn(names.slice(0, -1), deep) && !this.#leavesOutOf(entry, folder),
    );
  }

  /** Whether a rule may leave out something beneath a folder that it covers. */
  #leavesOutOf({ glob, except }: Entry, folder: PathKey): boolean {
    if (!except) return false;
    // When a deny on a name meets a folder of that name, the exception for another name is not meant.
    const isByName = this.#effect === "restrict" && glob.segments[0] === "**";
    return except.globsBeneath(folder).some((each) => !(isByName && /^\*\*\/[^/]/.test(each)));
  }

  /** A rule that covers everything beneath this folder, at any depth. */
  matchTree(folder: PathKey): Rule | undefined {
    return this.matchEntries(folder, true);
  }

  /** False when nothing beneath this folder can match, so that it need not be walked. */
  mayReachInto(folder: PathKey): boolean {
    if (this.rules.length === 0) return false;
    const absolute = this.#fold(this.#project.absolute(folder));
    return (
      this.#aboveBases.has(absolute) || foldersTo(absolute).some((above) => this.#bases.has(above))
    );
  }

  /** The globs, relative to this folder, of what matches beneath it. */
  globsBeneath(folder: PathKey): string[] {
    if (!this.mayReachInto(folder)) return [];
    const names = this.#fold(this.#project.absolute(folder)).split("/").filter(Boolean);
    const globs = this.#globs.flatMap(({ glob, except }) =>
      except?.matchTree(folder)
        ? []
        : absoluteGlob(glob, this.#project, this.#fold).remainders(names),
    );
    return [...new Set(globs.map((segments) => segments.join("/")))];
  }

  #find(key: PathKey, test: GlobTest): Rule | undefined {
    if (this.rules.length === 0) return undefined;
    if (!isInside(key)) return search(this.#outside, this.#fold(key), test);
    return (
      search(this.#inside, this.#fold(key), test) ??
      (this.#spanning && search(this.#spanning, this.#fold(this.#project.absolute(key)), test))
    );
  }
}

/** The paths that a rule leaves out. Those of an allow restrict, and so cover every spelling. */
export function exceptionsOf({ except = [] }: Rule, isAllow: boolean, project: Project): PathSet {
  return new PathSet(except.map(pathRule), isAllow ? "restrict" : "except", project);
}

/** A path pattern as a rule, for a `PathSet`. */
export function pathRule(pattern: string): Rule {
  return { text: pattern, tool: "Write", scope: { kind: "path", pattern } };
}

function foldersTo(absolute: string): string[] {
  const folders = ["/", absolute];
  for (let end = absolute.indexOf("/", 1); end > 0; end = absolute.indexOf("/", end + 1)) {
    folders.push(absolute.slice(0, end));
  }
  return folders;
}

function indexGlobs(entries: readonly Entry[]): LiteralIndex<Entry> {
  return new LiteralIndex(entries, ({ glob }) => glob.fixedParts);
}

function search(index: LiteralIndex<Entry>, path: string, test: GlobTest): Rule | undefined {
  let names: string[] | undefined;
  return index.find(path, (entry) => {
    names ??= splitNames(path);
    return test(entry, names);
  })?.rule;
}

/** `path.split("/")`, which for short strings takes longer than the rest of a match. */
function splitNames(path: string): string[] {
  const names: string[] = [];
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = path.indexOf("/", start);
    names.push(path.slice(start, end < 0 ? path.length : end));
  }
  return names;
}
