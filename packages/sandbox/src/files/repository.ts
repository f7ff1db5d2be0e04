import { join, relative } from "node:path";
import { groupBy, runGitSync } from "@personakit/core/internal";
import { readPlainFile } from "../git/plain-file.js";
import { findProjectRepository } from "../git/repository.js";
import type { Env } from "../shims/context.js";
import { statOf } from "./paths.js";

/** What builds and test runners leave, in a path from the root. Outside a repository nothing else says which these are. */
export const USUAL_OUTPUT =
  /(?:^|\/)(?:node_modules|\.?venv|dist|build|target|coverage|htmlcov|out|obj|\.(?:next|nuxt|turbo|cache|tox|gradle))(?:\/|$)/;

/** What git knows of the project. Without a repository it tracks nothing. */
export class Repository {
  /** The folder that all worktrees share, if it is a repository. */
  readonly commonDir: string | undefined;
  readonly #root: string;
  readonly #env: Env;
  readonly #index: string;
  readonly #worktreeOf: (path: string) => string | undefined;
  /** For each work tree, the last answer of `tracked`. */
  readonly #tracked = new Map<string, { stamp: string; sizes: Map<string, number> }>();

  constructor(root: string, env: Env, worktreeOf: (path: string) => string | undefined) {
    this.#worktreeOf = worktreeOf;
    this.#root = root;
    this.#env = env;
    const found = findProjectRepository(root);
    this.commonDir = found?.commonDir;
    this.#index = found ? join(found.gitDir, "index") : "";
  }

  /** Of the files at or beneath these paths, those that git tracks, with the size that its index records. */
  tracked(paths: readonly string[]): ReadonlyMap<string, number> {
    if (!this.commonDir) return new Map();
    const groups = groupBy(paths, (path) => [this.#worktreeOf(path) ?? this.#root]);
    return new Map([...groups].flatMap(([top, group]) => [...this.#trackedIn(top, group)]));
  }

  #trackedIn(top: string, paths: readonly string[]): Map<string, number> {
    const index =
      top === this.#root ? this.#index : join(findProjectRepository(top)?.gitDir ?? top, "index");
    const stats = statOf(index);
    const stamp = [stats?.ino, stats?.ctimeMs, ...paths].join("\0");
    const known = this.#tracked.get(top);
    if (known?.stamp === stamp) return known.sizes;
    const listed = this.#gitIn(top, ["ls-files", "-z", "--debug", "--", ...specsOf(top, paths)]);
    const entries = [...listed.matchAll(/([^\0]+)\0(?: {2}[^\n]*\n){4} {2}size: (\d+)[^\n]*\n/gy)];
    const sizes = new Map(entries.map(([, path = "", size]) => [join(top, path), Number(size)]));
    this.#tracked.set(top, { stamp, sizes });
    return sizes;
  }

  /** Whether the project's own checkout tracks a file beneath this folder. */
  tracksBeneath(folder: string): boolean {
    return this.#git(["ls-files", "-z", "--", ...specsOf(this.#root, [folder])])
      .split("\0")
      .some((path) => join(this.#root, path).startsWith(`${folder}/`));
  }

  /** The commit that a linked worktree was made at. Without a reflog, the one that it is at. */
  firstCommitOf(worktree: string): string {
    const log = readPlainFile(
      join(findProjectRepository(worktree)?.gitDir ?? worktree, "logs/HEAD"),
    );
    return /^[0-9a-f]+ (?!0+ )([0-9a-f]+) /m.exec(String(log))?.[1] ?? "HEAD";
  }

  /** The object names of the files at or beneath these paths of a linked worktree, in a commit. */
  committedIn(worktree: string, commit: string, paths: readonly string[]): Map<string, string> {
    const names = paths.map((path) => relative(worktree, path));
    const listed = this.#gitIn(worktree, ["ls-tree", "-r", "-z", commit, "--", ...names]);
    const entries = [...listed.matchAll(/\d+ \w+ (\w+)\t([^\0]+)\0/g)];
    return new Map(entries.map(([, name = "", path = ""]) => [join(worktree, path), name]));
  }

  /** Those of the paths that git ignores. A folder's path ends with a slash. */
  ignored(paths: readonly string[]): Set<string> {
    const from = (path: string) => `./${path.slice(this.#root.length + 1)}`;
    if (!this.commonDir) return new Set(paths.filter((path) => USUAL_OUTPUT.test(from(path))));
    if (paths.length === 0) return new Set();
    const boundaries = new Map<string, string | undefined>();
    const asked = paths.map((path) => from(this.#boundaryAbove(path, boundaries) ?? path));
    const input = [...new Set(asked)].join("\0");
    const found = new Set(this.#git(["check-ignore", "-z", "--stdin"], input).split("\0"));
    return new Set(paths.filter((_, at) => found.has(asked[at] ?? "")));
  }

  /** The keys in a file of git's settings, without those that it includes. Undefined if it does not parse. */
  settingsIn(file: string): string[] | undefined {
    const args = ["config", "--file", file, "--list", "--name-only", "-z"];
    const { ok, stdout } = runGitSync(args, { root: this.#root, env: this.#env, cwd: "/" });
    return ok ? String(stdout).split("\0").filter(Boolean) : undefined;
  }

  /** The outermost link or nested repository above a path. Asked about what lies beyond one, git gives up on all. */
  #boundaryAbove(path: string, known: Map<string, string | undefined>): string | undefined {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder.length <= this.#root.length) return undefined;
    if (!known.has(folder)) {
      const isOne = () => statOf(folder)?.isSymbolicLink() || statOf(`${folder}/.git`);
      known.set(folder, this.#boundaryAbove(folder, known) ?? (isOne() ? folder : undefined));
    }
    return known.get(folder);
  }

  #git(args: string[], input?: string): string {
    return String(runGitSync(args, { root: this.#root, env: this.#env, input }).stdout);
  }

  #gitIn(cwd: string, args: string[]): string {
    return String(runGitSync(args, { root: this.#root, env: this.#env, cwd }).stdout);
  }
}

const specsOf = (top: string, paths: readonly string[]): string[] =>
  paths.map((path) => `:(literal)${relative(top, path)}`);
