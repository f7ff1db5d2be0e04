import { escapeGlob } from "../persona/matching/escape-glob.js";
import { LiteralIndex } from "../persona/matching/literal-index.js";
import type { Rule } from "../persona/rules/rule.js";
import type { WantedNames } from "./folder-skimmer.js";
import { Glob } from "./glob.js";
import {
  absoluteGlob,
  expandException,
  expandPathPattern,
  foldFor,
  inWorktrees,
  type PathGlob,
  type RuleEffect,
} from "./path-glob.js";
import { childOf, isInside, type PathKey, type Project } from "./project.js";
import type { Proof } from "./worktrees.js";

interface Entry {
  readonly rule: Rule;
  readonly glob: Glob;
  readonly fromRoot: boolean;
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
  readonly #globs: { glob: PathGlob; except: PathSet | undefined; absolute?: Glob }[] = [];
  readonly #effect: RuleEffect | "except";
  /** What a worktree must show for the rules to start there. Undefined when none of them would. */
  readonly #proof: Proof | undefined;
  /** For each fixed folder, the globs that start there. */
  readonly #bases = new Map<string, Glob[]>();
  /** Some rule can match beneath any folder. */
  readonly reachesAll: boolean;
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
        const entry = {
          rule,
          glob: new Glob(this.#fold(text).split("/")),
          except,
          fromRoot: glob.fromRoot === true,
        };
        const base = glob.anywhere ? "/" : project.absolute(glob.base);
        if (isInside(glob.base)) inside.push(entry);
        else if (project.realRoot.startsWith(childOf(base, ""))) spanning.push(entry);
        if (glob.anywhere || !isInside(glob.base)) outside.push(entry);
        this.#globs.push({ glob, except });
        const beneath = this.#bases.get(this.#fold(base)) ?? [];
        this.#bases.set(this.#fold(base), beneath);
        if (glob.segments.length > 0) beneath.push(new Glob(glob.segments.map(this.#fold)));
      }
    }
    this.reachesAll = this.#globs.some(({ glob }) => glob.anywhere);
    if (inside.some(({ fromRoot }) => fromRoot))
      this.#proof = effect === "restrict" ? "possible" : "proven";
    for (const base of this.#bases.keys())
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
    if (this.reachesAll || this.#reaches(folder)) return true;
    return (
      isInside(folder) &&
      this.#startsAround(folder).some(
        (start) => !folder.startsWith(`${start}/`) || this.#reaches(folder.slice(start.length + 1)),
      )
    );
  }

  /** The globs, relative to this folder, of what matches beneath it. */
  globsBeneath(folder: PathKey): string[] {
    const globs = this.#remainders(folder, (except) => !except.matchTree(folder));
    return [...new Set(globs.map((segments) => segments.join("/")))];
  }

  /** The names of which each match beneath these folders has one. Undefined when any name could do. */
  namesBeneath(folders: readonly PathKey[]): WantedNames | undefined {
    const names = new Set<string>();
    for (const segments of folders.flatMap((folder) => this.#remainders(folder, () => true))) {
      const name = segments.findLast((segment) => /[^*?]/.test(segment));
      if (name === undefined) return undefined;
      names.add(name);
    }
    return { globs: [...names], fold: this.#fold };
  }

  #remainders(folder: PathKey, counts: (except: PathSet) => boolean): string[][] {
    if (!this.mayReachInto(folder)) return [];
    const project = this.#project;
    const names = this.#fold(project.absolute(folder)).split("/").filter(Boolean);
    const starts = this.#startsAround(folder);
    const compile = (glob: PathGlob): Glob => absoluteGlob(glob, project, this.#fold);
    return this.#globs.flatMap((each) => {
      if (each.except && !counts(each.except)) return [];
      each.absolute ??= compile(each.glob);
      const globs = [each.absolute, ...inWorktrees(each.glob, starts).map(compile)];
      return globs.flatMap((glob) => glob.remainders(names));
    });
  }

  /** `mayReachInto`, apart from worktrees. */
  #reaches(folder: PathKey): boolean {
    const absolute = this.#fold(this.#project.absolute(folder));
    if (this.#aboveBases.has(absolute)) return true;
    return foldersTo(absolute).some((above) => {
      const globs = this.#bases.get(above);
      const names = globs ? splitNames(absolute.slice(childOf(above, "").length)) : [];
      return globs?.some((glob) => glob.remainders(names).length > 0);
    });
  }

  /** The places in worktrees where the rules start, above this folder, at it or beneath it. */
  #startsAround(folder: PathKey): PathKey[] {
    if (!this.#proof) return [];
    const project = this.#project;
    const all = project.worktrees.all(this.#proof);
    if (all.length === 0) return all;
    const prefix = childOf(project.absolute(folder), "");
    const beneath = all.filter((start) => project.absolute(start).startsWith(prefix));
    if (!isInside(folder)) return beneath;
    return [...beneath, ...project.worktrees.above(childOf(folder, "*"), this.#proof)];
  }

  #find(key: PathKey, test: GlobTest): Rule | undefined {
    if (this.rules.length === 0) return undefined;
    const path = this.#fold(key);
    if (!isInside(key)) return search(this.#outside, path, test);
    // Worktrees are looked for only when a rule could match from a folder further down.
    let mayMatchLater = false;
    let names: string[] | undefined;
    const found = this.#inside.find(path, (entry) => {
      names ??= splitNames(path);
      if (test(entry, names)) return true;
      mayMatchLater ||= entry.fromRoot && entry.glob.mayStartLater(names);
      return false;
    });
    return (
      found?.rule ??
      (this.#spanning && search(this.#spanning, this.#fold(this.#project.absolute(key)), test)) ??
      (mayMatchLater ? this.#findInWorktrees(key, test) : undefined)
    );
  }

  #findInWorktrees(key: PathKey, test: GlobTest): Rule | undefined {
    for (const start of this.#project.worktrees.above(key, this.#proof ?? "proven")) {
      const path = this.#fold(key.slice(start.length + 1));
      const rule = search(
        this.#inside,
        path,
        (entry, names) => entry.fromRoot && test(entry, names),
      );
      if (rule) return rule;
    }
    return undefined;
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
