import { createHash } from "node:crypto";
import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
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

  constructor(files: FilePlan) {
    this.#files = files;
  }

  /** Notes the worktrees that there are. From now on, no new file in them is taken for git's. */
  settle(): void {
    this.#older = new Set(this.#files.worktreeStarts);
  }

  /** Those of these files and folders that are just as a worktree's commit has them. */
  among(paths: readonly string[]): Set<string> {
    const { rules, repository } = this.#files;
    const groups = new Map<string, string[]>();
    for (const path of paths) {
      const top = rules.worktreeOf(path);
      if (top)
        groups
          .set(top, groups.get(top) ?? [])
          .get(top)
          ?.push(path);
    }
    const found = [...groups].flatMap(([top, group]) => {
      let committed: Map<string, string> | undefined;
      const isSound = (path: string): boolean => {
        const stats = statOf(path);
        if (stats?.isDirectory())
          return readdirSync(path).every((name) => isSound(join(path, name)));
        const stamp = `${stats?.ino} ${stats?.ctimeMs}`;
        if (path === `${top}/.git` || this.#sound.get(path) === stamp) return true;
        if (this.#older.has(top)) return false;
        committed ??= repository.committedIn(top, group);
        if (!hasContents(path, committed.get(path))) return false;
        this.#sound.set(path, stamp);
        return true;
      };
      return group.filter(isSound);
    });
    return new Set(found);
  }
}

/** Whether a file or link holds the object with this name, with either kind of line end. */
function hasContents(path: string, name: string | undefined): boolean {
  if (name === undefined) return false;
  const bytes = statOf(path)?.isSymbolicLink() ? readlinkSync(path, "buffer") : readPlainFile(path);
  if (!bytes) return false;
  const withoutReturns = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return [bytes, withoutReturns].some((contents) => {
    const hash = createHash(name.length === SHA1_DIGITS ? "sha1" : "sha256");
    return hash.update(`blob ${contents.length}\0`).update(contents).digest("hex") === name;
  });
}
