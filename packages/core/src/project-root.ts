import { dirname, join, resolve } from "node:path";
import { PersonaError } from "./diagnostics.js";
import { type FileSystem, nodeFileSystem, resolveLinks } from "./file-system.js";

/** What git accepts in a HEAD file. */
const HEAD = /^(?:ref:\s*refs\/|[0-9a-f]{40})/i;
const MAX_POINTER_BYTES = 8192;

/**
 * The top of the git repository that holds `cwd`, else `cwd`. A damaged one counts while it has its
 * config, which is protected. Otherwise a persona could move its own root by writing `.git/HEAD`.
 */
export function findProjectRoot(cwd: string, fs: FileSystem = nodeFileSystem): string {
  return findUp(cwd, (folder) => stateOf(folder, fs) !== "none") ?? resolve(cwd);
}

/** The nearest folder at or above `cwd` whose `.git` is a repository, or a file that names one. */
export function findRepository(cwd: string, fs: FileSystem = nodeFileSystem): string | undefined {
  return findUp(cwd, (folder) => hasRepository(folder, fs));
}

/** Whether git takes this folder for the top of a repository. */
export function hasRepository(folder: string, fs: FileSystem): boolean {
  return stateOf(folder, fs) === "sound";
}

function findUp(cwd: string, isTop: (folder: string) => boolean): string | undefined {
  for (let folder = resolve(cwd); ; folder = dirname(folder)) {
    if (isTop(folder)) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** A repository is sound by git's own test, from gitrepository-layout(5): a valid HEAD, `objects` and `refs`. */
function stateOf(folder: string, fs: FileSystem): "sound" | "damaged" | "none" {
  const dotGit = join(folder, ".git");
  if (!fs.stat(dotGit)) return "none";
  const entryAt = (path: string) => entryThroughLink(path, fs);
  const read = (path: string) => readPointer(path, fs);
  const from = (base: string, path: string) => followPointer(base, path, fs);
  let hasConfig = false;
  try {
    const named = /^gitdir: (.+)$/s.exec(read(dotGit))?.[1];
    const gitDir = named ? from(folder, named) : dotGit;
    // A linked worktree's folder is `worktrees/NAME`, two levels below the config.
    hasConfig = [gitDir, ...(named ? [dirname(dirname(gitDir))] : [])]
      .map((place) => entryAt(`${place}/config`))
      .some((entry) => entry?.kind === "file" && entry.size > 0);
    const common = from(gitDir, read(`${gitDir}/commondir`));
    const head = `${gitDir}/HEAD`;
    if (
      HEAD.test(fs.stat(head)?.kind === "link" ? `ref: ${fs.readLink(head)}` : read(head)) &&
      ["objects", "refs"].every((name) => entryAt(`${common}/${name}`)?.kind === "directory")
    )
      return "sound";
  } catch {
    // Git also passes over a `.git` that it cannot read.
  }
  return hasConfig ? "damaged" : "none";
}

function entryThroughLink(path: string, fs: FileSystem): ReturnType<FileSystem["stat"]> {
  const entry = fs.stat(path);
  return entry?.kind === "link" ? fs.stat(resolveLinks(fs, path)) : entry;
}

/** The text of one of git's one-line files. Empty when there is no such file. */
export function readPointer(path: string, fs: FileSystem): string {
  const entry = entryThroughLink(path, fs);
  const isSmall = entry?.kind === "file" && entry.size <= MAX_POINTER_BYTES;
  return isSmall ? Buffer.from(fs.readFile(path)).toString().trimEnd() : "";
}

/** Where the path in such a file leads from `base`. `resolve` would apply `..` before the links above it. */
export function followPointer(base: string, path: string, fs: FileSystem): string {
  return path ? resolveLinks(fs, path.startsWith("/") ? path : `${base}/${path}`) : base;
}

/** The root that a caller names, which must be a folder, or else the one around `cwd`. */
export function resolveRoot(place: { cwd?: string; root?: string }, fs = nodeFileSystem): string {
  if (place.root === undefined) return findProjectRoot(place.cwd ?? ".", fs);
  const root = resolve(place.root);
  if (fs.stat(resolveLinks(fs, root))?.kind === "directory") return root;
  throw PersonaError.of("bad-usage", `The root ${root} is not a folder. Name the project's root.`);
}
