import { lstatSync, type Stats } from "node:fs";
import { dirname } from "node:path";

/** Like `lstat`. A path that cannot be reached is no more there for a command than for us. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The folders above a path, nearest first. */
export function foldersAbove(path: string): string[] {
  return path === "/" ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}
