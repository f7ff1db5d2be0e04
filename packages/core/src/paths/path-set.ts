import { escape as escapeGlob, type Minimatch } from "minimatch";
import { LiteralIndex } from "../persona/matching/literal-index.js";
import type { Rule } from "../persona/rules/rule.js";
import {
  compileGlob,
  expandPathPattern,
  globText,
  type RuleEffect,
  remainders,
} from "./path-glob.js";
import { childOf, isInside, type PathKey, type Project } from "./project.js";

interface Entry {
  readonly rule: Rule;
  readonly glob: string;
  /** Built on first use: most rules never meet a path that could match them. */
  matcher?: Minimatch;
}

/** A name that only a wildcard matches. */
const ANY_NAME = "\uffff";
const ANY_DEEP_PATH = `${ANY_NAME}/`.repeat(16) + ANY_NAME;

/** Path rules, compiled and indexed for one project. */
export class PathSet {
  readonly rules: readonly Rule[];
  readonly #project: Project;
  readonly #fold: (text: string) => string;
  readonly #inside: LiteralIndex<Entry>;
  readonly #outside: LiteralIndex<Entry>;
  /** The absolute globs that start above the project and may reach into it. */
  readonly #spanning: LiteralIndex<Entry> | undefined;
  /** Every glob as absolute segments. */
  readonly #globs: string[][] = [];
  readonly #bases = new Set<string>();
  readonly #aboveBases = new Set<string>();

  constructor(rules: readonly Rule[], effect: RuleEffect, project: Project) {
    this.rules = rules;
    this.#project = project;
    this.#fold = effect === "allow" ? (text) => text : foldFor(project);
    const inside: Entry[] = [];
    const outside: Entry[] = [];
    const spanning: Entry[] = [];
    for (const rule of rules) {
      for (const glob of expandPathPattern(rule.scope?.pattern ?? "**", effect, project)) {
        const entry = { rule, glob: this.#fold(globText(glob)) };
        const base = glob.anywhere ? "/" : project.absolute(glob.base);
        if (isInside(glob.base)) inside.push(entry);
        else if (project.realRoot.startsWith(childOf(base, ""))) spanning.push(entry);
        if (glob.anywhere || !isInside(glob.base)) outside.push(entry);
        this.#globs.push([...escapeGlob(base).split("/").filter(Boolean), ...glob.segments]);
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
    if (this.rules.length === 0) return undefined;
    if (!isInside(key)) return search(this.#outside, this.#fold(key));
    return (
      search(this.#inside, this.#fold(key)) ??
      (this.#spanning && search(this.#spanning, this.#fold(this.#project.absolute(key))))
    );
  }

  /** A rule that covers every entry of this folder, whatever its name. */
  matchEntries(folder: PathKey): Rule | undefined {
    return this.match(childOf(folder, ANY_NAME));
  }

  /** A rule that covers everything beneath this folder, at any depth. */
  matchTree(folder: PathKey): Rule | undefined {
    return this.match(childOf(folder, ANY_DEEP_PATH)) && this.matchEntries(folder);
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
    const absolute = this.#fold(this.#project.absolute(folder));
    const globs = this.#globs.flatMap((segments) => remainders(segments.map(this.#fold), absolute));
    return [...new Set(globs.map((segments) => segments.join("/")))];
  }
}

/** Some servers and file systems take two Unicode spellings, or two cases, for one name. */
function foldFor(project: Project): (text: string) => string {
  const compose = (text: string): string =>
    /[\u0300-\ufffe]/.test(text) ? text.normalize() : text;
  return project.ignoresCase ? (text) => compose(text).toLowerCase() : compose;
}

function foldersTo(absolute: string): string[] {
  const folders = ["/", absolute];
  for (let end = absolute.indexOf("/", 1); end > 0; end = absolute.indexOf("/", end + 1)) {
    folders.push(absolute.slice(0, end));
  }
  return folders;
}

function indexGlobs(entries: readonly Entry[]): LiteralIndex<Entry> {
  // `**` may match no folder at all, and then takes its slashes with it.
  return new LiteralIndex(entries, ({ glob }) => glob.split(/\*\*\/|[*?]|\\?\[.*\]|\\./));
}

function search(index: LiteralIndex<Entry>, path: string): Rule | undefined {
  return index.find(path, (entry) => {
    entry.matcher ??= compileGlob(entry.glob);
    return entry.matcher.match(path);
  })?.rule;
}
