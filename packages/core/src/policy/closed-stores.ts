import { type FileSystem, resolveLinks } from "../file-system.js";
import { memoize } from "../memoize.js";
import type { FileUse } from "../paths/file-use.js";
import { findRestricted, type Hit } from "../paths/match-use.js";
import { PathSet, pathRule } from "../paths/path-set.js";
import { childOf, isInside, type PathKey, Project, type Target } from "../paths/project.js";
import type { Persona } from "../persona/persona.js";
import type { Rule } from "../persona/rules/rule.js";
import type { HowItRuns } from "../tools/types.js";
import { credentialStores } from "./credential-stores.js";
import { rulesNaming } from "./naming-rules.js";

/** The rule that a refusal to read a credential store names. */
export const STORES_RULE = "credential stores";

const PUBLIC = /(?:^|\/)\.ssh\/(?:.*\.pub|known_hosts)$/;

/** Keeps a persona out of the user's credential stores: each needs a `Read` rule that names it. */
export class ClosedStores {
  readonly #persona: Persona;
  readonly #project: Project;
  readonly #fs: FileSystem;
  readonly #namedByRules = memoize((store) => this.#named(store, this.#readRules()));
  readonly #namedForPrograms = memoize((store) =>
    this.#named(store, (this.#persona.sandbox?.readable ?? []).map(pathRule)),
  );
  #patterns: string[] | undefined;
  #inProject: Set<string> | undefined;
  #compiled: PathSet | undefined;
  #lenient: Project | undefined;

  constructor(persona: Persona, project: Project) {
    this.#persona = persona;
    this.#project = project;
    this.#fs = project.fs;
  }

  /** Whether any store lies inside the project. */
  get liesInProject(): boolean {
    return this.#storesInProject().size > 0;
  }

  /** A file of a store that this read would show. `sandbox.readable` counts for a sandboxed command. */
  find(use: FileUse, target: Target, runs?: HowItRuns): PathKey | undefined {
    const staysInside =
      isInside(target.spelt) && target.real.every(isInside) && !(use.recursive && use.followsLinks);
    if (staysInside && this.#storesInProject().size === 0) return undefined;
    const isClosed = ({ rule: { text }, key }: Hit): boolean =>
      this.#applies(text, key) &&
      !PUBLIC.test(this.#project.absolute(key)) &&
      !this.#namedByRules(text).match(key) &&
      !(this.#namedForPrograms(text).match(key) && runs?.sandboxed);
    return findRestricted(this.#project, this.#all(), use, target, isClosed)?.key;
  }

  /** The globs, relative to this folder, of the stores that a search of it must leave out. */
  globsBeneath(folder: PathKey): string[] {
    if (isInside(folder) && this.#storesInProject().size === 0) return [];
    if (!this.#all().mayReachInto(folder)) return [];
    const project = this.#lenientProject();
    const closed = this.#all().rules.filter(({ text }) => {
      const named = this.#namedByRules(text);
      const isOpen = named.matchTree(folder) ?? named.match(project.keyOf(this.#fromHome(text)));
      return this.#applies(text, folder) && !isOpen;
    });
    return new PathSet(closed, "restrict", project).globsBeneath(folder);
  }

  /** For each store, the rules that open it. They look narrower than `Read` and yet grant more. */
  namedReads(): Rule[][] {
    const rules = this.#readRules();
    return this.#stores().map((store) => rulesNaming(store, rules, this.#lenientProject()));
  }

  /** A project that lies inside a store's folder is still the user's work. */
  #applies(store: string, key: PathKey): boolean {
    return !isInside(key) || this.#storesInProject().has(store);
  }

  #stores(): string[] {
    this.#patterns ??= credentialStores((name) => this.#fs.variable?.(name));
    return this.#patterns;
  }

  /** Told from the text of the patterns, so that reading the project's files compiles nothing. */
  #storesInProject(): Set<string> {
    if (this.#inProject) return this.#inProject;
    const { home, root, realRoot } = this.#project;
    const homes = [home, resolveLinks(this.#lenientFs(), home)];
    const folders = [childOf(root, ""), childOf(realRoot, "")];
    const holds = (path: string): boolean => folders.some((folder) => path.startsWith(folder));
    const isHeld = (store: string): boolean =>
      homes.some((each) => holds(`${this.#fromHome(store, each)}/`));
    this.#inProject = new Set(this.#stores().filter(isHeld));
    return this.#inProject;
  }

  #fromHome(store: string, home = this.#project.home): string {
    const path = store.includes("\\") ? store.replace(/\\(.)/g, "$1") : store;
    return path.startsWith("~/") ? childOf(home, path.slice(2)) : path;
  }

  #all(): PathSet {
    this.#compiled ??= new PathSet(
      this.#stores().map(pathRule),
      "restrict",
      this.#lenientProject(),
    );
    return this.#compiled;
  }

  #readRules(): Rule[] {
    const { allow, ask } = this.#persona;
    const rules = [...allow.flatMap((list) => list.rules), ...ask];
    return rules.filter(({ tool, scope }) => tool === "Read" && scope);
  }

  /** Matched like a deny, so that a store that is a link opens under both of its names. */
  #named(store: string, rules: readonly Rule[]): PathSet {
    const project = this.#lenientProject();
    return new PathSet(rulesNaming(store, rules, project), "restrict", project);
  }

  #lenientProject(): Project {
    this.#lenient ??= new Project(this.#project.root, this.#lenientFs());
    return this.#lenient;
  }

  /** A store that is closed to this user must not stop the reading of other files. */
  #lenientFs(): FileSystem {
    const fs = this.#fs;
    return {
      home: () => fs.home(),
      list: (path) => fs.list(path),
      readLink: (path) => fs.readLink(path),
      readFile: (path) => fs.readFile(path),
      stat(path) {
        try {
          return fs.stat(path);
        } catch {
          return undefined;
        }
      },
    };
  }
}
