import { dirname, join, resolve } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { type FileSystem, nodeFileSystem, resolveLinks } from "../file-system.js";

/** The nearest folder at or above `cwd` that holds `.git` (a folder or a file), else `cwd`. */
export function findProjectRoot(cwd: string, fs: FileSystem = nodeFileSystem): string {
  const start = resolve(cwd);
  for (let folder = start; ; folder = dirname(folder)) {
    if (fs.stat(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) return start;
  }
}

/** The root that a caller names, which must be a folder, or else the one around `cwd`. */
export function resolveRoot(place: {
  cwd?: string | undefined;
  root?: string | undefined;
}): string {
  if (place.root === undefined) return findProjectRoot(place.cwd ?? ".");
  const root = resolve(place.root);
  if (nodeFileSystem.stat(resolveLinks(nodeFileSystem, root))?.kind === "directory") return root;
  throw PersonaError.of("bad-usage", `The root ${root} is not a folder. Name the project's root.`);
}
