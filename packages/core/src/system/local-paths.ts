import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** An absolute path that needs no normalising. */
const PLAIN = /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

/** Whether `path` is `folder` or lies beneath it. Links are not followed. */
export function isWithin(folder: string, path: string): boolean {
  if (PLAIN.test(folder) && PLAIN.test(path))
    return path === folder || path.startsWith(`${folder}/`);
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Resolves the links in as much of a path as exists. */
export function realPath(path: string): string {
  try {
    // Throwing costs far more than looking.
    if (existsSync(path)) return realpathSync.native(path);
  } catch {
    // It has just gone.
  }
  const folder = dirname(path);
  return folder === path ? path : join(realPath(folder), basename(path));
}
