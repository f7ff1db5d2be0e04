import type { EntryKind } from "../file-system.js";
import { LIMITS } from "../limits.js";
import type { Skimmed, WantedNames } from "./folder-skimmer.js";
import { childOf, isInside, type PathKey, type Project } from "./project.js";

/** Says that a program passes over an entry, given its path relative to the folder operand. */
export type SkipEntry = (relative: string, kind: EntryKind) => boolean;

/** One thing that a call does to a path. */
export interface FileUse {
  /** `list` sees names and sizes but no contents. */
  readonly access: "read" | "list" | "write";
  readonly path: string;
  readonly cwd?: string;
  /** A folder stands for the files beneath it. */
  readonly recursive?: boolean;
  readonly skip?: SkipEntry;
  /** Links beneath the folder are followed. */
  readonly followsLinks?: boolean;
  /** A link at the end of the path is itself what changes, as with `rm`. */
  readonly keepsLastLink?: boolean;
  /** The folder whose files end up beneath `path`. */
  readonly from?: string;
  /** It is deleted, and nothing takes its place. */
  readonly removes?: boolean;
  /** Only folders are made. */
  readonly folder?: boolean;
  /** A linked worktree is made here. */
  readonly worktree?: boolean;
}

/**
 * Calls `visit` on what a use touches beneath `folder`, with each entry's relative and real path,
 * until it returns something. Folders that `enters` turns down are not opened, and files are
 * passed over unless their path has one of the `wanted` names or a link.
 */
export function findBeneath<Found>(
  ...walk: Parameters<typeof walkBeneath<Found>>
): Found | undefined {
  return walk[0].lookingOnce(() => walkBeneath(...walk));
}

function walkBeneath<Found>(
  project: Project,
  folder: PathKey,
  { skip, followsLinks }: FileUse,
  enters: (relative: string, real: PathKey) => boolean,
  visit: (relative: string, real: PathKey, kind: EntryKind) => Found | undefined,
  wanted?: () => WantedNames | undefined,
): Found | undefined {
  if (!enters("", folder)) return undefined;
  const names = wanted?.();
  const skim = names && project.skimmer.for(names);
  const list = (path: string): Skimmed => {
    const entries = project.fs.list(path);
    return { entries, size: entries.length };
  };
  const pending = [{ relative: "", real: folder, read: skim ?? list }];
  const followed = new Set([folder]);
  let count = 0;
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    const absolute = project.absolute(parent.real);
    const { entries, size } = parent.read(absolute);
    count += size;
    if (count > LIMITS.walkedEntries) {
      throw new Error(`a folder holds more than ${LIMITS.walkedEntries} entries`);
    }
    for (const entry of entries) {
      const relative = childOf(parent.relative, entry.name);
      let real = isInside(parent.real)
        ? childOf(parent.real, entry.name)
        : project.keyOf(childOf(absolute, entry.name));
      let kind = entry.kind;
      if (kind === "link" && followsLinks) {
        real = project.follow(real);
        kind = project.fs.stat(project.absolute(real))?.kind ?? "other";
        if (kind === "directory" && followed.has(real)) continue;
        followed.add(real);
      }
      if (skip?.(relative, kind)) continue;
      const found = visit(relative, real, kind);
      if (found) return found;
      if (kind !== "directory" || !enters(relative, real)) continue;
      const read = entry.isWanted || entry.kind === "link" ? list : parent.read;
      pending.push({ relative, real, read });
    }
  }
  return undefined;
}
