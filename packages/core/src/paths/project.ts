import { posix, resolve } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { type FileSystem, resolveLinks } from "../file-system.js";
import { LIMITS } from "../limits.js";
import { memoize } from "../memoize.js";
import { FolderSkimmer } from "./folder-skimmer.js";
import { Worktrees } from "./worktrees.js";

/**
 * A normalised path: relative inside the project, where `""` is the root, and absolute outside it.
 * Patterns are matched against this.
 */
export type PathKey = string;

/** The names of one file. */
export interface Target {
  /** As the call spelt it, normalised. */
  readonly spelt: PathKey;
  /** Where it really leads. Two places when `link/..` depends on who resolves it. */
  readonly real: readonly PathKey[];
}

const NEEDS_NORMALISING = /(?:^|\/)\.\.?(?:\/|$)|\/\/|\/$|\0/;

/** Whether a path is inside the project. */
export function isInside(key: PathKey): boolean {
  return key.charCodeAt(0) !== 47;
}

/** The path of an entry in a folder. */
export function childOf(folder: PathKey, name: string): PathKey {
  return folder === "" || folder === "/" ? folder + name : `${folder}/${name}`;
}

/** The project's folder and the file system that it is on. */
export class Project {
  readonly root: string;
  readonly realRoot: string;
  readonly home: string;
  readonly worktrees = new Worktrees(this);
  readonly skimmer: FolderSkimmer;
  #isLooking = false;
  readonly #prefixes: readonly string[];
  #ignoresCase: boolean | undefined;

  constructor(
    root: string,
    public fs: FileSystem,
    alwaysIgnoresCase?: boolean,
  ) {
    this.#ignoresCase = alwaysIgnoresCase || undefined;
    this.root = resolve(root);
    if (!this.root.startsWith("/")) {
      throw PersonaError.of("unsupported-platform", "Paths must be POSIX. On Windows, use WSL.");
    }
    this.realRoot = resolveLinks(fs, this.root);
    this.home = fs.home();
    this.skimmer = new FolderSkimmer(fs);
    // A project at `/` has no outside, and its keys are all relative.
    this.#prefixes = [...new Set([this.realRoot, this.root])].map((path) => childOf(path, ""));
  }

  /** Whether restrictions ignore letter case: as the persona says, or because the file system does. */
  get ignoresCase(): boolean {
    const swapped = this.realRoot.replace(/[a-z](?=[^a-z]*$)/i, (letter) =>
      letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase(),
    );
    this.#ignoresCase ??= swapped !== this.realRoot && this.fs.stat(swapped) !== undefined;
    return this.#ignoresCase;
  }

  /** Runs one decision, during which each path is looked up once. */
  lookingOnce<Result>(decide: () => Result): Result {
    if (this.#isLooking) return decide();
    this.#isLooking = true;
    const { fs } = this;
    this.fs = {
      stat: memoize((path) => fs.stat(path)),
      list: memoize((path) => fs.list(path)),
      home: () => fs.home(),
      variable: (name) => fs.variable?.(name),
      readLink: (path) => fs.readLink(path),
      readFile: (path) => fs.readFile(path),
    };
    try {
      return decide();
    } finally {
      this.fs = fs;
      this.#isLooking = false;
      this.worktrees.forget();
      this.skimmer.forget();
    }
  }

  /** The key of a normalised absolute path. */
  keyOf(absolute: string): PathKey {
    for (const prefix of this.#prefixes) {
      if (absolute.startsWith(prefix)) return absolute.slice(prefix.length);
    }
    return absolute === this.root || absolute === this.realRoot ? "" : absolute;
  }

  /** The absolute path of a key. */
  absolute(key: PathKey): string {
    if (!isInside(key)) return key;
    return key === "" ? this.realRoot : childOf(this.realRoot, key);
  }

  /** Where a key really leads. */
  follow(key: PathKey): PathKey {
    if (!isInside(key)) return this.keyOf(resolveLinks(this.fs, key));
    // Most paths have no link, and their key stays as it is.
    for (let end = key.indexOf("/"); ; end = key.indexOf("/", end + 1)) {
      const kind = this.fs.stat(this.absolute(end < 0 ? key : key.slice(0, end)))?.kind;
      if (kind === "link")
        return this.keyOf(resolveLinks(this.fs, this.absolute(key), this.realRoot));
      if (kind !== "directory" || end < 0) return key;
    }
  }

  /** Normalises a path and resolves its links. `~` must already be expanded. */
  locate(path: string, cwd = this.root): Target {
    if (path.length > LIMITS.pathLength) {
      throw new Error(`a path is longer than ${LIMITS.pathLength} characters`);
    }
    const relative = isInside(path);
    const written = relative && cwd !== this.root ? childOf(cwd, path) : path;
    if (!NEEDS_NORMALISING.test(written)) {
      const spelt = isInside(written) ? written : this.keyOf(written);
      return { spelt, real: [this.follow(spelt)] };
    }
    if (path.includes("\0")) throw new Error("a path contains a NUL character");
    const absolute = isInside(written) ? childOf(this.root, written) : written;
    const spelt = this.keyOf(posix.resolve(absolute));
    const real = this.follow(spelt);
    if (!absolute.includes("/..")) return { spelt, real: [real] };
    // The kernel follows a link before the `..` after it. Many tools drop the pair instead.
    const physical = this.keyOf(resolveLinks(this.fs, absolute));
    return { spelt, real: physical === real ? [real] : [real, physical] };
  }
}
