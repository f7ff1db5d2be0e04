import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { homedir } from "node:os";

/** What a path is, without following a link at its end. */
export type EntryKind = "file" | "directory" | "link" | "other";

/** All of core's I/O. Paths are absolute. Supply your own to judge a remote or virtual tree. */
export interface FileSystem {
  /** The folder that `~` stands for. */
  home(): string;
  /** One of the user's environment variables, such as `XDG_CONFIG_HOME`, which say where files are. */
  variable?(name: string): string | undefined;
  /** Like `lstat`. Returns `undefined` when nothing is there; throws when it cannot tell. */
  stat(path: string): { readonly kind: EntryKind; readonly size: number } | undefined;
  /** The target of a link, as stored. */
  readLink(path: string): string;
  /** The entries of a folder. None when it is missing or closed to this user. */
  list(path: string): readonly { readonly name: string; readonly kind: EntryKind }[];
  readFile(path: string): Uint8Array;
}

function kindOf(entry: Pick<Stats, "isFile" | "isDirectory" | "isSymbolicLink">): EntryKind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "directory";
  return entry.isSymbolicLink() ? "link" : "other";
}

function isAbsent(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR" || code === "ENAMETOOLONG";
}

/** The real file system. */
export const nodeFileSystem: FileSystem = {
  home: homedir,
  variable: (name) => process.env[name],
  stat(path) {
    try {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats && { kind: kindOf(stats), size: stats.size };
    } catch (error) {
      if (isAbsent(error)) return undefined;
      throw error;
    }
  },
  readLink: (path) => readlinkSync(path),
  list(path) {
    try {
      const entries = readdirSync(path, { withFileTypes: true });
      return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
    } catch (error) {
      if (isAbsent(error) || (error as NodeJS.ErrnoException).code === "EACCES") return [];
      throw error;
    }
  },
  readFile: (path) => readFileSync(path),
};

const listOnDisk = nodeFileSystem.list;

/** Two changes that are closer than this may get one time. Some file systems count whole seconds, FAT two. */
const TICK_MS = { fine: 20, coarse: 2100 };

/** What changes whenever a folder's listing does. */
export type Stamp = Readonly<Pick<Stats, "dev" | "ino" | "ctimeMs" | "mtimeMs">>;

/**
 * A folder's stamp: the very object `last` while the listing stays the same. Undefined when that
 * cannot be told: for a folder that has only just changed, and for any listing but that of the disk.
 */
export function stampOfListing(fs: FileSystem, path: string, last?: Stamp): Stamp | undefined {
  if (fs.list !== listOnDisk) return undefined;
  try {
    const { dev, ino, size, ctimeMs, mtimeMs } = lstatSync(path);
    if (
      last?.ctimeMs === ctimeMs &&
      last.mtimeMs === mtimeMs &&
      last.ino === ino &&
      last.dev === dev
    )
      return last;
    const tick = ctimeMs % 1000 === 0 ? TICK_MS.coarse : TICK_MS.fine;
    // The folders of `/proc` and its like have no size, and change with no trace.
    if (size === 0 || Date.now() - ctimeMs <= tick) return undefined;
    return { dev, ino, ctimeMs, mtimeMs };
  } catch {
    return undefined;
  }
}

/** Linux gives up after the same number. */
const MAX_LINKS = 40;

/**
 * Where an absolute path really leads. Unlike `realpath`, it also resolves dangling links and
 * files that do not exist yet. `known` is a leading folder that is already free of links.
 */
export function resolveLinks(fs: FileSystem, path: string, known = ""): string {
  const skip = path.startsWith(known) && path[known.length] === "/";
  let real = skip ? known : "";
  const pending = path.slice(real.length).split("/").reverse();
  let links = 0;
  let missingDepth = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      real = real.slice(0, real.lastIndexOf("/"));
      if (missingDepth > 0) missingDepth--;
      continue;
    }
    const next = `${real}/${name}`;
    const kind = missingDepth > 0 ? undefined : fs.stat(next)?.kind;
    if (kind !== "link") {
      if (kind === undefined) missingDepth++;
      real = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new Error(`${path} leads through a loop of links`);
    const target = fs.readLink(next);
    if (target.startsWith("/")) real = "";
    pending.push(...target.split("/").reverse());
  }
  return real || "/";
}
