import { escapeGlob } from "../persona/matching/escape-glob.js";
import { LiteralIndex } from "../persona/matching/literal-index.js";
import type { Rule } from "../persona/rules/rule.js";
import { Glob } from "./glob.js";
import {
  absoluteGlob,
  expandPathPattern,
  foldFor,
  type PathGlob,
  type RuleEffect,
} from "./path-glob.js";
import { childOf, isInside, type PathKey, type Project } from "./project.js";

interface Entry {
  readonly rule: Rule;
  readonly glob: Glob;
}

type GlobTest = (glob: Glob, names: readonly string[]) => boolean;

/** Path rules, compiled and indexed for one project. */
export class PathSet {
  readonly #project: Project;
  readonly #fold: (text: string) => string;
  readonly #inside: LiteralIndex<Entry>;
  readonly #outside: LiteralIndex<Entry>;
  /** The absolute globs that start above the project and may reach into it. */
  readonly #spanning: LiteralIndex<Entry> | undefined;
  readonly #globs: PathGlob[] = [];
  readonly #bases = new Set<string>();
  readonly #aboveBases = new Set<string>();

  constructor(
    readonly rules: readonly Rule[],
    effect: RuleEffect,
    project: Project,
  ) {
    this.#project = project;
    this.#fold = foldFor(effect, project);
    const inside: Entry[] = [];
    const outside: Entry[] = [];
    const spanning: Entry[] = [];
    for (const rule of rules) {
      for (const glob of expandPathPattern(rule.scope?.pattern ?? "**", effect, project)) {
        const text = [escapeGlob(glob.base), ...glob.segments].reduce(childOf);
        const entry = { rule, glob: new Glob(this.#fold(text).split("/")) };
        const base = glob.anywhere ? "/" : project.absolute(glob.base);
        if (isInside(glob.base)) inside.push(entry);
        else if (project.realRoot.startsWith(childOf(base, ""))) spanning.push(entry);
        if (glob.anywhere || !isInside(glob.base)) outside.push(entry);
        this.#globs.push(glob);
        this.#bases.add(this.#fold(base));
      }
    }
    for (const base of this.#bases)
      for (const above of foldersTo(base)) this.#aboveBases.add(above);
    this.#inside = indexGlobs(inside);
    this.#outside = indexGlobs(outside);
    this.#spanning = spanning.length > 0 ? indexGlobs(spanning) : undefined;
  }

  /** A rule that covers this path. */
  match(key: PathKey): Rule | undefined {
    return this.#find(key, (glob, names) => glob.matches(names));
  }

  /** A rule that covers every entry of this folder, or with `deep` everything beneath it. */
  matchEntries(folder: PathKey, deep = false): Rule | undefined {
    // The `*` only puts the key inside the folder, for the index. The test leaves it out.
    const inside = childOf(folder, "*");
    return this.#find(inside, (glob, names) => glob.matchesAllIn(names.slice(0, -1), deep));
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
    const globs = this.#globs.flatMap((glob) =>
      absoluteGlob(glob, this.#project, this.#fold).remainders(names),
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
  return index.find(path, ({ glob }) => {
    names ??= splitNames(path);
    return test(glob, names);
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
