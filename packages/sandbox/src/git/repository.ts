import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { findRepository, realPath } from "@personakit/core/internal";

/** Where a repository's parts are. */
export interface Repository {
  /** The top of the work tree. */
  readonly top: string;
  /** This work tree's own folder, with its HEAD and index. */
  readonly gitDir: string;
  /** What all work trees share: objects, refs, settings and hooks. */
  readonly commonDir: string;
}

/** The repository that holds the project. Look before any command runs, as one could redirect it. */
export function findProjectRepository(root: string): Repository | undefined {
  const top = findRepository(realPath(root));
  if (!top) return undefined;
  const dotGit = join(top, ".git");
  const gitDir = realPath(resolve(top, readPointer(dotGit)?.replace(/^gitdir: /, "") ?? dotGit));
  const commonDir = realPath(resolve(gitDir, readPointer(join(gitDir, "commondir")) ?? "."));
  return { top, gitDir, commonDir };
}

function readPointer(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8").trimEnd();
  } catch {
    return undefined;
  }
}
