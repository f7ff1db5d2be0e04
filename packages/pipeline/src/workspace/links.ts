import { constants, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, isAbsolute, join, relative } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import { entryAt } from "./paths.js";

/** The user's checkout, and the folder that stands for it in a workspace. */
export interface Mirror {
  readonly original: string;
  readonly copy: string;
}

/** Where a link points, or nothing if `path` is no link. */
export function linkText(path: string): string | undefined {
  return entryAt(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
}

/**
 * Points a link that leads into the original at the copy, and removes one that leads to a folder
 * around the original. Returns whether it did either.
 */
export function redirectLink(link: string, { original, copy }: Mirror): boolean {
  const text = linkText(link);
  if (text === undefined) return false;
  const target = realPath(isAbsolute(text) ? text : `${dirname(link)}/${text}`);
  const isInside = isWithin(original, target);
  if (isWithin(copy, target) || !(isInside || isWithin(target, original))) return false;
  rmSync(link);
  if (isInside) linkTo(join(copy, relative(original, target)), link);
  return true;
}

/** Makes a relative link. */
export function linkTo(target: string, link: string): void {
  symlinkSync(relative(dirname(link), target) || ".", link);
}

/** Copies a file or folder so that nothing in the copy leads back to the original. */
export async function copyDetached(from: string, to: string, mirror: Mirror): Promise<void> {
  const links: string[] = [];
  await cp(from, to, {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
    filter(source, destination) {
      const entry = entryAt(source);
      if (entry?.isSymbolicLink()) links.push(destination);
      // A .git file names the original's repository.
      if (!entry || source.endsWith("/.git")) return false;
      return entry.isFile() || entry.isDirectory() || entry.isSymbolicLink();
    },
  });
  for (const link of links) redirectLink(link, mirror);
}
