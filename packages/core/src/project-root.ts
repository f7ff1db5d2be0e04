import { dirname, join, resolve } from "node:path";
import { type FileSystem, nodeFileSystem } from "./file-system.js";

/** The nearest folder at or above `cwd` that holds `.git` (a folder or a file), else `cwd`. */
export function findProjectRoot(cwd: string, fs: FileSystem = nodeFileSystem): string {
  const start = resolve(cwd);
  for (let folder = start; ; folder = dirname(folder)) {
    if (fs.stat(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) return start;
  }
}
