import type { FileUse } from "../paths/file-use.js";
import { findRestricted, locateUse } from "../paths/match-use.js";
import { PathSet } from "../paths/path-set.js";
import { isInside, type PathKey, type Project, type Target } from "../paths/project.js";
import type { Persona } from "../persona/persona.js";
import { patternOf } from "../persona/rules/path-pattern.js";
import type { Rule } from "../persona/rules/rule.js";
import type { HowItRuns } from "../tools/types.js";
import { type ClosedStores, STORES_RULE } from "./closed-stores.js";
import { deny, excerpt, type Restriction, restrict } from "./decision.js";
import { LostFiles } from "./lost-files.js";
import { ProtectedFiles, writeAllowsOf } from "./protected-files.js";
import { createScratchTest } from "./temp-folders.js";
import type { Decision } from "./types.js";

/** What the refusal of an unattended write outside the project names as its rule. */
export const ROOT_RULE = "project root";

const VERBS = { read: "Reading", list: "Listing", write: "Writing" };

/** "Reading .env", with where a link leads or which file in a folder is meant. */
export function describeUse({ access }: FileUse, { spelt }: Target, key: PathKey): string {
  const through = key === spelt ? "" : ` (through ${excerpt(spelt || ".")})`;
  return `${VERBS[access]} ${excerpt(key || ".")}${through}`;
}

/** The paths that one kind of rule restricts. */
export interface RestrictedPaths {
  readonly verdict: Restriction;
  readonly read: PathSet;
  readonly write: PathSet;
}

/** What bounds reads and writes, apart from the persona's denies and asks. */
export interface FileBounds {
  /** Undefined when the persona has no limit. */
  readonly stores: ClosedStores | undefined;
  /** More protected files. Undefined when the persona has no limit to lift. */
  readonly protect: readonly string[] | undefined;
  /** Writes stay inside the project and the temp folder, unless an allow names the path. */
  readonly confined: boolean;
}

/** Holds every way of reading or changing a file to the persona's path denies and asks. */
export class FileLimits {
  /** Denies first. Kinds with no rules are left out. */
  readonly restricted: readonly RestrictedPaths[];
  /** `Read` and `Write` in `permissions.deny`, which cover all paths. */
  readonly allReads: Rule | undefined;
  readonly allWrites: Rule | undefined;
  readonly stores: ClosedStores | undefined;
  readonly #persona: Persona;
  readonly #protect: readonly string[] | undefined;
  /** The paths outside the project that an allow names, when writes are confined. */
  readonly #outside: PathSet | undefined;
  #isScratch: ((real: PathKey) => boolean) | undefined;
  #protected: ProtectedFiles | undefined;
  #lost: LostFiles | undefined;

  constructor(
    persona: Persona,
    readonly project: Project,
    { stores, protect, confined }: FileBounds,
  ) {
    const pathsOf = (rules: readonly Rule[], ...tools: string[]): PathSet =>
      new PathSet(
        rules.filter(({ tool, scope }) => scope && tools.includes(tool)),
        "restrict",
        project,
      );
    this.restricted = (["deny", "ask"] as const)
      .map((verdict) => ({
        verdict,
        read: pathsOf(persona[verdict], "Read"),
        write: pathsOf(persona[verdict], "Write", "Edit"),
      }))
      .filter(({ read, write }) => read.rules.length + write.rules.length > 0);
    this.allReads = persona.deny.find(({ tool, scope }) => tool === "Read" && !scope);
    this.allWrites = persona.deny.find(({ tool, scope }) => tool === "Write" && !scope);
    this.stores = stores;
    this.#persona = persona;
    this.#protect = protect;
    this.#outside = confined ? new PathSet(writeAllowsOf(persona), "allow", project) : undefined;
  }

  /** Whether some paths are closed to writes although no rule names them. */
  get boundsWrites(): boolean {
    return this.#protect !== undefined || this.#outside !== undefined;
  }

  /** A scoped deny or ask that this kind of access has to be checked against. */
  firstRule(access: FileUse["access"]): Rule | undefined {
    const side = access === "write" ? "write" : "read";
    return this.restricted.flatMap((paths) => paths[side].rules)[0];
  }

  /** The refusal of a use under a deny on all paths. */
  checkBlanket(use: FileUse): Decision | undefined {
    const rule = use.access === "write" ? this.allWrites : use.access === "read" && this.allReads;
    if (!rule) return undefined;
    const hint = `This persona may ${use.access} no files. Do the work without that.`;
    return restrict("deny", rule, `${VERBS[use.access]} ${excerpt(use.path)}`, hint);
  }

  /** A secret file often has a twin with the same names and no values. */
  #otherFile({ access }: FileUse, key: PathKey): string {
    const { project } = this;
    const isReadable = (path: PathKey): boolean =>
      project.fs.stat(project.absolute(path))?.kind === "file" &&
      !this.restricted.some(({ read }) => read.match(path));
    const twin = `${key}.example`;
    return access === "read" && isInside(key) && isReadable(twin)
      ? `Read ${excerpt(twin)} in its place.`
      : "Leave it alone and use other files.";
  }

  #isStray(key: PathKey): boolean {
    if (isInside(key) || this.#outside?.match(key) || this.#outside?.matchTree(key)) return false;
    this.#isScratch ??= createScratchTest(this.project);
    return !this.#isScratch(key);
  }

  /** The refusal of a read that would show a credential store. */
  checkStores(use: FileUse, target: Target, runs?: HowItRuns): Decision | undefined {
    const key = use.access === "read" ? this.stores?.find(use, target, runs) : undefined;
    if (key === undefined) return undefined;
    const { home } = this.project;
    const path = this.project.absolute(key);
    const name = excerpt(path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path);
    const narrow = use.recursive ? "Name the files or folders that you need, or do" : "Do";
    return deny(
      STORES_RULE,
      `${describeUse(use, target, key)} could show the user's credentials.`,
      `${narrow} the work without it. The user can open it with Read(${patternOf(name)}), or to programs only with sandbox.readable.`,
    );
  }

  /** The refusal of a write that would destroy a file under a `Read` deny. */
  checkLoss(use: FileUse, target: Target): Decision | undefined {
    const [denied] = this.restricted;
    if (denied?.verdict !== "deny") return undefined;
    this.#lost ??= new LostFiles(writeAllowsOf(this.#persona), this.project);
    const hit = this.#lost.find(denied.read, use, target);
    if (!hit) return undefined;
    const name = excerpt(hit.key);
    return restrict(
      "deny",
      hit.rule,
      `Destroying ${name}, which could not be put back,`,
      `Leave ${name} in place, and name only the other files. The user can allow it with Write(${name}).`,
    );
  }

  /** The refusal or the question that a use meets, if any. `runs` is for a command's use. */
  check(
    use: FileUse,
    target = locateUse(this.project, use),
    runs?: HowItRuns,
  ): Decision | undefined {
    let question: Decision | undefined;
    for (const { verdict, read, write } of this.restricted) {
      const hit = findRestricted(this.project, use.access === "write" ? write : read, use, target);
      if (!hit) continue;
      const hint = use.recursive
        ? "Name the files or folders that you need, so that this one is left out."
        : `The rule covers every way to this path. ${this.#otherFile(use, hit.key)}`;
      question = restrict(verdict, hit.rule, describeUse(use, target, hit.key), hint);
      if (verdict === "deny") return question;
    }
    if (use.access !== "write") return this.checkStores(use, target, runs) ?? question;

    const stray = this.#outside && target.real.find((key) => this.#isStray(key));
    if (stray !== undefined) {
      return deny(
        ROOT_RULE,
        `${describeUse(use, target, stray)} is outside the project, and nobody is here to approve it.`,
        `Write inside ${this.project.root} or to a new name in /tmp, or ask the user to allow it by name: Write(${excerpt(patternOf(stray))}).`,
      );
    }
    if (!this.#protect) return question;

    this.#protected ??= new ProtectedFiles(this.#persona, this.#protect, this.project);
    const key = this.#protected.find(use, target);
    if (key === undefined) return question;
    return deny(
      "protected files",
      `${describeUse(use, target, key)} could lift this persona's limits.`,
      `Ask the user to change it, or to allow it by name: Write(${excerpt(patternOf(key))}).`,
    );
  }
}
