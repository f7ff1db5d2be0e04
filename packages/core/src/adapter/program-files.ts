import { basename } from "node:path";
import { nodeFileSystem } from "../file-system.js";
import {
  expandPathPattern,
  inWorktrees,
  type PathGlob,
  type RuleEffect,
} from "../paths/path-glob.js";
import { PathSet } from "../paths/path-set.js";
import { childOf, isInside, Project } from "../paths/project.js";
import { forAnyCall } from "../persona/for-any-call.js";
import type { Rule } from "../persona/rules/rule.js";
import { ClosedStores } from "../policy/closed-stores.js";
import { createPolicy } from "../policy/create-policy.js";
import { credentialStores } from "../policy/credential-stores.js";
import { ProtectedFiles, writeAllowsOf } from "../policy/protected-files.js";
import { type ToolPlan, ToolPlanner } from "../policy/tool-plan.js";
import type { Policy } from "../policy/types.js";
import { profileByName } from "../tools/tool-profile.js";
import type { Launch } from "./adapter.js";

/** A place that patterns name: the path itself if it is `exact`, or else somewhere beneath it. */
export interface NamedPlace {
  readonly path: string;
  readonly exact: boolean;
}

const PROTECTED_RULE = "protected files";

const rulesOf = (tool: string, patterns: readonly string[] = []): Rule[] =>
  patterns.map((pattern) => ({ text: pattern, tool, scope: { kind: "path", pattern } }));

/**
 * What a persona's rules and sandbox keys say about the files that its programs use, for an OS
 * sandbox. Paths are absolute, and are judged as they are spelt: the caller resolves links.
 */
export class ProgramFiles {
  /** The project root, free of links. */
  readonly root: string;
  /** The rule or key that keeps programs to the `grants`. Undefined when they may write the project. */
  readonly confinedBy: string | undefined;
  readonly #variable: (name: string) => string | undefined;
  /** The persona with no rule but those that open a credential store. */
  readonly #stores: Policy;
  /** The project is the home folder, or another that holds a store. */
  readonly #holdsStores: boolean;
  readonly #project: Project;
  readonly #unreadable: PathSet;
  readonly #unwritable: PathSet;
  readonly #readable: PathSet;
  readonly #writable: PathSet;
  readonly #protected: ProtectedFiles;
  /** For each tool that writes, the lists that a path must pass. */
  readonly #grants: PathSet[][];
  readonly #allows: Rule[];
  readonly #namedWrites: string[];

  /** `env` is the user's, which says where their home and their credential stores are. */
  constructor(policy: Policy, env: Launch["env"]) {
    const persona = forAnyCall(policy.persona);
    this.#variable = (name) => env[name];
    const fs = {
      ...nodeFileSystem,
      home: () => env.HOME || nodeFileSystem.home(),
      variable: this.#variable,
    };
    const project = new Project(policy.root, fs, persona.ignoresCase);
    const scoped = (...tools: string[]): PathSet => {
      const rules = [...persona.deny, ...persona.ask];
      const bound = rules.filter(({ tool, scope }) => scope && tools.includes(tool));
      return new PathSet(bound, "restrict", project);
    };
    const writable = rulesOf("Write", persona.sandbox?.writable);
    this.root = project.realRoot;
    this.#stores = createPolicy(
      { ...persona, ask: [], deny: [], remove: [], skills: [] },
      { root: policy.root, fs },
    );
    this.#holdsStores = new ClosedStores(persona, project).liesInProject;
    this.#project = project;
    this.#unreadable = scoped("Read");
    this.#unwritable = scoped("Write", "Edit");
    // These two keys name a folder with all that it holds.
    const withContents = (rules: Rule[]) =>
      rules.flatMap((rule) => [rule, ...rulesOf(rule.tool, [`${rule.text}/**`])]);
    this.#readable = new PathSet(
      withContents(rulesOf("Read", persona.sandbox?.readable)),
      "allow",
      project,
    );
    this.#writable = new PathSet(withContents(writable), "allow", project);
    // Nobody can be asked in the middle of a program.
    const unasked = { ...persona, ask: [] };
    this.#allows = [...writeAllowsOf(unasked), ...writable];
    const naming = { ...unasked, allow: [{ key: "", rules: this.#allows }] };
    this.#protected = new ProtectedFiles(naming, policy.protect ?? [], project);
    this.#namedWrites = this.#placesOf(this.#allows, "allow").map(({ path }) => path);

    const planner = new ToolPlanner(persona);
    const plan = (name: string): ToolPlan => planner.plan(profileByName({ name }), persona.allow);
    const isOpen = ({ decision }: ToolPlan): boolean => decision.verdict === "allow";
    const writers = [plan("Write"), plan("Edit")].filter(isOpen);
    const noWrites = persona.deny.find(({ tool, scope }) => tool === "Write" && !scope);
    this.#grants = (noWrites ? [] : writers).map(({ grants }) =>
      grants.map(
        ({ rules }) =>
          new PathSet(
            rules.filter((rule) => !persona.ask.includes(rule)),
            "allow",
            project,
          ),
      ),
    );
    // An allow with a `when` limits its tool as a scope does.
    const whole = new ToolPlanner(policy.persona);
    const isByArguments = (name: string): boolean =>
      plan(name).decision.verdict === "deny" &&
      whole.plan(profileByName({ name }), policy.persona.allow).decision.verdict !== "deny";
    // With no word on which files to write, an unscoped shell may write any.
    const isFree =
      writers.length > 0
        ? writers.some(({ grants }) => grants.length === 0)
        : plan("Bash").grants.length === 0 && !["Bash", "Write", "Edit"].some(isByArguments);
    const limiting = writers[0]?.grants[0]?.key ?? plan("Write").decision.rule ?? undefined;
    this.confinedBy = noWrites?.text ?? (isFree ? undefined : limiting);
  }

  /** Runs many questions, during which no file changes. */
  lookingOnce<Result>(ask: () => Result): Result {
    return this.#project.lookingOnce(ask);
  }

  /** The folders in linked worktrees where relative rules also start. The other answers depend on these. */
  worktreeStarts(): string[] {
    return this.#project.worktrees.all("possible").map((key) => this.#project.absolute(key));
  }

  /** The top of the innermost linked worktree, inside the project, that git knows to hold this path. */
  worktreeOf(path: string): string | undefined {
    const { worktrees } = this.#project;
    let key = this.#project.keyOf(path);
    while (isInside(key) && key.includes("/")) {
      key = key.slice(0, key.lastIndexOf("/"));
      if (worktrees.has(key, "proven")) return this.#project.absolute(key);
    }
    return undefined;
  }

  /** The rule that keeps programs from reading a file, or all of a folder. */
  hiddenBy(path: string, isFolder = false): string | undefined {
    const key = this.#project.keyOf(path);
    const rule = this.#unreadable.match(key);
    const stored = rule || (isInside(key) && !this.#holdsStores) ? undefined : this.#storeOf(path);
    if ((!rule && !stored) || this.#readable.match(key)) return undefined;
    if (!isFolder) return rule?.text ?? stored;
    const isWhole = rule ? this.#unreadable.matchTree(key) : this.#storeOf(childOf(path, "any"));
    return isWhole && !this.#opensBeneath(this.#readable, key) ? (rule?.text ?? stored) : undefined;
  }

  /** The deny, ask or protection that keeps programs from changing a file, or all of a folder. */
  lockedBy(path: string, isFolder = false): string | undefined {
    const key = this.#project.keyOf(path);
    const rule = this.#writable.match(key) ? undefined : this.#unwritable.match(key);
    const isWhole =
      !isFolder ||
      (rule && this.#unwritable.matchTree(key) && !this.#opensBeneath(this.#writable, key));
    return rule && isWhole ? rule.text : this.protectedBy(path, isFolder);
  }

  /** Like `lockedBy`, for the protected files alone. */
  protectedBy(path: string, isFolder = false): string | undefined {
    const key = this.#project.keyOf(path);
    if (!this.#isProtected(key)) return undefined;
    const isOpenInside = () =>
      !this.#isProtected(childOf(key, "any")) ||
      this.#namedWrites.some((named) => named.startsWith(`${path}/`));
    return isFolder && isOpenInside() ? undefined : PROTECTED_RULE;
  }

  /** Whether a write allow or `sandbox.writable` covers a file, or all of a folder. */
  grants(path: string, isFolder = false): boolean {
    const key = this.#project.keyOf(path);
    const covers = (set: PathSet) => (isFolder ? set.matchTree(key) : set.match(key));
    return !!covers(this.#writable) || this.#grants.some((sets) => sets.every(covers));
  }

  /** Whether one of the persona's own denies or asks can match beneath a folder. */
  mayReachInto(folder: string): boolean {
    const key = this.#project.keyOf(folder);
    return this.#unreadable.mayReachInto(key) || this.#unwritable.mayReachInto(key);
  }

  /** Whether one of them spells this name. */
  spells(name: string): boolean {
    const rules = [...this.#unreadable.rules, ...this.#unwritable.rules];
    return rules.some(({ scope }) => scope?.pattern.includes(name));
  }

  /** Whether one of them spells a folder's name, and covers only part of what it holds. */
  reachesInside(folder: string): boolean {
    if (!this.spells(basename(folder)) || this.hiddenBy(folder, true)) return false;
    const key = this.#project.keyOf(folder);
    const reaches = (set: PathSet) => set.mayReachInto(key);
    return reaches(this.#unreadable) || (reaches(this.#unwritable) && !this.lockedBy(folder, true));
  }

  /** Globs, from the root, of what the persona may not read. */
  hiddenGlobs(): string[] {
    return this.#unreadable.globsBeneath("");
  }

  /** Where to look for what is hidden, apart from patterns for any depth. */
  hiddenPlaces(): NamedPlace[] {
    const stores = rulesOf(
      "Read",
      credentialStores(this.#variable).filter((pattern) => !pattern.startsWith("/proc")),
    );
    return this.#placesOf([...this.#unreadable.rules, ...stores], "restrict");
  }

  /** The same for what is locked. A pattern for any depth counts at the root. */
  lockedPlaces(): NamedPlace[] {
    const rules = [...this.#unwritable.rules, ...this.#protected.rules];
    const patterns = rules.map(
      ({ scope }) => scope?.pattern.replace(/^\*\*\/|^(?=[^/]+$)/, "./") ?? "",
    );
    return this.#placesOf(rulesOf("Write", patterns), "restrict");
  }

  /** What write allows and `sandbox.writable` name. */
  writablePlaces(): NamedPlace[] {
    return this.#placesOf(this.#allows, "allow");
  }

  /** What `sandbox.readable` names. */
  readablePlaces(): NamedPlace[] {
    return this.#placesOf(this.#readable.rules, "allow");
  }

  #placesOf(rules: readonly Rule[], effect: RuleEffect): NamedPlace[] {
    const starts = this.#project.worktrees.all(effect === "allow" ? "proven" : "possible");
    const places = rules
      .flatMap(({ scope }) => expandPathPattern(scope?.pattern ?? "", effect, this.#project))
      .filter(({ anywhere }) => !anywhere)
      .flatMap((glob) => [glob, ...inWorktrees(glob, starts)])
      .map(({ base, segments }: PathGlob) => ({
        path: this.#project.absolute(base),
        exact: segments.every((segment) => segment === "**"),
      }));
    return [...new Map(places.map((place) => [`${place.exact}${place.path}`, place])).values()];
  }

  #opensBeneath(set: PathSet, key: string): boolean {
    return set.globsBeneath(key).length > 0;
  }

  #isProtected(key: string): boolean {
    const target = { spelt: key, real: [key] };
    return this.#protected.find({ access: "write", path: key }, target) !== undefined;
  }

  #storeOf(path: string): string | undefined {
    const { verdict, rule } = this.#stores.checkPath(path, "read");
    return verdict === "allow" ? undefined : (rule ?? undefined);
  }
}
