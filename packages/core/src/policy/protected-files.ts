import { memoize } from "../memoize.js";
import type { FileUse, SkipEntry } from "../paths/file-use.js";
import type { Glob } from "../paths/glob.js";
import { findRestricted, type Hit } from "../paths/match-use.js";
import { absoluteGlob, expandPathPattern, type RuleEffect } from "../paths/path-glob.js";
import { PathSet } from "../paths/path-set.js";
import { childOf, isInside, type PathKey, type Project, type Target } from "../paths/project.js";
import type { Persona } from "../persona/persona.js";
import { expandBraces, patternOf } from "../persona/rules/path-pattern.js";
import type { Rule } from "../persona/rules/rule.js";
import { profileByName } from "../tools/tool-profile.js";

/** Files that decide what a persona may do, or that a host runs unasked. */
const PROTECTED = [
  // In a linked worktree `.git` is a file that says where the config is. The class keeps the
  // pattern from covering all that a `.git` folder holds.
  "./.gi[t]",
  "**/.git/{config,config.worktree,hooks}",
  "**/.git/{modules,worktrees}/**/{config,config.worktree,hooks}",
  "**/.{mew,opencode,claude,agents,wave}/personas",
  "**/.claude/{agents,hooks,settings.json,settings.local.json}",
  "**/.mcp.json",
  "**/wave.{yaml,yml}",
  "./personas/*.md",
  "./pack.json",
  "~/.{gitconfig,claude.json}",
  "~/.config/{git/config,mew,opencode/personas,personakit}",
  "~/.wmind/packs",
  // Wherever XDG_CONFIG_HOME puts them.
  "**/{personakit,mew}/config.toml",
  "**/PERSONA.md",
];

/** The allows and asks that name paths to change. */
export function writeAllowsOf({ allow, ask }: Persona): Rule[] {
  return [...allow.flatMap((list) => list.rules), ...ask].filter(({ tool, scope }) => {
    if (scope?.kind !== "path") return false;
    const { builtIn, known } = profileByName({ name: tool });
    return builtIn ? !builtIn.readOnly : tool.startsWith("mcp__") && known?.like !== "Read";
  });
}

/** Keeps a persona from lifting its own limits: these files need an allow that names them. */
export class ProtectedFiles {
  readonly #project: Project;
  readonly #protected: PathSet;
  readonly #writeAllows: readonly Rule[];
  readonly #naming = memoize(
    (pattern) => new PathSet(this.#allowsNaming(pattern), "allow", this.#project),
  );
  #atRoot: PathSet | undefined;

  constructor(persona: Persona, extra: readonly string[], project: Project) {
    const own = persona.files.map(patternOf);
    const rules = [...PROTECTED, ...extra, ...own].map(pathRule);
    this.#project = project;
    this.#protected = new PathSet(rules, "restrict", project);
    this.#writeAllows = writeAllowsOf(persona);
  }

  /** A protected file that this write would change. */
  find(use: FileUse, target: Target): PathKey | undefined {
    const scoped = use.recursive ? this.#atRootOnly(use, target) : use;
    return findRestricted(this.#project, this.#protected, scoped, target, this.#isUnnamed)?.key;
  }

  /**
   * The allows that look narrower than `Write` and yet grant more, to every tool that writes: those
   * that name a path outside the project, then those that name each protected pattern.
   */
  namedWrites(): [outside: Rule[], ...unlocking: Rule[][]] {
    const outside = this.#writeAllows.filter(({ scope }) =>
      expandPathPattern(scope?.pattern ?? "", "allow", this.#project).some(
        ({ base }) => !isInside(base),
      ),
    );
    return [outside, ...this.#protected.rules.map(({ text }) => this.#allowsNaming(text))];
  }

  /**
   * Narrows a walk to the protected files at the project's root. Otherwise a package's own
   * settings would stop `rm -r node_modules`.
   */
  #atRootOnly(use: FileUse, target: Target): FileUse {
    const project = this.#project;
    this.#atRoot ??= new PathSet(
      this.#protected.rules.map(({ text }) => pathRule(text.replace(/^\*\*\//, "./"))),
      "restrict",
      project,
    );
    const atRoot = this.#atRoot;
    const folder = target.real.at(-1) ?? target.spelt;
    const skip: SkipEntry = (relative, kind) => {
      const key = project.keyOf(childOf(project.absolute(folder), relative));
      const matters = kind === "directory" ? atRoot.mayReachInto(key) : atRoot.match(key);
      return !matters || use.skip?.(relative, kind) === true;
    };
    return { ...use, skip };
  }

  readonly #isUnnamed = ({ rule, key }: Hit): boolean => !this.#naming(rule.text).match(key);

  /** The allows that spell a protected name in its own place: `src/hooks/**` does not name `.git/hooks`. */
  #allowsNaming(pattern: string): Rule[] {
    if (this.#writeAllows.length === 0) return [];
    const project = this.#project;
    const lastNames = expandBraces(pattern).flatMap((each) => namesIn(each).slice(-1));
    const names = new Set(lastNames.map(({ name }) => name.replace(/\[(\w)\]/, "$1")));
    const globsOf = (text: string, effect: RuleEffect): Glob[] =>
      expandPathPattern(text, effect, project).map((glob) => absoluteGlob(glob, project));
    const places = lastNames.flatMap(({ place }) => globsOf(place, "restrict"));
    const files = globsOf(pattern, "restrict");
    const reaches = (allowed: string, globs: readonly Glob[]): boolean =>
      globsOf(allowed, "allow").some((own) => globs.some((glob) => own.mayOverlap(glob)));
    return this.#writeAllows.filter(({ scope }) =>
      expandBraces(scope?.pattern ?? "").some(
        (allowed) =>
          [...names].some((name) => allowed.includes(name)) &&
          namesIn(allowed).some(({ name, place }) => names.has(name) && reaches(place, places)) &&
          reaches(allowed, files),
      ),
    );
  }
}

function pathRule(pattern: string): Rule {
  return { text: pattern, tool: "Write", scope: { kind: "path", pattern } };
}

/** The parts without a wildcard of a brace-free pattern, each with the pattern that ends at it. */
function namesIn(pattern: string): { name: string; place: string }[] {
  const parts = pattern.split("/");
  return parts.flatMap((name, at) => {
    if (/^[.~]?$|\*/.test(name)) return [];
    // Cut down to one name, `docs/**` would match at any depth.
    const place = at === 0 && parts.length > 1 ? `./${name}` : parts.slice(0, at + 1).join("/");
    return { name, place };
  });
}
