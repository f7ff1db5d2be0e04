import { foldersAbove } from "./files/paths.js";
/** One change to what a command sees. Paths are absolute, and a deeper mount lies over a shallower one. */
export interface Mount {
  readonly path: string;
  /** `empty` is a new folder in memory. */
  readonly kind: "read-only" | "writable" | "empty";
  /** What appears at `path`. Defaults to the path itself. */
  readonly source?: string;
}

/** Tells whether a command with these mounts can write a path where it really is. */
export function writableUnder(mounts: readonly Mount[]): (path: string) => boolean {
  const byPath = new Map(mounts.map((mount) => [mount.path, mount]));
  return (path) => {
    const nearest = byPath.get(foldersAbove(path).find((folder) => byPath.has(folder)) ?? "");
    return nearest?.kind === "writable" && nearest.source === undefined;
  };
}
