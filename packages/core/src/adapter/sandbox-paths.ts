import { posix } from "node:path";
import { type EntryKind, type FileSystem, nodeFileSystem } from "../file-system.js";
import { findBeneath } from "../paths/file-use.js";
import { expandPathPattern } from "../paths/path-glob.js";
import { PathSet } from "../paths/path-set.js";
import { childOf, isInside, type PathKey, Project } from "../paths/project.js";
import type { Rule } from "../persona/rules/rule.js";
import { writeAllowsOf } from "../policy/protected-files.js";
import { ToolPlanner } from "../policy/tool-plan.js";
import type { Policy } from "../policy/types.js";
import { profileTool } from "../tools/tool-profile.js";

/** Entered only for a rule that names them: what they hold is not the user's own work. */
const VENDORED = ["node_modules", ".git"];

/**
 * A persona's path rules as the real folders and files that they cover now, for an OS sandbox,
 * which takes no globs. Paths are absolute and free of links, and a folder stands for all in it.
 * Methods throw when a folder is too large to walk.
 */
export class SandboxPaths {
  readonly #policy: Policy;
  readonly #project: Project;

  constructor(policy: Policy, fs: FileSystem = nodeFileSystem) {
    this.#policy = policy;
    this.#project = new Project(policy.root, fs);
  }

  /**
   * What these denies or asks cover. A path that a rule spells out is given even if it is missing.
   * A pattern for any depth is looked for in the project and at the top of the home folder.
   */
  covered(rules: readonly Rule[]): string[] {
    const project = this.#project;
    const set = new PathSet(rules, "restrict", project);
    const found = new Set<PathKey>();
    const starts = new Set<PathKey>();
    const globs = rules.flatMap(({ scope }) =>
      expandPathPattern(scope?.pattern ?? "./**", "restrict", project),
    );
    for (const { base, segments, anywhere } of globs) {
      const fixed = segments.filter((segment) => segment !== "**");
      if (fixed.length === 0) found.add(base);
      else starts.add(project.follow(base));
      if (anywhere && fixed.length === 1 && /^[^*?[\\]+$/.test(fixed.join()))
        found.add(fixed.join());
    }
    const named = new Set(globs.flatMap(({ segments }) => segments));
    const visit = (key: PathKey, kind: EntryKind): boolean => {
      const matches = set.match(key) && (kind !== "directory" || set.matchTree(key));
      if (matches) found.add(key);
      const name = posix.basename(key);
      return !matches && set.mayReachInto(key) && (named.has(name) || !VENDORED.includes(name));
    };
    for (const start of starts) this.#walk(start, visit);
    if (globs.some(({ anywhere }) => anywhere)) {
      this.#walk(project.keyOf(project.home), (key, kind) => visit(key, kind) && false);
    }
    return this.#real(found);
  }

  /** The protected files that exist and are in force for this project. */
  protectedFiles(): string[] {
    const isProtected = (key: PathKey): boolean =>
      this.#policy.checkPath(this.#project.absolute(key), "write").rule === "protected files";
    const found = this.#policy.persona.files.filter(
      (file) => this.#project.fs.stat(file) && isProtected(file),
    );
    this.#walk("", (key, kind) => {
      // A `.git` folder has a protected name, but most of what it holds is not.
      const whole = isProtected(key) && (kind !== "directory" || isProtected(`${key}/any`));
      if (whole) found.push(key);
      return !whole && /^(?:personas|\.[^/]+|\.git\/(?:modules|worktrees)(?:\/[^/]+)?)$/.test(key);
    });
    return this.#real(found);
  }

  /**
   * What the project holds that the persona's write allows leave out, apart from the `spared`
   * folders, which are relative to the root. Nothing when a tool may write any path.
   */
  outsideWriteAllows(spared: readonly string[]): string[] {
    const { persona } = this.#policy;
    const planner = new ToolPlanner(persona);
    const tools = ["Write", "Edit"]
      .map((name) => planner.plan(profileTool({ name }), persona.allow))
      .filter(({ decision }) => decision.verdict !== "deny")
      .map(({ grants }) => grants.map(({ rules }) => new PathSet(rules, "allow", this.#project)));
    const granted = (test: (set: PathSet) => unknown): boolean =>
      tools.some((sets) => sets.every(test));
    const kept = new Set(spared);
    const aboveKept = new Set<string>();
    for (const path of spared)
      for (let up = posix.dirname(path); up !== "."; up = posix.dirname(up)) aboveKept.add(up);

    const found: PathKey[] = [];
    this.#walk("", (key, kind) => {
      if (kept.has(key) || kind === "link") return false;
      if (granted((set) => (kind === "directory" ? set.matchTree(key) : set.match(key))))
        return false;
      const mixed =
        kind === "directory" &&
        (aboveKept.has(key) || granted((set) => set.globsBeneath(key).length > 0));
      if (!mixed) found.push(key);
      return mixed;
    });
    return this.#real(found);
  }

  /** What the persona's write allows name outside the project. */
  writableOutside(): string[] {
    const project = this.#project;
    const { persona } = this.#policy;
    const rules = writeAllowsOf(persona).filter((rule) => !persona.ask.includes(rule));
    const named = rules
      .flatMap(({ scope }) => expandPathPattern(scope?.pattern ?? "", "allow", project))
      .filter(({ base, segments }) => !isInside(base) && segments.every((part) => part === "**"));
    return this.#real(named.map(({ base }) => base));
  }

  /** Shows `visit` each entry beneath a folder, and enters those for which it returns true. */
  #walk(folder: PathKey, visit: (key: PathKey, kind: EntryKind) => boolean): void {
    let enters = true;
    const use = { access: "list", path: folder } as const;
    findBeneath(
      this.#project,
      folder,
      use,
      () => enters,
      (_, key, kind) => {
        enters = visit(key, kind);
      },
    );
  }

  /** Resolves links, and drops each path that another one holds. */
  #real(keys: Iterable<PathKey>): string[] {
    const project = this.#project;
    const folders = [...keys].map((key) => childOf(project.absolute(project.follow(key)), ""));
    const outermost: string[] = [];
    for (const path of folders.sort()) {
      const last = outermost.at(-1);
      if (last === undefined || !path.startsWith(last)) outermost.push(path);
    }
    return outermost.map((path) => posix.resolve(path));
  }
}
