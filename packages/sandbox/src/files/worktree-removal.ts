import { rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import { findProjectRepository } from "../git/repository.js";
import { everyFile, hasContents } from "./checked-out.js";
import type { FilePlan } from "./file-plan.js";
import { foldersAbove, statOf } from "./paths.js";

/** How a worktree can go, although it holds files that no program can remove. */
export interface WorktreeRemoval {
  /** The worktree, and git's registration of it. */
  readonly folders: readonly [top: string, registration: string];
  /** The paths that stop it: the folder itself if it is locked, else those whose contents would be lost. */
  readonly kept: readonly string[];
  /** Removes the files that programs cannot, once a program has removed all others. */
  finish(): void;
}

/** Undefined for a folder that is no worktree in the project, or that git can remove itself. */
export function planWorktreeRemoval(files: FilePlan, top: string): WorktreeRemoval | undefined {
  const pointer = join(top, ".git");
  const registration = files.worktreeOf(pointer) === top && findProjectRepository(top)?.gitDir;
  if (!registration) return undefined;
  const folders = [top, registration] as const;
  const covered = [...files.marks.keys()].filter((path) =>
    folders.some((folder) => isWithin(folder, path)),
  );
  const isLocked = files.whyLocked(top) ?? files.whyHidden(top);
  if (isLocked) return { folders, kept: [top], finish() {} };
  if (covered.length === 0) return undefined;

  const copies = covered.filter((path) => isWithin(top, path) && path !== pointer);
  const outermost = copies.filter(
    (path) => !foldersAbove(path).some((above) => isWithin(top, above) && files.marks.has(above)),
  );
  const committed = files.repository.committedIn(top, "HEAD", outermost);
  const isCommitted = (file: string) => !statOf(file) || hasContents(file, committed.get(file));
  return {
    folders,
    kept: outermost.filter((path) => !everyFile(path, isCommitted)),
    finish() {
      // Programs can neither change these nor rename a folder above them, so no link can lead us astray.
      for (const path of covered)
        if (realPath(dirname(path)) === dirname(path))
          rmSync(path, { recursive: true, force: true });
      const emptied = [...new Set(covered.flatMap(foldersAbove))]
        .filter((path) => folders.some((folder) => isWithin(folder, path)))
        .sort((a, b) => b.length - a.length);
      for (const folder of folders) files.removedWorktrees.add(folder);
      for (const path of emptied) if (statOf(path) && realPath(path) === path) rmdirSync(path);
    },
  };
}
