import { createHash } from "node:crypto";
import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { groupBy, isWithin } from "@personakit/core/internal";
import { readPlainFile } from "../git/plain-file.js";
import type { FilePlan } from "./file-plan.js";
import { statOf } from "./paths.js";

const SHA1_DIGITS = 40;

/** Tells the files that git put in a new worktree from those that a program wrote there. */
export class CheckedOut {
  readonly #files: FilePlan;
  /** For each file that was found as committed, the state that it was in. */
  readonly #sound = new Map<string, string>();
  /** The worktrees that were there before the commands that are being swept. */
  #older = new Set<string>();
  /** The paths that rules covered then. */
  #covered: readonly string[] = [];

  constructor(files: FilePlan) {
    this.#files = files;
  }

  /** Notes the worktrees that there are. From now on, no new file in them is taken for git's. */
  settle(): void {
    const files = this.#files;
    this.#older = new Set(
      files.worktreeStarts.flatMap((start) => files.worktreeOf(`${start}/.git`) ?? []),
    );
    this.#covered = [...files.marks.keys()];
  }

  /** Notes that a worktree is gone, so that git may make another in its place. */
  forget(top: string): void {
    this.#older.delete(top);
    this.#covered = this.#covered.filter((path) => !isWithin(top, path));
  }

  /** Those of these files and folders that are just as git first checked them out. */
  among(paths: readonly string[]): Set<string> {
    const files = this.#files;
    const { repository } = files;
    const groups = groupBy(paths, (path) => [files.worktreeOf(path) ?? ""]);
    const found = [...groups].flatMap(([top, group]) => {
      if (!top) return [];
      const isOlder = this.#older.has(top);
      if (!isOlder && this.#heldFiles(top)) return [];
      let committed: Map<string, string> | undefined;
      const isSound = (path: string): boolean => {
        const stats = statOf(path);
        const stamp = `${stats?.ino} ${stats?.ctimeMs}`;
        if (path === `${top}/.git` || this.#sound.get(path) === stamp) return true;
        if (isOlder) return false;
        // A later commit may be the program's own.
        committed ??= repository.committedIn(top, repository.firstCommitOf(top), group);
        if (!hasContents(path, committed.get(path))) return false;
        this.#sound.set(path, stamp);
        return true;
      };
      return group.filter((path) => everyFile(path, isSound));
    });
    return new Set(found);
  }

  /** Git makes no worktree over other files. One that a program claims there would move the rules' start. */
  #heldFiles(top: string): boolean {
    return (
      this.#covered.some((path) => isWithin(top, path)) || this.#files.repository.tracksBeneath(top)
    );
  }
}

/** Whether a file, or each one beneath a folder, passes a test. */
export function everyFile(path: string, test: (file: string) => boolean): boolean {
  return statOf(path)?.isDirectory()
    ? readdirSync(path).every((name) => everyFile(join(path, name), test))
    : test(path);
}

/** Whether a file or link holds the object with this name, with either kind of line end. */
export function hasContents(path: string, name: string | undefined): boolean {
  if (name === undefined) return false;
  const bytes = statOf(path)?.isSymbolicLink() ? readlinkSync(path, "buffer") : readPlainFile(path);
  if (!bytes) return false;
  const withoutReturns = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return [bytes, withoutReturns].some((contents) => {
    const hash = createHash(name.length === SHA1_DIGITS ? "sha1" : "sha256");
    return hash.update(`blob ${contents.length}\0`).update(contents).digest("hex") === name;
  });
}
