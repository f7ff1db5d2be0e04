import { dirname, join, resolve } from "node:path";
import { PersonaError } from "./diagnostics.js";
import { type FileSystem, nodeFileSystem, resolveLinks } from "./file-system.js";

/** What git accepts in a HEAD file. */
const HEAD = /^(?:ref:\s*refs\/|[0-9a-f]{40})/i;
const MAX_POINTER_BYTES = 8192;

/** The top of the git repository that holds `cwd`, else `cwd`. */
export function findProjectRoot(cwd: string, fs: FileSystem = nodeFileSystem): string {
  return findRepository(cwd, fs) ?? resolve(cwd);
}

/** The nearest folder at or above `cwd` whose `.git` is a repository, or a file that names one. */
export function findRepository(cwd: string, fs: FileSystem = nodeFileSystem): string | undefined {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    if (fs.stat(join(folder, ".git")) && hasRepository(folder, fs)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** Git's own test, from gitrepository-layout(5): a valid HEAD, `objects` and `refs`. */
function hasRepository(folder: string, fs: FileSystem): boolean {
  const entryAt = (path: string) => {
    const entry = fs.stat(path);
    return entry?.kind === "link" ? fs.stat(resolveLinks(fs, path)) : entry;
  };
  const read = (path: string) => {
    const entry = entryAt(path);
    const isSmall = entry?.kind === "file" && entry.size <= MAX_POINTER_BYTES;
    return isSmall ? Buffer.from(fs.readFile(path)).toString().trimEnd() : "";
  };
  // Not `resolve`, which would apply `..` before the links that lead up to it.
  const from = (base: string, path: string) =>
    path ? resolveLinks(fs, path.startsWith("/") ? path : `${base}/${path}`) : base;
  try {
    const dotGit = join(folder, ".git");
    const named = /^gitdir: (.+)$/s.exec(read(dotGit))?.[1];
    const gitDir = named ? from(folder, named) : dotGit;
    const common = from(gitDir, read(`${gitDir}/commondir`));
    const head = `${gitDir}/HEAD`;
    return (
      HEAD.test(fs.stat(head)?.kind === "link" ? `ref: ${fs.readLink(head)}` : read(head)) &&
      ["objects", "refs"].every((name) => entryAt(`${common}/${name}`)?.kind === "directory")
    );
  } catch {
    // Git also passes over a `.git` that it cannot read.
    return false;
  }
}

/** The root that a caller names, which must be a folder, or else the one around `cwd`. */
export function resolveRoot(place: { cwd?: string; root?: string }, fs = nodeFileSystem): string {
  if (place.root === undefined) return findProjectRoot(place.cwd ?? ".", fs);
  const root = resolve(place.root);
  if (fs.stat(resolveLinks(fs, root))?.kind === "directory") return root;
  throw PersonaError.of("bad-usage", `The root ${root} is not a folder. Name the project's root.`);
}
