import { posix } from "node:path";
import { findProjectRoot, followPointer, readPointer } from "../project-root.js";
import type { PathKey, Project } from "./project.js";

/**
 * A rule that opens paths needs a `proven` worktree, whose `.git` file and registration name each
 * other. One that restricts holds in a `possible` one: either of the two says so, or once did.
 */
export type Proof = "proven" | "possible";

interface Repository {
  /** The folder where git registers linked worktrees. */
  readonly registry: string;
  /** The project's folder in a checkout, with a leading slash. Empty at the top. */
  readonly subfolder: string;
}

/** What one decision has learnt. */
interface Look {
  readonly expected: Map<PathKey, Proof>;
  readonly proofs: Map<PathKey, Proof | undefined>;
  hasReadRegistry: boolean;
}

/** The linked worktrees inside the project, as the folders where relative rules also start. */
export class Worktrees {
  readonly #project: Project;
  readonly #seen = new Set<PathKey>();
  #repository: Repository | undefined;
  #look: Look | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  /** Drops what the last decision learnt. */
  forget(): void {
    this.#look = undefined;
  }

  /** Notes, for this decision, a worktree that its own line makes. Git makes none over other files. */
  expect(top: PathKey): void {
    const project = this.#project;
    if (top === "" || top.startsWith("/")) return;
    this.#looking().expected.set(
      top,
      project.fs.stat(project.absolute(top)) ? "possible" : "proven",
    );
  }

  /** Whether this folder is the top of a worktree. */
  has(top: PathKey, proof: Proof): boolean {
    return this.#project.lookingOnce(() => {
      const found = this.#looking().expected.get(top) === "proven" ? "proven" : this.#proofOf(top);
      return found === "proven" || (proof === "possible" && this.#tops().includes(top));
    });
  }

  /** The starts that this path, inside the project, lies beneath. */
  above(key: PathKey, proof: Proof): PathKey[] {
    if (proof === "proven" && !this.#look && !this.#hasGitAbove(key)) return [];
    return this.#project.lookingOnce(() => {
      const tops: PathKey[] = [];
      const { fs } = this.#project;
      for (let end = key.indexOf("/"); end > 0; end = key.indexOf("/", end + 1)) {
        tops.push(key.slice(0, end));
        if (!fs.stat(this.#project.absolute(key.slice(0, end)))) break;
      }
      // One that is expected or was removed has no folder.
      const all = new Set([...tops, ...this.#looking().expected.keys(), ...this.#seen]);
      return this.#startsOf(
        [...all].filter((top) => key.startsWith(`${top}/`)),
        proof,
      ).filter((start) => key.startsWith(`${start}/`));
    });
  }

  /** Every start. */
  all(proof: Proof): PathKey[] {
    return this.#project.lookingOnce(() => this.#startsOf(this.#tops(), proof));
  }

  /** Settles most paths that an allow does not cover, for less than the full look. */
  #hasGitAbove(key: PathKey): boolean {
    const project = this.#project;
    for (let end = key.indexOf("/"); end > 0; end = key.indexOf("/", end + 1))
      if (project.fs.stat(project.absolute(`${key.slice(0, end)}/.git`))) return true;
    return false;
  }

  #startsOf(folders: readonly PathKey[], proof: Proof): PathKey[] {
    return folders
      .filter((top) => this.has(top, proof))
      .flatMap((top) => {
        const subfolder = this.#findRepository()?.subfolder ?? "";
        return subfolder && proof === "possible" ? [top, top + subfolder] : top + subfolder;
      });
  }

  #looking(): Look {
    this.#look ??= { expected: new Map(), proofs: new Map(), hasReadRegistry: false };
    return this.#look;
  }

  #tops(): PathKey[] {
    const look = this.#looking();
    if (!look.hasReadRegistry) {
      look.hasReadRegistry = true;
      const { fs } = this.#project;
      const registry = this.#findRepository()?.registry;
      for (const { name } of registry && fs.stat(registry) ? fs.list(registry) : []) {
        const top = this.#topOf(`${registry}/${name}`);
        if (top) this.#seen.add(top);
      }
    }
    return [...new Set([...this.#seen, ...look.expected.keys()])];
  }

  /** The folder, inside the project, that a registration names. */
  #topOf(registration: string): PathKey | undefined {
    const { fs } = this.#project;
    try {
      const named = readPointer(`${registration}/gitdir`, fs);
      if (!named.endsWith("/.git")) return undefined;
      const top = this.#project.keyOf(followPointer(registration, posix.dirname(named), fs));
      return top.startsWith("/") ? undefined : top;
    } catch {
      // It is another user's, and so not in the project.
      return undefined;
    }
  }

  /** What a folder's own `.git` file shows. That of a submodule leads to no registration. */
  #proofOf(top: PathKey): Proof | undefined {
    const { proofs } = this.#looking();
    if (proofs.has(top)) return proofs.get(top);
    const { fs } = this.#project;
    const folder = this.#project.absolute(top);
    const named = /^gitdir: (.+)$/s.exec(readPointer(`${folder}/.git`, fs))?.[1];
    const registration = named && followPointer(folder, named, fs);
    let proof: Proof | undefined;
    if (registration && posix.dirname(registration) === this.#findRepository()?.registry) {
      proof = this.#topOf(registration) === top ? "proven" : "possible";
      this.#seen.add(top);
    }
    proofs.set(top, proof);
    return proof;
  }

  /** Looked for again until it is there, since a run may begin with `git init`. */
  #findRepository(): Repository | undefined {
    if (this.#repository) return this.#repository;
    const { fs, realRoot } = this.#project;
    const top = findProjectRoot(realRoot, fs);
    const dotGit = posix.join(top, ".git");
    if (!fs.stat(dotGit)) return undefined;
    const named = /^gitdir: (.+)$/s.exec(readPointer(dotGit, fs))?.[1];
    const gitDir = followPointer(top, named ?? ".git", fs);
    const commonDir = followPointer(gitDir, readPointer(`${gitDir}/commondir`, fs), fs);
    const subfolder = top === realRoot ? "" : `/${posix.relative(top, realRoot)}`;
    this.#repository = { registry: `${commonDir}/worktrees`, subfolder };
    return this.#repository;
  }
}
